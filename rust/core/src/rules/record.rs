//! A game's record: its start, and the moves played from it, grouped in turns.
