"""Hold'em hints, reviews and odds."""
