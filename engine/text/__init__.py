"""Messages and their languages, and reading what people type and save."""
