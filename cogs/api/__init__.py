"""What any request to Discord's API brings: its errors, and Discord's time."""
