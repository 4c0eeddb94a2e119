"""A poker tournament. All its tables are in one snapshot, so every step is atomic."""
