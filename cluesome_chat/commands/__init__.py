"""What each command and each intent does. `registry.py` lists the commands. Internal."""
