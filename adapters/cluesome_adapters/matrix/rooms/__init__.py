"""The rooms that the bot is in, and the people in them."""
