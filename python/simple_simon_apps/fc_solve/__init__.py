"""Standing in for `fc-solve`, the command of Freecell Solver."""
