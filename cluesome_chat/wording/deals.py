"""What is said differently in each deal. The honor deal and the deck override the bot's deal."""

from collections.abc import Sequence

from cluesome_chat.game.state import Game, Slip
from cluesome_chat.wording.labels import PlayerNames
from cluesome_chat.wording.outgoing import Kind, Outgoing
from cluesome_chat.wording.text import Field, Text, counted, numbered, plural, sentences, text

_EXAMPLE_SLIPS = text("igloo; piece of cake; Marie Curie; tuba")


class BotDeal:
    after_joining = text(
        "Then send me four words, phrases or names [in private](contact), like: {examples}",
        examples=_EXAMPLE_SLIPS,
    )
    what_to_write = text(
        "Reply here with four words, phrases or names for others to clue, and keep them "
        "secret. Like this: {examples}",
        examples=_EXAMPLE_SLIPS,
    )
    on_being_chosen = text("Send me four slips [in private](contact), with ; between them.")
    note_to_newcomer: Text = ()
    step_in_lobby: Text = ()
    commands_in_lobby: Sequence[str] = ("fill", "fix", "drop")
    how_to_pick = text("To pick one, reply with its number.")
    step_to_pick = text("Pick a slip from the hand that I sent you, by replying with its number.")

    def step_to_write(self, owed: int) -> Text:
        return plural(
            "Send me {count} word, phrase or name for others to clue, [in private](contact).",
            "Send me {count} words, phrases or names for others to clue, "
            "[in private](contact), with ; between them.",
            owed,
        )

    def waiting_for(self, count: int, writers: Text) -> Text:
        return text("Waiting for slips from {writers}.", writers=writers)

    def still_waiting_for(self, count: int, writers: Text) -> Text:
        return counted(
            "Still waiting for slips from {writers}, who can type !fill if stuck.",
            count,
            writers=writers,
        )

    def replacements_wanted(self, count: int, writers: Text) -> Text:
        return counted(
            "{writers}: for each slip of yours that was used, send me a new one "
            "[in private](contact), or type !fill.",
            count,
            writers=writers,
        )

    def slips_owed(self, count: int, holders: Text) -> Outgoing:
        line = plural(
            "I still need {count} slip from you. Send it as !slip TEXT, or type !fill.",
            "I still need {count} slips from you. Send each as !slip TEXT, or type !fill.",
            count,
        )
        return Outgoing([line])

    def hand(self, slips: Sequence[Slip], names: PlayerNames) -> Text:
        cards = numbered((slip.number, _card(slip, names)) for slip in slips)
        return text("Your hand:{slips}", slips=cards)

    def how_to_pick_ahead(self, number: int) -> Text:
        return text(
            'To get ready for your turn, send a pick like "pick {number}", '
            "then !clue and your clue.",
            number=number,
        )

    def how_to_correct(self, author: str) -> Text:
        return ()

    def slip_in_play(self, giver: str, slip: str) -> Outgoing:
        line = text(
            "{giver} picked your slip *{slip}*. Keep it secret, and sit this one out.",
            giver=giver,
            slip=slip,
        )
        return Outgoing([line], Kind.NEWS, topic="in play")


class DeckDeal(BotDeal):
    after_joining = text("On your turn, you will pick a slip [in private](contact).")
    what_to_write: Text = ()
    on_being_chosen = text("I supply the slips, so nobody need write any.")
    note_to_newcomer = text("This game uses my slips, so you write none.")
    commands_in_lobby = ()


class HonorDeal(BotDeal):
    after_joining = sentences(
        text("Then think of four words, phrases or names to pass on."), DeckDeal.after_joining
    )
    what_to_write = text("Think of four words, phrases or names. I will say whom to send them to.")
    on_being_chosen: Text = ()
    step_in_lobby = text("Think of four slips: words, phrases or names for other players to clue.")
    commands_in_lobby = ()
    how_to_pick = text("To pick one, reply with its author and its text, like: Ada piece of cake")
    step_to_pick = text("Pick a slip: send me its author and its text, [in private](contact).")

    def step_to_write(self, owed: int) -> Text:
        return text("Message a slip to each of the next four in the circle, then say ready.")

    def waiting_for(self, count: int, writers: Text) -> Text:
        return counted("Waiting for {writers} to say ready.", count, writers=writers)

    def still_waiting_for(self, count: int, writers: Text) -> Text:
        return counted("Still waiting for {writers} to say ready.", count, writers=writers)

    def replacements_wanted(self, count: int, writers: Text) -> Text:
        return counted(
            "{writers}: for each slip of yours that was used, send a new one to its holder, "
            "then say ready.",
            count,
            writers=writers,
        )

    def slips_owed(self, count: int, holders: Text) -> Outgoing:
        line = counted(
            "Message one slip to each of {holders}, then say ready.", count, holders=holders
        )
        return Outgoing([line], Kind.NEWS, topic="owed")

    def hand(self, slips: Sequence[Slip], names: PlayerNames) -> Text:
        authors = names.each(slip.author for slip in slips if slip.author is not None)
        return counted("You hold slips from {authors}.", len(slips), authors=authors)

    def how_to_pick_ahead(self, number: int) -> Text:
        return text('To get ready for your turn, send a pick like "pick Ada piece of cake".')

    def how_to_correct(self, author: str) -> Text:
        return text('To correct it, send "pick {author}" and its text.', author=author)

    def slip_in_play(self, giver: str, slip: str) -> Outgoing:
        """This is urgent, since the author must be able to object to what the giver typed."""
        line = text("{giver} picked your slip, and typed it as: *{slip}*", giver=giver, slip=slip)
        return Outgoing([line], Kind.TURN, topic="in play")


def deal_of(game: Game) -> BotDeal:
    return {"bot": BotDeal, "deck": DeckDeal, "honor": HonorDeal}[game.settings.deal]()


def _card(slip: Slip, names: PlayerNames) -> Field:
    if slip.author is None:
        return slip.text
    return text("{slip} ({author})", slip=slip.text, author=names[slip.author])
