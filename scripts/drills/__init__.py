"""Find the spots that /train and /puzzle ask."""
