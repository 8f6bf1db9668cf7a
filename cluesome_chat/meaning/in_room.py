"""What plain text in the room means."""

from cluesome_chat.game import countdown, judging, slips
from cluesome_chat.game.ids import SeatId
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.settings import HAND_SIZE
from cluesome_chat.game.state import ClueLine, Game
from cluesome_chat.meaning import guesses, picking
from cluesome_chat.meaning.intents import ClueLines, Command, Guess, Intent, Talk, Unclear
from cluesome_chat.meaning.situation import Situation
from cluesome_chat.reading import judging as judges_replies
from cluesome_chat.reading import slips as slip_lists
from cluesome_chat.reading import small_talk, stop
from cluesome_chat.wording import clues, replies
from cluesome_chat.wording.next_step import HOW_TO_RULE


def meaning(situation: Situation) -> Intent | None:
    match, seat, message = situation.match, situation.seat, situation.message
    text, words = situation.text, situation.words
    if match is None or seat is None:
        is_game_on = match is not None and not match.game.over
        if is_game_on and message.kind == "text" and words.says(text, words.join):
            return Command("join")
        return Command("help") if _asks_the_bot(situation) else None
    game = match.game
    if message.kind == "text" and not message.thread and is_after_go(situation):
        return Guess(guesses.line_after_go(situation))
    if slips.are_being_passed(game) and words.says(text, words.ready):
        return Command("ready")
    if game.phase is Phase.JUDGING and judging.is_asked(game, seat) and _is_ruling(situation, game):
        return Unclear(HOW_TO_RULE, in_private=True)  # It may have been meant for someone else.
    if game.is_giver(seat) and not game.running and not message.thread:
        return _from_giver(situation, game, seat)
    if game.phase is Phase.LOBBY and slips.owed(game, seat) and _is_list_of_slips(situation):
        return Unclear(replies.SLIPS_IN_THE_ROOM)
    return Command("help") if _asks_the_bot(situation) else Talk()


def is_after_go(situation: Situation) -> bool:
    """Whether a line in the room is an answer to a countdown, though perhaps a late one."""
    match, seat = situation.match, situation.seat
    if situation.private or match is None or seat is None or not match.game.countdown:
        return False
    if situation.is_for_closed_clue and (clue := match.game.closed_clue):
        return clue.answer_of(seat) is None
    return countdown.is_after_go(match.game) and situation.has_open_paper


def clue_lines(situation: Situation) -> ClueLines:
    """The lines of the message, up to any "stop"."""
    message, text, words = situation.message, situation.typed.without_spoilers, situation.words
    source = message.replaces or message.id
    if message.kind == "picture":
        return ClueLines((ClueLine(clues.picture(text.replace("\n", " ")), source),))
    lines = []
    for typed in filter(None, text.split("\n")):
        clue, says_stop = stop.split(typed, words, situation.prefix)
        if clue and message.kind == "action":
            lines.append(ClueLine(clues.action(message.sender.name, clue), source))
        elif clue:
            lines.append(ClueLine(clue, source, bool(small_talk.stock_phrase(clue, words))))
        if says_stop:
            return ClueLines(tuple(lines), says_stop=True)
    return ClueLines(tuple(lines), ends_in_stop=stop.ends_in_stop(text, words))


def _from_giver(situation: Situation, game: Game, seat: SeatId) -> Intent:
    assert game.turn is not None
    text, words, is_text = situation.text, situation.words, situation.message.kind == "text"
    may_be_riddle = game.phase is Phase.CLUING and not _is_stock_question(situation)
    if _asks_the_bot(situation) and not may_be_riddle:
        return Command("help")
    lines = clue_lines(situation)
    if game.pace.in_private and not lines.says_stop:  # A slow giver's chat is no clue.
        return Talk()
    if is_text and (pick := picking.plain_pick(situation, game, seat)):
        return pick
    may_pass = game.turn.clues_given and all(line.small_talk for line in game.turn.lines)
    if is_text and may_pass and words.says(text, words.pass_) and "_" not in text:
        return Command("pass")
    if game.phase is Phase.CLUING or lines.says_stop:
        return lines
    if all(line.small_talk for line in lines.lines):
        return Talk()
    return Unclear(replies.PICK_BEFORE_CLUE, in_private=True)


def _is_ruling(situation: Situation, game: Game) -> bool:
    return judges_replies.reply(situation.text, len(game.question), situation.words) is not None


def _is_list_of_slips(situation: Situation) -> bool:
    listed = slip_lists.read(situation.text, situation.words).slips
    return len(listed) >= HAND_SIZE and not small_talk.is_small_talk(listed[0], situation.words)


def _asks_the_bot(situation: Situation) -> bool:
    is_question = situation.message.addressed and small_talk.is_question(
        situation.text, situation.words
    )
    return is_question or _is_stock_question(situation)


def _is_stock_question(situation: Situation) -> bool:
    if not situation.message.addressed:
        return False
    return small_talk.stock_phrase(situation.text, situation.words) == "asking"
