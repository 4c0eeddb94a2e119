"""From a Screen or a message to Discord's components."""

__all__: list[str] = []
