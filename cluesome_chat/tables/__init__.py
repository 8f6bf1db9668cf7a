"""Transactions, shared state, and tracking who and which rooms are reachable. Internal."""
