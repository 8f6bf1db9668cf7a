"""Talk that is no move. All of its words are here, and only a whole message can be small talk."""

import itertools
import re
from typing import Literal

from cluesome_chat.reading.keywords import WORD, fold, keyword, phrases

Kind = Literal["greeting", "question", "giving_up", "remark"]

_GREETINGS = phrases("""
    hi, hello, hey, heya, hiya, howdy, yo, greetings, good morning, good afternoon, good evening,
    test, testing
""")
_QUESTIONS = phrases("""
    help, help me, what, huh, what now, now what, what next, what's next, how does this work,
    how does it work, how to play, how to bet, what are the rules, whose turn is it, anyone there,
    now, start over, what do I do, did it work, how (much time|long) (is|) (left|)
""")
_GIVING_UP = phrases("""
    pass, I pass, I'll pass, skip, no idea, I have no idea, no clue, I have no clue, not a clue,
    idk, dunno, I dunno, don't know, I don't know, I do not know, no guess, no answer, I give up,
    give up, stumped, I'm stumped, beats me, got nothing, I got nothing, I've got nothing
""")
_REMARKS = phrases("""
    thanks, thank you, thx, ty, tysm, cheers, many thanks, thanks a lot, no thanks, np, please, pls,
    ok, okay, k, kk, alright, all right, got it, gotcha, sure, yes, yeah, yep, yup, no, nope, nah,
    cool, nice, nice one, great, wow, yay, good one, good luck, well done, gg, done, ready,
    I'm ready, that's it, that's all, final answer, lol, lmao, rofl, ha, hah, heh, xd,
    sorry, oops, whoops, my bad, apologies, nvm, never mind, wrong window, ugh, argh, damn, omg,
    hm, hmm, um, umm, uh, uhh, er, erm, oh, ooh, ah, ahh, aha, well, so, maybe, maybe not, not sure,
    hang on, hold on, wait, one sec, a sec, just a sec, one moment, just a moment, thinking,
    I'm thinking, let me think, let me see, let's see, here goes, tough one, hard one, tricky,
    wait one, too hard, too easy, easy, awesome, perfect, right, sounds good, lmfao, oof, I see,
    (good|nice|great|fun|tough) (clue|game|round), I know, probably, definitely,
    ok (good|sent), will do, sure thing, oh dear, sorry about that, I (think|guess|hope) (so|),
    (thanks|thank you) (so|very) much, brb, afk, back, I'm back, I'm here, I'm away, I am away, bye
""")
# These only lengthen other small talk, as in "hi all".
_ADDRESSEES = phrases("all, everyone, everybody, folks, guys, there, bot, Cluesome, again, then")
_ONLY_LIKE_TALK = phrases("yo-yo, so-so")
_PHRASES: dict[str, Kind | None] = {
    **dict.fromkeys(_ADDRESSEES, None),
    **dict.fromkeys(_REMARKS, "remark"),
    **dict.fromkeys(_GREETINGS, "greeting"),
    **dict.fromkeys(_QUESTIONS, "question"),
    **dict.fromkeys(_GIVING_UP, "giving_up"),
}
_LONGEST_PHRASE = max(len(phrase.split()) for phrase in _PHRASES)
_STRONGEST_FIRST: tuple[Kind, ...] = ("giving_up", "question", "greeting", "remark")

_PREAMBLE = _GREETINGS | _REMARKS
# Talk about the game: "this is fun", "I don't understand", "what was the clue?"
_COMMENT_OPENING = re.compile(
    r"(this|that)( one)? (is|was) |thats |(im|i am|i was) "
    r"|i (dont|do not|cant|didnt|see|need|hope) "
    r"|i (love|like|hate|knew|get|got) (this|that|it)\b"
    r"|(what|whats|who|when|where|why|how) (\w+ ){0,2}?(is|are|was|do|does|did) "
    r"|(do|does|did|are|is|was) (they|this|that|there) "
)
_AUTOMATIC_OPENING = re.compile(
    r"auto(matic|mated)? ?(reply|response|away|message)|(im|i am) (currently )?(away|afk|not here) "
)
_LITTLE_WORDS = phrases("I, I'm, am, it, it's, is, this, that, that's, not, so, with, really")
_LAUGHTER = re.compile(r"a?(ha|he|ja){2,}h?|lo(lo)*l")
_PRONOUNS = phrases("I, I'm, I've, I'll, me, my, we, we're, you, you're, your, u")
_ASKING = "do|does|did|can|could|should|shall|will|would|may|am|is|are|was|were|have"
# A question that lacks its mark: "how do I bet", "did you get that".
_QUESTION_OPENING = re.compile(
    rf"((how|what|where|when|why|who)( \w+){{0,2}} )?({_ASKING}) (i|we|you|u|my|it my) \w"
)
# Faces, hands and emoticons. Any other emoji may well be an answer.
_SMILEY = (
    r"[\U0001f600-\U0001f64f\U0001f910-\U0001f917\U0001f920-\U0001f92f\U0001f970-\U0001f97a"
    r"\U0001f9d0\U0001fae0-\U0001fae5☺☹👍👌👏👀🤞🤷🤦]"
    r"[\U0001f3fb-\U0001f3ff\ufe0f\u200d♂♀]*"
    r"|(?<!\w)(?:[:;=][-']?[)(DPp/|]+|[xX]D|\^_?\^|<3)(?!\w)|[:;]-?\)+"
)
_SMILEYS = re.compile(_SMILEY)
CLOSING_SMILEYS = re.compile(rf"(?:\s*(?:{_SMILEY})){{1,8}}\s*$")


def small_talk(text: str) -> Kind | None:
    return stock_phrase(text) or ("question" if is_personal_question(text) else None)


def is_talk_from_a_guesser(text: str) -> bool:
    return bool(small_talk(text)) or is_comment(text)


def names_nothing(text: str) -> bool:
    """Whether it is only the little words that a remark leaves, once its hedges are off."""
    words = keyword(text).split()
    return bool(words) and _LITTLE_WORDS.issuperset(words)


def is_automatic(text: str) -> bool:
    """Whether it reads like a client's reply on behalf of someone who is away."""
    return bool(_AUTOMATIC_OPENING.match(_after_preamble(text)))


def stock_phrase(text: str) -> Kind | None:
    """Small talk that is made of set phrases, or of nothing but smileys and punctuation."""
    rest = _SMILEYS.sub(" ", text)
    words = [_unstretched(word) for word in keyword(rest).split()]
    if not words:
        if "🤷" in text or (rest.strip() and not fold(rest).strip("?¿؟ ")):
            return "giving_up"
        return None if fold(rest).strip(".,!?…-~ ") else "remark"
    if " ".join(words) in _ONLY_LIKE_TALK:
        return None
    kinds = set()
    while words:
        lengths = range(min(len(words), _LONGEST_PHRASE), 0, -1)
        length = next((n for n in lengths if " ".join(words[:n]) in _PHRASES), None)
        if length is None:
            return None
        kinds.add(_PHRASES[" ".join(words[:length])])
        words = words[length:]
    return next((kind for kind in _STRONGEST_FIRST if kind in kinds), None)


def may_be_riddle(text: str) -> bool:
    """From a giver, a question may be a clue, and so may a row of faces, like "🙈🙉🙊"."""
    is_rebus = not WORD.search(text) and len(set(_SMILEYS.findall(text))) > 1
    return is_rebus or has_question_mark(text) or small_talk(text) == "question"


def is_politeness(text: str) -> bool:
    """Whether it adds nothing to the command before it, as in "!join please"."""
    return fold(_SMILEYS.sub("", text)).strip(" .,!?…。") in ("", "please", "pls", "thanks")


def is_acknowledgement(text: str) -> bool:
    return keyword(text) in ("ok", "okay", "k", "got it", "ok thanks")


def is_question(text: str) -> bool:
    return has_question_mark(text) or opens_as_question(text)


def opens_as_question(text: str) -> bool:
    return bool(_QUESTION_OPENING.match(_after_preamble(text)))


def is_comment(text: str) -> bool:
    """Whether it reads as a sentence about the game. A clue may well read so too."""
    return bool(_COMMENT_OPENING.match(_after_preamble(text))) and not is_title(text)


def is_title(text: str) -> bool:
    """Whether its capitals mark it as a name, like "I Am Legend"."""
    later_words = [word for word in WORD.findall(text)[1:] if len(word) > 1]
    capitals = sum(word[0].isupper() and not word.isupper() for word in later_words)
    return capitals > 0 and 2 * capitals >= len(later_words)


def has_question_mark(text: str) -> bool:
    return fold(_SMILEYS.sub("", text)).rstrip(" !.\"'”’)").endswith(("?", "؟"))


def is_personal_question(text: str) -> bool:
    return is_question(text) and not _PRONOUNS.isdisjoint(keyword(text).split())


def _after_preamble(text: str) -> str:
    return " ".join(itertools.dropwhile(_PREAMBLE.__contains__, keyword(text).split()))


def _unstretched(word: str) -> str:
    """Turn "hmmmm" and "coool" into the words that they stretch, and any laugh into "ha"."""
    if _LAUGHTER.fullmatch(word):
        return "ha"
    forms = (re.sub(r"(.)\1{2,}", repeat, word) for repeat in (r"\1", r"\1\1"))
    return next((form for form in forms if form in _PHRASES), word)
