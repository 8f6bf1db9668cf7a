"""What a message means, given who sent it, where and when. It changes nothing. Internal.

`interpret.py` turns a `Situation` into one of the `intents`, and `commands` carries that out.
"""
