"""Stored games as JSON and as web pages. Internal."""
