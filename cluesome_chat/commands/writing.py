"""An author's commands, and their lists of slips."""

from cluesome_chat.commands import history
from cluesome_chat.commands.request import Request, UsageError, number
from cluesome_chat.game import owed, slips
from cluesome_chat.game.matching import key
from cluesome_chat.game.settings import MOST_UNDEALT
from cluesome_chat.reading.keywords import keyword
from cluesome_chat.reading.slips import SlipList


def write_list(request: Request, listing: SlipList) -> None:
    # Slips sent earlier with no ; between them were stored as one slip, so drop that one.
    game, counts = request.tx.game, range(2, len(listing.slips) + 1)
    first_tries = {key("".join(listing.slips[:count])) for count in counts[:MOST_UNDEALT]}
    for place, own in enumerate(game.written_by(request.seat), 1):
        if key(game.slips[own].text) in first_tries and game.slips[own].undealt:
            request.tx.apply(slips.drop, request.seat, [place])
    request.tx.apply(slips.write, request.seat, listing.slips, listing.as_typed)
    history.note_repeats(request, listing.slips)


def slip(request: Request) -> None:
    tx = request.tx
    if tx.running and request.seat_if_any is not None and not tx.game.from_deck:
        write_list(request, SlipList([request.argument], as_typed=True))
    else:
        history.add_to_pocket(request)


def fill(request: Request) -> None:
    request.tx.apply(slips.fill, request.seat)


def fix(request: Request) -> None:
    which, _, new_text = request.argument.partition(" ")
    if not new_text:
        raise UsageError
    request.tx.apply(slips.fix, request.seat, number(which), new_text)
    history.note_repeats(request, [new_text])


def drop(request: Request) -> None:
    words = [word for word in keyword(request.argument).split() if word not in request.words.and_]
    if not words:
        raise UsageError
    request.tx.apply(
        slips.drop, request.seat, None if words == ["all"] else list(map(number, words))
    )


def hand(request: Request) -> None:
    request.tx.apply(owed.show, request.seat)


def ready(request: Request) -> None:
    request.tx.apply(slips.ready, request.seat)
