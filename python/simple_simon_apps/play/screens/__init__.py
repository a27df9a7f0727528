"""The screens and dialogs of the game, a module each."""
