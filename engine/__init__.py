"""Everything that does not know Discord."""
