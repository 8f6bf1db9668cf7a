"""One input's changes and words before they are kept, and who and what is present. Internal."""
