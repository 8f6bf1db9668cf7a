"""Text in, text out: commands, who sits where, and every sentence the bot says. Internal.

People and rooms are known here by keys of the form `connection/id`.
"""
