"""The built-in adapters. They are internal: reach them by name, from a config file."""
