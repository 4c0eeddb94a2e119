"""A module for each subcommand."""

__all__: list[str] = []
