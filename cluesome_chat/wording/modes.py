"""What is said differently in a countdown and at the slow pace, which never go together."""

from cluesome_chat.game import events
from cluesome_chat.game.state import Game
from cluesome_chat.wording.text import Text, plural, sentences, text
from cluesome_chat.wording.times import time_left


class Live:
    """The default wording, for a live game with sealed answers."""

    introduction: Text = ()
    how_to_guess = text("After each clue, type your guess here.")
    where_answers_go = text(
        "Answers go here, in private. One that is said in the room does not count."
    )
    note_on_betting: Text = ()
    step_to_clue = text("Give your clue in the room, then say stop.")
    step_to_guess = text("Send me your guess [in private](contact), and add the word bet if sure.")
    step_between_clues = text("After the next clue, send me your guess [in private](contact).")

    def your_slip(self, slip: str) -> Text:
        return text(
            "Your slip is *{slip}*, so give its clue in the room, then say stop.", slip=slip
        )

    def your_turn(self, slip: str) -> Text:
        return text("It is your turn, and your slip is *{slip}*.", slip=slip)

    def clue_ready(self, slip: str, clue: str, is_giver: bool) -> Text:
        if is_giver:
            return text(
                'Your clue for *{slip}* is ready: "{clue}". To give it, say stop.',
                slip=slip,
                clue=clue,
            )
        return text(
            'Your clue for *{slip}* is ready: "{clue}". On your turn, say stop.',
            slip=slip,
            clue=clue,
        )

    def call_for_clue(self, event: events.Picked, giver: Text) -> Text:
        if clue := event.clue_so_far:
            return text(
                '{giver}, so far I have "{clue}". Add to it, or say stop.', giver=giver, clue=clue
            )
        if event.prepared:
            return text("{giver}, say stop to give the clue you prepared.", giver=giver)
        return text("{giver}, give your clue here, then say stop.", giver=giver)

    def call_for_another_clue(self, giver: Text) -> Text:
        return text(
            "{giver}, give another clue for the same slip and say stop, or type !pass.", giver=giver
        )

    def call_for_answers(self, clue: Text, seconds: int) -> Text:
        return plural(
            "*Answer now*, [in private](contact), within {count} second: {clue}.",
            "*Answer now*, [in private](contact), within {count} seconds: {clue}.",
            seconds,
            clue=clue,
        )

    def waiting_for_answers(self, clue: str, guessers: Text) -> Text:
        if not guessers:
            return text('The clue is "{clue}". All the answers are in.', clue=clue)
        return text(
            'The clue is "{clue}". Waiting for answers from {guessers}.',
            clue=clue,
            guessers=guessers,
        )


class Countdown(Live):
    how_to_guess = text("After each clue, type your guess in the room on my signal.")
    where_answers_go = text("Answers go in the room, and count only once I have said go.")
    note_on_betting = text("Only your first line counts, so put any bet on it.")
    step_to_guess = text("After a clue, wait until I say go, then type your guess in the room.")
    step_between_clues = step_to_guess

    def call_for_answers(self, clue: Text, seconds: int) -> Text:
        return plural(
            "Think for {count} second, and type it here only when I say go: {clue}.",
            "Think for {count} seconds, and type it here only when I say go: {clue}.",
            seconds,
            clue=clue,
        )

    def waiting_for_answers(self, clue: str, guessers: Text) -> Text:
        return text('The clue is "{clue}". Answer here only when I say go.', clue=clue)


class Slow(Live):
    introduction = text(
        "This game runs over days, so nobody need be online together: look in now and then, "
        "and I will send you each clue to guess, and your hand to clue from, in private."
    )
    step_to_clue = text("Send me !clue and your clue, [in private](contact).")

    def your_slip(self, slip: str) -> Text:
        return text("Your slip is *{slip}*, so send me !clue and your clue.", slip=slip)

    def your_turn(self, slip: str) -> Text:
        return text(
            "It is your turn, and your slip is *{slip}*, so send me !clue and your clue.", slip=slip
        )

    def clue_ready(self, slip: str, clue: str, is_giver: bool) -> Text:
        return text(
            'Your clue for *{slip}* is ready: "{clue}". It goes out by itself on your turn.',
            slip=slip,
            clue=clue,
        )

    def call_for_clue(self, event: events.Picked, giver: Text) -> Text:
        return ()

    def call_for_another_clue(self, giver: Text) -> Text:
        return text("{giver}, send me !clue and a new clue for this slip, or !pass.", giver=giver)

    def call_for_answers(self, clue: Text, seconds: int) -> Text:
        call = text("*Answer now*, [in private](contact): {clue}.", clue=clue)
        return sentences(call, time_left(seconds))


def mode_of(game: Game) -> Live:
    if game.pace.in_private:
        return Slow()
    return Countdown() if game.countdown else Live()
