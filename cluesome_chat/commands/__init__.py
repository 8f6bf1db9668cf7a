"""What each command does, and what plain text does. `registry.py` lists the commands. Internal."""
