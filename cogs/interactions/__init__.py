"""Answering each command and click in time, whatever goes wrong."""
