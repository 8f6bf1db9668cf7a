"""The bot's account: finding its server, logging in, its profile and its cross-signing keys."""
