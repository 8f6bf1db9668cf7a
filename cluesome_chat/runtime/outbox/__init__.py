"""Messages that wait for a connection's rate limit. Start at `outbox.py`."""
