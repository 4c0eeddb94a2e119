"""What each play is worth: ranges, a river solver, push or fold, and prizes by ICM."""

__all__: list[str] = []
