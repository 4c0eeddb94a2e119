"""Connections, worker threads and migrations."""
