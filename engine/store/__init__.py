"""The schema, and its queries by subject."""
