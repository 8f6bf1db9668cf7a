"""From a message to its one intent."""

import re
from collections.abc import Collection, Container

from cluesome_chat.game.phases import Phase
from cluesome_chat.meaning import guesses, in_private, in_room
from cluesome_chat.meaning.intents import Command, Guess, Intent, Talk, Unclear
from cluesome_chat.meaning.situation import Situation, Typed
from cluesome_chat.reading import answers, small_talk
from cluesome_chat.reading.commands import parse
from cluesome_chat.reading.keywords import keyword
from cluesome_chat.wording import replies


def interpret(
    situation: Situation, commands: Collection[str], with_argument: Container[str]
) -> Intent | None:
    """Return the intent, or None if the message is not for the bot."""
    message = situation.message
    if message.replaces:
        return _edit(situation)
    if message.kind == "text" and (command := _command(situation, commands, with_argument)):
        may_be_another_bots = not situation.private and command.name not in commands
        return None if may_be_another_bots and situation.seat is None else command
    if not situation.text and message.kind != "picture":
        return None
    return in_private.meaning(situation) if situation.private else in_room.meaning(situation)


def _command(
    situation: Situation, commands: Collection[str], with_argument: Container[str]
) -> Command | None:
    prefix, typed = situation.prefix, situation.typed
    is_prefixed = typed.text.startswith(prefix)
    bare = () if is_prefixed else _needing_no_prefix(situation, commands, with_argument)
    name, argument = parse(typed.text, prefix, commands, bare)
    if name is None:
        return None
    _, with_ids = parse(typed.with_ids, prefix, commands, bare)
    _, without_spoilers = parse(typed.without_spoilers, prefix, commands, bare)
    return Command(name, Typed(argument, with_ids, without_spoilers))


def _needing_no_prefix(
    situation: Situation, commands: Collection[str], with_argument: Container[str]
) -> Collection[str]:
    """The commands that this message may give with no prefix, as after the bot's name."""
    if situation.message.addressed and " " in situation.text and in_room.is_after_go(situation):
        # "Cluesome: hand grenade" is an answer, though "hand" is a command.
        return [name for name in commands if name in with_argument and name != "bet"]
    if situation.message.addressed:
        return commands
    if situation.match is None or situation.seat is None:
        return ()
    game, seat, words = situation.match.game, situation.seat, keyword(situation.text)
    if game.phase is Phase.LOBBY and situation.private:
        return commands if re.fullmatch(r"fix \d+ .+|drop (\d+|all)|fill", words) else ()
    if game.phase is Phase.LOBBY:
        is_order = words == "start" and not small_talk.has_question_mark(situation.text)
        return commands if is_order and seat == game.host else ()
    return commands if situation.private and _rules_on_a_player(situation) else ()


def _rules_on_a_player(situation: Situation) -> bool:
    """Whether it is like "accept Bo". "Accept defeat" may be an answer."""
    verb, _, rest = situation.typed.with_ids.partition(" ")
    if keyword(verb) not in ("accept", "reject"):
        return False
    return any(map(situation.names.fitting, situation.names.several(rest, situation.words.and_)))


def _edit(situation: Situation) -> Intent | None:
    """An edit or a deletion matters only to a sealed answer, or to a clue that is being typed."""
    if situation.match is None or situation.match.game.over:
        return None
    game = situation.match.game
    if situation.seat is None and not (situation.is_onlooker and situation.text):
        return None
    if not situation.private:
        lines = game.turn.lines if game.turn and game.is_giver(situation.seat) else ()
        is_of_clue = any(line.source == situation.message.replaces for line in lines)
        return in_room.clue_lines(situation) if is_of_clue else Talk()
    if not situation.text:
        return Guess(None)
    if game.phase is Phase.LOBBY:
        return Unclear(replies.EDITED_SLIP)
    name, argument = parse(situation.text, situation.prefix, ("answer", "bet"))
    if name is None:
        return Guess(guesses.private_line(situation, game))
    if name in ("answer", "bet") and argument:
        source = situation.message.replaces
        return Guess(answers.literal(argument.replace("\n", " "), name == "bet", source))
    return Unclear(replies.EDITED_COMMAND)
