"""What the adapter tells players when the network gets in the way of their game.

In a channel a sentence follows a name and a colon, so most begin with a small letter.
"""

from cluesome_adapters.irc.protocol.numerics import Numeric
from cluesome_chat.adapter import Link, Person


def translatable(sentence: str) -> str:
    """Marks a sentence for Babel to extract."""
    return sentence


CUT_OFF = translatable("I am holding the clocks for up to {seconds} seconds for anyone cut off.")
LOG_IN_FIRST = translatable(
    "That nick's seat belongs to an account. Log in to services to go on playing, "
    "or change nick to play as someone else."
)
WRITE_FIRST = translatable(
    "the network will not let me message you first. Send me !hand in private."
)
FEW_CONVERSATIONS = translatable(
    "this server lets me message only a few people at a time, so I may not reply in private. "
    "What you send me still counts, and givers get their hands."
)
NEEDS_OP = translatable(
    "I have no op here, so the network holds back my private messages and may drop yours. "
    "Please ask an operator to op me."
)
_ACCOUNTS_ONLY = translatable(
    "you take private messages only from accounts. Set /mode {nick} -R, then send me !hand"
)
UNDELIVERED: dict[str, str] = {
    Numeric.ERR_NOSUCHNICK: translatable(
        "I could not find you on the network. Send me !hand in private when you are back."
    ),
    Numeric.ERR_NEEDREGGEDNICK: _ACCOUNTS_ONLY,
    Numeric.ERR_NONONREG: _ACCOUNTS_ONLY,
    Numeric.ERR_TARGUMODEG: translatable(
        "your settings block my private messages. Type /accept {bot}, then send me !hand"
    ),
    Numeric.ERR_CANTSENDTOUSER: translatable(
        "the server refused my private message. Let {bot} message you, then send me !hand"
    ),
}


def give(link: Link, person: Person, sentence: str, room: str = "", **fields: object) -> None:
    """Say a sentence in `room`, or else privately, in the language that is spoken there."""
    translated = link.translate(sentence, room=room, person=person.id)
    link.advise(person, translated.format(**fields), room=room or None)
