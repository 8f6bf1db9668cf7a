"""Every sentence that the core says, and how players are labelled. Internal.

After changing a sentence, run scripts/translations.
"""
