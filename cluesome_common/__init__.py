"""Helpers shared by the core and the built-in adapters. It imports neither. Internal."""
