"""Timing the Rust engine beside the reference and Freecell Solver, on equal work."""
