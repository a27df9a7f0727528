"""What the game keeps between runs: the games in play, the statistics and the settings."""
