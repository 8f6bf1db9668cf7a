"""The one door into the core: which table an input is for, and the flood limits. Internal."""
