"""The channels that the bot is in: who is there, who may speak, and when a game must wait."""
