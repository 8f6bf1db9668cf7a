"""A moderator for Cluesome, the clue-giving party game.

`cluesome_chat.adapter` is the one public module. Every other module is internal and may change in
any release.
"""
