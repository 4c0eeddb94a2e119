"""Hold'em's computer players."""
