"""What the cogs share: the client, layout, custom ids and answering in time."""

__all__: list[str] = []
