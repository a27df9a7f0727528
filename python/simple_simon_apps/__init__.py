"""The commands, the terminal game and the other programs that come with `simple_simon`.

They are hosts like any other: they use the library's public names and the extension. Nothing here
is for other programs to import.
"""
