"""Plumbing that the core and the built-in adapters both need. It knows neither. Internal."""
