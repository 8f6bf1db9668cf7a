"""Every sentence that the core says, and how players are labelled. Internal.

Each sentence is whole, with named fields, so a translation would change this package alone.
"""
