"""Direct rooms: making them, inviting players to them, and writing in them."""
