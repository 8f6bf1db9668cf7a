"""The one door into the core: which table an input is for, dispatch, and flood limits. Internal."""
