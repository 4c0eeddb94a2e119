"""Hand histories: reading, replaying and writing them. The phh_ files know the PHH format."""
