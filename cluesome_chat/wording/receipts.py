"""What a guesser is told of the answer that the bot holds. None of it depends on the slip."""

from cluesome_chat.game import events, papers
from cluesome_chat.game.state import Game, LineKind, Reading
from cluesome_chat.wording.outgoing import Kind, Outgoing
from cluesome_chat.wording.text import Text, text

ONLOOKER_GUESSED = text("Got it. With no seat you guess just for fun; to score, type !join.")
ONLOOKER_TALKED = text("You can send me a guess just for fun or, to score, type !join.")

_ONLOOKERS_ANSWERED = 2


def line_kept(event: events.LineKept, game: Game) -> Outgoing:
    """Confirm a guess. For a first answer or a pass, a read receipt may replace the words."""
    new, old = event.answer, event.before
    if old is None and new is not None:
        line = text("Got it: {answer}", answer=_held(new) if new.bet else new.text)
    elif old is None and event.kind in ("pass", "giving_up"):
        line = text("You pass. If an answer comes to you in time, send it.")
    else:
        return Outgoing([_where_they_stand(event)], Kind.HINT, topic="answer")
    if not game.running:
        early = text("The clue is not finished yet, and you can still change it.")
        return Outgoing([line, early], Kind.NEWS, topic="answer")
    return Outgoing([line], Kind.RECEIPT, topic="answer")


def _where_they_stand(event: events.LineKept) -> Text:
    new, old = event.answer, event.before
    if old is None:
        return _no_answer_yet(event.kind)
    if new is None and event.kind == "pass":
        return text("You pass, in place of {old}.", old=_held(old))
    if new is None:
        return text("Your answer is withdrawn.")
    if new == old and event.kind not in (*papers.ANSWERS, *papers.BETS):
        return text(
            "Your answer is still {answer}. To change it, send another, "
            "or !answer and its exact text.",
            answer=_held(new),
        )
    if old.text == new.text:
        return text("Got it: your answer is now {new}.", new=_held(new))
    return text("Got it: {new}, in place of {old}.", new=_held(new), old=_held(old))


def _no_answer_yet(sent: LineKind | None) -> Text:
    if sent in papers.BETS:
        return text("You have no answer yet; to bet, send your answer with the word bet after it.")
    if sent == "list":
        return text("That looks like a list; send one answer, and each slip as !slip TEXT.")
    if sent == "preparing":
        return text(
            'If that was your guess, it counts; to get ready, send a pick like "pick 2", '
            "then !clue and your clue."
        )
    return text("Send your guess here, or say pass.")


def to_onlooker(line: Text, place: int | None, guessed: bool) -> Outgoing:
    """`place` counts a clue's onlookers from 0, and is None for one who has already spoken.

    So that they crowd out no player, only the first few are answered under a tight limit.
    """
    if place is None or place >= _ONLOOKERS_ANSWERED:
        return Outgoing([line], Kind.EXTRA, topic="answer")
    return Outgoing([line], Kind.RECEIPT if guessed else Kind.NEWS, topic="answer")


def _held(answer: Reading) -> Text:
    if answer.bet:
        return text("{answer} (bet)", answer=answer.text)
    return text("{answer} (no bet)", answer=answer.text)
