"""What the games played in rounds share: a lobby, a deal, a result, Play again."""
