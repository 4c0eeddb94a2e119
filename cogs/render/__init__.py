"""From a Screen or a message to Discord's components."""
