"""Connections, worker threads and migrations."""

__all__: list[str] = []
