"""The value of each blackjack move."""

__all__: list[str] = []
