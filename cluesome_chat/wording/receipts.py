"""What a guesser is told of the answer that the bot holds. None of it depends on the slip."""

from cluesome_chat.game import answers, events
from cluesome_chat.game.state import Game, Reading
from cluesome_chat.wording.outgoing import Kind, Outgoing
from cluesome_chat.wording.text import Text, shortened, text

ONLOOKER_GUESSED = text("Got it. With no seat you guess just for fun; to score, type !join.")
ONLOOKER_TALKED = text("You can send me a guess just for fun or, to score, type !join.")

_LONGEST_REPEATED_CLUE = 120
_ONLOOKERS_ANSWERED = 2


def kept(event: events.AnswerKept) -> Outgoing:
    if event.replaced:
        return reply(_change(event.replaced, event.answer))
    if event.may_surprise:
        return reply(
            text("Got it: {answer}. To change it, send another.", answer=_held(event.answer))
        )
    if not event.answer.text:
        line = text("You pass. If an answer comes to you in time, send it.")
    elif event.answer.bet:
        line = text("Got it: {answer} (bet)", answer=event.answer.text)
    else:
        line = text("Got it: {answer}", answer=event.answer.text)
    return Outgoing([line], Kind.RECEIPT, topic="answer")


def reply(line: Text) -> Outgoing:
    return Outgoing([line], Kind.HINT, topic="answer")


def unchanged(answer: Reading) -> Text:
    return text(
        "Your answer is still {answer}. To change it, send another, or !answer and its exact text.",
        answer=_held(answer),
    )


def no_answer_yet(sent: answers.Kind, game: Game) -> Text:
    if sent in ("bet", "no_bet"):
        return text("You have no answer yet; to bet, send your answer with the word bet after it.")
    if sent == "list":
        return text("That looks like a list; send one answer now, and any slips after the reveal.")
    if sent == "preparing":
        return text(
            'If that was your guess, it counts; to get ready, send a pick like "pick 2", '
            "then !clue and your clue."
        )
    if sent == "crossed":
        return text(
            "That may have been meant for the last clue; if it is for this one, send it again."
        )
    return text(
        "That counts only if it is the answer word for word; "
        'if not, send just your guess at "{clue}", or say pass.',
        clue=shortened(game.running.text if game.running else "", _LONGEST_REPEATED_CLUE),
    )


def to_onlooker(line: Text, place: int | None, guessed: bool) -> Outgoing:
    """`place` counts a clue's onlookers from 0, and is None for one who has already spoken.

    So that they crowd out no player, only the first few are answered under a tight limit.
    """
    if place is None or place >= _ONLOOKERS_ANSWERED:
        return Outgoing([line], Kind.EXTRA, topic="answer")
    return Outgoing([line], Kind.RECEIPT if guessed else Kind.NEWS, topic="answer")


def _change(old: Reading, new: Reading) -> Text:
    if not new.text:
        return text("You pass, in place of {old}.", old=_held(old))
    if old.text == new.text:
        return text("Got it: your answer is now {new}.", new=_held(new))
    return text("Got it: {new}, in place of {old}.", new=_held(new), old=_held(old))


def _held(answer: Reading) -> Text:
    if answer.bet:
        return text("{answer} (bet)", answer=answer.text)
    return text("{answer} (no bet)", answer=answer.text)
