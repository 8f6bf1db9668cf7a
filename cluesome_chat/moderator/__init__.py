"""The core's entry point: routing each input to its table, and flood limits. Internal."""
