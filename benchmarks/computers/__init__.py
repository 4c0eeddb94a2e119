"""How strong the computers are, and how true the coach is."""
