"""What a host does to a whole database."""
