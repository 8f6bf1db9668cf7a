"""What a message means. These are pure functions of its text, and know no game. Internal."""
