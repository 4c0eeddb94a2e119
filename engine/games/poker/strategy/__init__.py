"""The Hold'em strategy that self-play trained. Computers play it, and the coach quotes it."""
