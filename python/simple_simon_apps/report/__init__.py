"""A survey summed up, in figures and plots."""
