"""Trains the Hold'em strategy by self-play. docs/computers.md explains the method."""
