"""What every other part uses: HTTP requests, the store, the settings and small helpers."""
