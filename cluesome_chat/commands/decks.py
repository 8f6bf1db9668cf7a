"""The decks that a host may choose from."""

from cluesome_chat.commands.request import Request
from cluesome_chat.game.matching import key
from cluesome_chat.match import HOUSE_DECK_NAME
from cluesome_chat.tables.deck import house_deck
from cluesome_chat.tables.transaction import CommandError
from cluesome_chat.wording import decks as wording


def decks(request: Request) -> None:
    tx = request.tx
    sizes = {HOUSE_DECK_NAME: len(house_deck(tx.table, tx.language))}
    sizes |= {name: len(slips) for name, slips in tx.table.decks.items()}
    request.reply(*wording.on_offer(sizes), topic="decks")


def chosen(request: Request, typed: str) -> str:
    """Return the `Settings.deck` value for a typed name, which is never used as a path."""
    names = {key(name): name for name in request.tx.table.decks} | {HOUSE_DECK_NAME: ""}
    for wanted in (key(typed), key(typed).removesuffix("deck")):
        if wanted in names:
            return names[wanted]
    raise CommandError(wording.unknown(typed))
