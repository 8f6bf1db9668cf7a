"""The config file: reading it, what it means, and writing a first one. Internal."""
