"""The whole bot at tables that speak German, Spanish and French."""

import pytest
from attrs import evolve

from cluesome_chat import languages
from cluesome_chat.game.settings import Settings
from tests.languages import made_up
from tests.languages.phrases import PHRASES
from tests.support.script import NAMES
from tests.support.simulation import ROOM, Simulation

OTHER_ROOM = "#other"


@pytest.mark.parametrize("language", PHRASES)
def test_a_turn_in_the_languages_own_words(language):
    sim, words = Simulation(language=language), PHRASES[language]
    sim.say("Ada", "!join")
    for name in NAMES[1:7]:
        sim.say(name, words.join)
    for name in NAMES[:7]:
        sim.whisper(name, words.hello)
        sim.whisper(name, words.slips)
    assert [slip.text for slip in sim.game.slips] == 7 * words.each_slip
    sim.say("Ada", "!start")
    sim.whisper(sim.giver, words.pick)
    assert sim.game.slips[sim.game.turn.slip].number == 2
    sim.say(sim.giver, words.clue)
    giver, author, slip = sim.giver, sim.author, sim.slip
    sure, close, wavering, *stumped = sim.guessers
    sim.whisper(sure, f"{slip} {words.bet}")
    sim.whisper(sure, words.thanks)
    sim.whisper(close, f"{slip}s")
    for typed in ("zeppelin", words.bet, words.no_bet):
        sim.whisper(wavering, typed)
    for name in stumped:
        sim.whisper(name, words.pass_)
    sim.wait(3)
    assert words.success in sim.whisper(author, words.yes)
    assert sim.scores == {sure: 2, close: 1, author: 1, giver: -1}
    assert [answer.text for answer in sim.game.clues[0].answers if not answer.right] == ["zeppelin"]


@pytest.mark.parametrize("language", PHRASES)
def test_the_honor_deal_in_the_languages_own_words(language):
    sim, words = Simulation(language=language, deal="honor").sit(NAMES[:5]), PHRASES[language]
    sim.say("Ada", "!start")
    for name in NAMES[:5]:
        sim.say(name, words.ready)
    author = next(name for name in NAMES if name != sim.giver)
    sim.whisper(sim.giver, words.pick.replace("2", f"{author} tuba"))
    assert (sim.author, sim.slip) == (author, "tuba")


@pytest.mark.parametrize("language", PHRASES)
def test_the_english_keywords_work_too(language):
    sim = Simulation(language=language).start(5)
    sim.say("Fay", "join")
    sim.whisper(sim.giver, "pick 2")
    sim.say(sim.giver, "A hint. Stop.")
    solver, *others = sim.guessers
    sim.whisper(solver, f"{sim.slip} bet")
    for name in others:
        sim.whisper(name, "pass")
    sim.wait(3)
    assert "Fay" in [solver, *others]
    assert sim.scores[solver] == 3


def test_set_language_changes_the_words_the_keywords_and_the_deck():
    sim = Simulation(deal="deck")
    sim.say("Ada", "!join")
    assert sim.say("Bo", "dabei") == ""
    assert "de, en, es or fr" in sim.say("Ada", "!set language Deutsch")
    assert "steht jetzt auf de" in sim.say("Ada", "!set language DE")
    for name in NAMES[1:4]:
        sim.say(name, "dabei")
    sim.say("Ada", "!start")
    assert {slip.text for slip in sim.game.slips} < set(languages.deck("de"))
    assert "Nach dem Start" in sim.say("Ada", "!set language fr")
    sim.crash()
    assert "Ich bin wieder da" in sim.boot()
    sim.finish().wait(600)
    assert "Ein neues Spiel" in sim.say("Ada", "!again")


def two_tables(first, second, **options):
    sim = Simulation(rooms=(ROOM, OTHER_ROOM), **options)
    tables = zip(sim.config.tables, (first, second), strict=True)
    sim.config = evolve(sim.config, tables=tuple(evolve(t, settings=s) for t, s in tables))
    sim.crash()
    sim.boot()
    return sim


def test_tables_in_different_languages_share_one_process():
    sim = two_tables(Settings(language="de"), Settings(language="es"))
    sim.change("Bo", rooms=frozenset([OTHER_ROOM]))
    assert "hat ein Spiel eröffnet" in sim.say("Ada", "!join")
    assert "ha abierto una partida" in sim.say("Bo", "!join", OTHER_ROOM)
    assert "Ich habe 1 von 4" in sim.whisper("Ada", "hola")
    assert "No lo he tomado como tarjeta" in sim.whisper("Bo", "hola")
    link = sim.adapter("Ada").link
    assert link.translate("[blocked]", person="Ada") == "[gesperrt]"
    assert link.translate("[blocked]", room=OTHER_ROOM) == "[bloqueado]"


def test_messages_that_wait_together_keep_their_own_languages():
    slow = Settings(language="es", pace="slow")
    sim = two_tables(Settings(language="de"), slow, limit=(5, 0.5))
    sim.change("Ada", rooms=frozenset([ROOM, OTHER_ROOM]))
    sim.say("Ada", "!join", OTHER_ROOM)
    sim.wait(60)
    for _ in range(5):
        sim.adapter("Ada").link.charge()
    sim.whisper("Ada", "!rules")
    sim.say("Ada", "!join")
    sim.whisper("Ada", "!status")
    sim.wait(60)
    assert "Cada persona escribe" in sim.told("Ada")
    assert "In der Lobby: Ada" in sim.told("Ada")


def test_advice_in_a_room_is_punctuated_in_its_language():
    sim = Simulation(language="fr")
    link, person = sim.adapter("Ada").link, sim.person("Ada")
    assert sim.do(lambda: link.advise(person, "bonjour", room=ROOM)) == "Ada\u00a0: bonjour"


def test_a_line_may_open_with_a_spanish_mark():
    sim = Simulation(language="es", reveal="countdown").start(5)
    sim.clue()
    assert sim.wait(30) == "¡Ya!"


@pytest.mark.parametrize(
    "translate",
    [
        lambda english: f"!{english.replace('{', '!{')}",
        lambda english: english.replace("{", "*{").replace("}", "}* %s \\1"),
        lambda english: english.replace("}", ".__class__}"),
        lambda english: english.replace("}", "!r:>99}"),
        lambda english: english + " {secret} {",
        lambda english: "*",
    ],
    ids=["prefix", "stars", "attribute", "format", "unknown field", "no words"],
)
def test_players_text_stays_inert_whatever_a_catalogue_says(add_language, translate):
    add_language(translate)
    typed = "!kick *{slip}* %s [x](contact)"
    sim = Simulation(language=made_up.CODE, prefix="?")
    for name in NAMES[:5]:
        sim.say(name, "?join")
        sim.whisper(name, "?fill")
    sim.say("Ada", "?start")
    sim.whisper(sim.giver, "1")
    sim.say(sim.giver, f"?clue {typed}")
    for name in sim.guessers:
        sim.whisper(name, f"?answer {typed}")
    sim.wait(3)

    assert len(sim.game.clues) == 1
    lines = [line for sent in sim.sent for line in sent.message.lines]
    theirs = {(span.kind, span.text) for line in lines for span in line if "kick" in span.text}
    assert theirs and theirs <= {("quote", typed), ("key", typed)}
    assert not any(line[0].text.startswith(("!", "?")) for line in lines)
    assert not any("class" in sent.text for sent in sim.sent)
