"""A member's chips, statistics, history, proofs and privacy, and the leaderboards."""
