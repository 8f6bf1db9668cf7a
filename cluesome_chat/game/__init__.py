"""The rules of Cluesome, with no I/O, clock or wording. Internal.

A rule is a function that takes a `Step`. `flow.step` applies one to a frozen `Game` and returns the
new game and what happened, or raises `Refused` and changes nothing.
"""
