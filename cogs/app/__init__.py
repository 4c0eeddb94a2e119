"""The process: starting and stopping, the client, logs and background chores."""

__all__: list[str] = []
