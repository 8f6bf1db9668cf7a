"""The data folder and the games in it. Internal."""
