"""Commands that reach beyond one game: pockets, recaps, statistics, mentions and forgetting."""

from collections.abc import Sequence

from cluesome_chat.chat import verdicts
from cluesome_chat.chat.names import Hint, find, labels
from cluesome_chat.chat.party import Record
from cluesome_chat.chat.request import Misuse, Request, as_player, number
from cluesome_chat.chat.scene import Scene
from cluesome_chat.chat.speech import Text, counted, listed, text
from cluesome_chat.chat.whispers import numbered
from cluesome_chat.game import scoring, slips
from cluesome_chat.game.refusals import Refused
from cluesome_chat.game.state import Phase

_NO_HISTORY = "This table has no finished game yet; type !join to open one."
_RECAP_ENTRIES = 4
_LEADERS = 5


def add_to_pocket(request: Request) -> None:
    kept = _own_pocket(request)
    if why := slips.flaw(request.one_line, kept, len(kept)):
        raise Refused(why)
    _set_pocket(request, (*kept, request.one_line))
    note_reruns(request, [request.one_line])


def pocket(request: Request) -> None:
    kept = _own_pocket(request)
    match request.argument.lower().split():
        case []:
            _show_pocket(request, kept)
        case ["clear"]:
            _set_pocket(request, ())
        case ["remove", which] if 1 <= number(which) <= len(kept):
            _set_pocket(request, kept[: number(which) - 1] + kept[number(which) :])
        case ["remove", _]:
            raise Hint("Your pocket has no slip with that number; !pocket lists them.")
        case _:
            raise Misuse


def empty_pockets_of_dealt_slips(scene: Scene) -> None:
    """A slip leaves the pocket only when dealt, so a lobby that never starts costs nothing."""
    if scene.before is None or scene.party is None or scene.before.game.slips is scene.game.slips:
        return
    before = set(scene.before.game.slips)
    for slip in scene.game.slips:
        if slip.holder is not None and slip not in before and not slip.shown_in_round:
            author = scene.party.players[slip.author].id
            kept = scene.pockets.get(author, scene.world.archive.pocket(author))
            if slip.text in kept:
                scene.pockets[author] = tuple(other for other in kept if other != slip.text)


def note_reruns(request: Request, texts: Sequence[str]) -> None:
    archive, table = request.scene.world.archive, request.scene.table.name
    if seen := [slip for slip in texts if archive.was_shown(table, slip)]:
        request.whisper(text("This table saw {} in an earlier game.", listed(seen, "; ")))


def recap(request: Request) -> None:
    party = request.scene.world.archive.last_played(request.scene.table.name)
    if party is None:
        raise Hint(_NO_HISTORY)
    game, names = party.game, labels(party.players)
    clues = [scoring.verdict(game, clue) for clue in game.clues]
    cluesomes = [
        text('"{}" for {} ({})', _shortened(clue.text), clue.slip or "", names[clue.giver])
        for clue in clues
        if clue.outcome is scoring.Outcome.CLUESOME
    ]
    wrong = [
        (len(group), text("{} for {} ({})", group[0].text, clue.slip or "", len(group)))
        for clue in clues
        for group in verdicts.alike(answer for answer in clue.answers if not answer.right)
    ]
    loved = [entry for _, entry in sorted(wrong, key=lambda counted_entry: -counted_entry[0])]
    finished = game.phase is Phase.FINISHED
    result = verdicts.winners(scoring.standings(game), names) if finished else text("ended early.")
    request.reply(
        text("Last game: {}", result),
        text("Its cluesomes: {}.", _first_few(cluesomes)),
        text("Best-loved wrong answers: {}.", listed(loved[:_RECAP_ENTRIES], "; ") or text("none")),
        topic="recap",
    )


def stats(request: Request) -> None:
    records = request.scene.world.archive.records(request.scene.table.name)
    if not records:
        raise Hint(_NO_HISTORY)
    names = labels([record.player for record in records])
    if request.argument:
        index = find(request.one_line, names)
        request.reply(text("Record of {}: {}.", names[index], _totals(records[index])))
    else:
        leaders = zip(names, map(_totals, records[:_LEADERS]), strict=False)
        entries = (text("{} ({})", name, totals) for name, totals in leaders)
        request.reply(text("Leaders: {}.", listed(entries, "; ")), topic="stats")


def notify(request: Request) -> None:
    scene, person = request.scene, request.person.id
    last = scene.world.archive.subscribers(scene.table.name).get(person)
    wanted = {"on": True, "off": False, "": last is None}.get(request.argument.lower())
    if wanted is None:
        raise Misuse
    if wanted:
        scene.subscriptions[person] = last or 0
        request.tell(text("I will mention you when a lobby opens here, at most once an hour."))
    else:
        scene.subscriptions[person] = None
        request.tell(text("I will not mention you when a lobby opens here."))


def forget(request: Request) -> None:
    scene, person = request.scene, request.person.id
    running = (party for party in scene.world.parties.values() if not party.game.over)
    if any(party.seat_of(person) is not None for party in running):
        raise Hint("You are in a game that is still on; ask again once it is over.")
    if request.argument.lower() != "confirm":
        raise Hint(
            "This erases your pocket and your mentions, and takes your name off every stored game, "
            "for good. To go ahead, type !forget confirm"
        )
    scene.forgotten = as_player(request.person)
    request.tell(text("Done. I have forgotten you."))


def _own_pocket(request: Request) -> tuple[str, ...]:
    if not request.person.verified:
        raise Hint("A pocket needs a services account; log in, or send slips after you !join.")
    return request.scene.world.archive.pocket(request.person.id)


def _set_pocket(request: Request, kept: tuple[str, ...]) -> None:
    request.scene.pockets[request.person.id] = kept
    _show_pocket(request, kept)


def _show_pocket(request: Request, kept: tuple[str, ...]) -> None:
    if kept:
        contents = numbered(enumerate(kept, 1))
        line = text(
            "In your pocket for your next game: {}. To drop one: !pocket remove 1", contents
        )
    else:
        line = text("Your pocket is empty. Add to it between games with !slip TEXT.")
    request.whisper(line, topic="pocket")


def _shortened(clue: str) -> str:
    return clue if len(clue) <= 80 else clue[:79] + "…"


def _first_few(entries: list[Text]) -> Text:
    more = len(entries) - _RECAP_ENTRIES
    shown = entries[:_RECAP_ENTRIES] + [text("and {} more", more)] * (more > 0)
    return listed(shown, "; ") or text("none")


def _totals(record: Record) -> Text:
    totals = (record.games, "game"), (record.wins, "win"), (record.cluesomes, "cluesome")
    return listed(counted(*total) for total in totals)
