"""Evidence on tournaments: their rules, their length, and the real process."""
