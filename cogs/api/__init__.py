"""What all requests to Discord share: their timeout, their errors, and Discord's time."""
