"""Hand histories in the PHH format."""

__all__: list[str] = []
