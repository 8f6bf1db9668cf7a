"""What plain text in private means."""

from cluesome_chat.game import judging, papers, slips, timing
from cluesome_chat.game.ids import SeatId
from cluesome_chat.game.matching import key
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.refusals import Reason
from cluesome_chat.game.state import Game, PaperLine
from cluesome_chat.meaning import guesses, picking
from cluesome_chat.meaning.intents import (
    Command,
    Guess,
    Intent,
    PrivateClue,
    Ruling,
    Slips,
    Talk,
    TooLate,
    Unclear,
)
from cluesome_chat.meaning.situation import Situation
from cluesome_chat.reading import judging as judges_replies
from cluesome_chat.reading import picks, small_talk, stop
from cluesome_chat.reading import slips as slip_lists
from cluesome_chat.wording import hands, replies
from cluesome_chat.wording.deals import deal_of
from cluesome_chat.wording.judging import LETTERS
from cluesome_chat.wording.labels import PlayerNames
from cluesome_chat.wording.next_step import HOW_TO_RULE, next_step
from cluesome_chat.wording.refusals import refusal
from cluesome_chat.wording.status import NO_GAME

_LONGEST_LIKELY_ANSWER = 3  # In words.
_MOVES = (*papers.ANSWERS, *papers.BETS)


def meaning(situation: Situation) -> Intent:
    match, seat, text, words = situation.match, situation.seat, situation.text, situation.words
    if situation.message.kind != "text":
        return Unclear(replies.TEXT_ONLY)
    if match is None:
        return Unclear(NO_GAME)
    game = match.game
    if seat is None:
        return _without_a_seat(situation, game)
    if intent := _ruling(situation, game, seat) or _delayed_answer(situation, game):
        return intent
    if game.over:
        return _after_the_game(situation, game, seat)
    if game.phase is Phase.LOBBY:
        return _in_lobby(situation, game, seat)
    if slips.are_being_passed(game) and words.says(text, words.ready):
        return Command("ready")
    if intent := picking.plain_pick(situation, game, seat) or _whole_clue(situation, game, seat):
        return intent
    if situation.has_open_paper:
        return Guess(guesses.private_line(situation, game))
    if game.is_giver(seat):
        return _from_giver(situation, game, seat, PlayerNames(match.players))
    return _between_clues(situation, game, seat)


def _without_a_seat(situation: Situation, game: Game) -> Intent:
    if game.over:
        return Unclear(NO_GAME)
    if situation.words.says(situation.text, situation.words.join):
        return Command("join")
    if situation.is_onlooker:
        return Guess(guesses.private_line(situation, game))
    return Unclear(replies.no_seat(game))


def _ruling(situation: Situation, game: Game, seat: SeatId) -> Intent | None:
    """A judge's yes, no or letters, even if their question has closed."""
    text, words = situation.text, situation.words
    if judging.is_asked(game, seat):
        chosen = judges_replies.reply(text, len(game.question), words)
        return None if chosen is None else Ruling(chosen)
    may_be_ruling = judging.left_a_doubt(game, seat) and not situation.has_open_paper
    if may_be_ruling and judges_replies.reply(text, len(LETTERS), words):
        return Unclear(replies.QUESTION_CLOSED)
    return None


def _other_reply_from_judge(situation: Situation, game: Game) -> Intent:
    """Read a judge's loose reply. A leading "yes" counts only if one entry is in question."""
    if len(game.question) == 1 and judges_replies.opens_with_yes(situation.text, situation.words):
        return Ruling((0,))
    return Unclear(HOW_TO_RULE)


def _delayed_answer(situation: Situation, game: Game) -> Guess | None:
    """A guess that was sent before the last reveal, and so is for that clue and not this turn."""
    if game.phase is Phase.JUDGING or not situation.is_for_closed_clue:
        return None
    line = guesses.private_line(situation, game)
    return Guess(line) if line.kind in _MOVES else None


def _after_the_game(situation: Situation, game: Game, seat: SeatId) -> Intent:
    if judging.is_asked(game, seat):
        return _other_reply_from_judge(situation, game)
    line = guesses.private_line(situation, game)
    return TooLate() if _may_be_late(situation, game, seat, line) else Unclear(NO_GAME)


def _in_lobby(situation: Situation, game: Game, seat: SeatId) -> Intent:
    text, words = situation.text, situation.words
    if words.says(text, words.join):
        return Command("join")
    listing, is_talk = slip_lists.read(text, words), small_talk.is_small_talk(text, words)
    is_question = small_talk.has_question_mark(text) and not small_talk.is_title(text)
    if len(listing.slips) > 1 or (listing.slips and not (is_talk or is_question)):
        return Slips(listing)
    if slips.owed(game, seat) or not is_talk:
        return Unclear(replies.not_a_slip(next_step(game, seat)))
    is_asking = is_question or small_talk.asks_what_to_do(text, words)
    return Unclear(next_step(game, seat)) if is_asking else Talk()


def _whole_clue(situation: Situation, game: Game, seat: SeatId) -> PrivateClue | None:
    """Text that ends in "stop", from someone who has picked a slip."""
    is_giving = game.is_giver(seat) and game.phase is Phase.CLUING
    if not is_giving and game.seats[seat].noted_pick is None:
        return None
    text = situation.typed.without_spoilers
    clue, says_stop = stop.split(text, situation.words, situation.prefix)
    if not says_stop:
        # From a guesser "bus stop" is an answer, and a slow clue would go out unchecked.
        must_be_certain = situation.may_be_answer or game.pace.in_private
        is_ending = stop.ends_in_stop(text, situation.words) and not must_be_certain
        clue = stop.without_last_word(text) if is_ending else ""
    return PrivateClue(clue.strip().replace("\n", " / "), says_stop) if clue else None


def _from_giver(situation: Situation, game: Game, seat: SeatId, names: PlayerNames) -> Intent:
    text, words = situation.text, situation.words
    if game.phase is Phase.JUDGING and judging.is_asked(game, seat):
        return _other_reply_from_judge(situation, game)
    if words.says(text, words.stop):
        return Command("stop")
    if words.says(text, words.pass_):
        return Command("pass")
    if game.turn and game.turn.slip is not None and not game.running:
        return Unclear(hands.slip_being_clued(game, game.turn.slip, names))
    return Unclear(next_step(game, seat))


def _between_clues(situation: Situation, game: Game, seat: SeatId) -> Intent:
    """They are neither giving nor guessing, so it may be slips or a late answer."""
    text, words = situation.text, situation.words
    line = guesses.private_line(situation, game)
    is_one_slip = line.kind == "answer" and not line.readings[0].bet and slips.owed(game, seat)
    if is_one_slip and _may_be_late(situation, game, seat, line):
        return Unclear(replies.LATE_ANSWER_OR_SLIP)
    if line.kind == "list" or is_one_slip:
        return Slips(slip_lists.read(text, words))
    if judging.is_asked(game, seat):
        return _other_reply_from_judge(situation, game)
    if small_talk.asks_what_to_do(text, words) or game.turn is None:
        return Unclear(next_step(game, seat))
    if line.kind not in (*_MOVES, "preparing"):
        return Talk()
    if game.running:
        return Guess(line) if situation.may_be_answer else Unclear(refusal(Reason.NOT_GUESSER))
    return _while_waiting_for_a_clue(situation, game, seat)


def _while_waiting_for_a_clue(situation: Situation, game: Game, seat: SeatId) -> Intent:
    number = picks.as_number(situation.text, situation.words)
    if number in picking.numbers_in_hand(game, seat) and picking.may_pick_ahead(game, seat):
        return Unclear(deal_of(game).how_to_pick_ahead(number))
    is_long = len(situation.text.split()) > _LONGEST_LIKELY_ANSWER
    if game.seats[seat].noted_pick is not None and is_long:
        return Unclear(replies.HOW_TO_PREPARE)
    clue = game.closed_clue
    is_late = clue and game.may_guess(seat, clue) and timing.was_just_revealed(clue, situation.now)
    if slips.is_slow_writer(game, seat):
        return Unclear(replies.LATE_ANSWER_OR_SLIP if is_late else replies.HOW_TO_ADD_A_SLIP)
    return TooLate() if is_late else Unclear(refusal(Reason.NO_CLOCK))


def _may_be_late(situation: Situation, game: Game, seat: SeatId, line: PaperLine) -> bool:
    """Whether a clue has just been revealed with no answer from them, or with this same one."""
    clue = game.closed_clue
    if clue is None or line.kind not in _MOVES or not game.may_guess(seat, clue):
        return False
    answer = clue.answer_of(seat)
    is_likely = answer is None or key(answer.text) == key(line.readings[0].text)
    return is_likely and timing.was_just_revealed(clue, situation.now)
