"""The terminal game. It holds no rules: it asks `Game` and the solver."""
