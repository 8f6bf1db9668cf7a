"""Parsing text. These are pure functions that know nothing of the game's state. Internal."""
