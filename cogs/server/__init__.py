"""What a server's managers set: its settings and seasons."""
