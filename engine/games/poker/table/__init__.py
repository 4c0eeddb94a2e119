"""One poker table, which a cash game or a tournament holds: seats, hands and their screens."""
