"""Positions and solutions as pictures."""
