"""A player's questions: what now, why not, where did it go wrong, and how hard is it."""
