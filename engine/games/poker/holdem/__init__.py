"""A Hold'em table, from hand to hand."""
