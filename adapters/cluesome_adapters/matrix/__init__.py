"""Matrix, with end-to-end encryption. `adapter.py` is the way in."""
