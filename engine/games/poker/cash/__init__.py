"""A cash game: one table, with buy-ins, a host and the night's result."""
