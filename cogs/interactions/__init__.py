"""Answering each command and click in time, whatever goes wrong."""

__all__: list[str] = []
