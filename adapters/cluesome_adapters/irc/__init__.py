"""The IRC adapter. Internal."""
