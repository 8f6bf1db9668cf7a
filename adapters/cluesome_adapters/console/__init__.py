"""The terminal adapter, behind `cluesome-chat demo`. Internal."""
