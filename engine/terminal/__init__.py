"""The command line: a module for each subcommand."""

__all__: list[str] = []
