"""The value of each blackjack move."""
