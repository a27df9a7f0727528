"""What `tools/wheels` does: get a toolchain, build each wheel, and run it."""
