"""A table's results page, and keeping it up to date in `publish_dir`."""

import gettext
import os
import re
import threading

import pytest
from attrs import evolve

from cluesome_chat import languages
from cluesome_chat.runtime.config import loading
from cluesome_chat.runtime.config.file import ConfigFile
from cluesome_chat.runtime.export import html, page_names, publisher
from cluesome_chat.runtime.storage import database
from cluesome_chat.runtime.storage.store import Store
from tests.support.script import NAMES
from tests.support.simulation import ROOM, Simulation

TABLE = "net/#room"


def page_of(sim):
    return "".join(html.page(sim.store, TABLE))


def short_game(sim, players=5):
    sim.start(players).play(1)
    sim.say(sim.host, "!end")
    return sim


@pytest.mark.parametrize(
    ("table", "name"),
    [("matrix/#game:host", "#game"), ("irc/#a/b", "#a/b"), ("tuesday", "tuesday"), ("m/!x:h", "")],
)
def test_a_table_is_named_as_its_players_know_it(table, name):
    assert page_names.short_name(table) == name


def test_the_page_opens_on_the_latest_game_that_was_played():
    sim = Simulation().start(5).finish()
    sim.start(5)
    page = page_of(sim)
    assert "<title>Cluesome in #room</title>" in page
    assert len(re.findall("Game of", page)) == 1
    assert re.search(r"<details open><summary>Game of <bdi>2027-01-15 08:0. UTC</bdi></s", page)


def test_the_standings_add_up_the_games():
    sim = Simulation()
    first, second = (sim.start(5).finish().scores for _ in range(2))
    all_time, year, month = page_of(sim).split("<h2>")[1].split("<summary>")[1:]
    assert (year[:5], month[:8]) == ("2027<", "2027-01<")
    assert {name: int(n) for name, n in re.findall(r"(\w+)</bdi><td>(\d+)<td>2<", all_time)} == {
        name: first[name] + second[name] for name in NAMES[:5]
    }


def test_every_player_has_a_colour_of_their_own_which_the_scores_show():
    page = page_of(short_game(Simulation(), 20))
    lines = re.findall(r'<polyline [^>]* stroke="(.*?)".*?<title>(\w+)', page)
    assert len(dict(lines)) == 20
    assert re.findall(r'H26" stroke="(.*?)".*?<bdi>(\w+)', page) == lines[::-1]


def test_a_house_slip_has_no_author():
    assert "The slip came from the deck." in page_of(short_game(Simulation(deal="deck")))


def test_every_word_comes_from_the_catalogue_of_the_games_language(monkeypatch):
    class Dashes(gettext.NullTranslations):
        def gettext(self, message):
            return "-" + "".join(re.findall(r"\{\w+\}", message))

        def ngettext(self, one, many, count):
            return self.gettext(many)

    sim = Simulation().start(5).finish()
    short_game(sim)
    english = languages.catalogue("en")
    monkeypatch.setattr(languages, "catalogue", lambda code: Dashes() if code == "xx" else english)
    games = [
        evolve(m, game=evolve(m.game, settings=evolve(m.game.settings, language="xx")))
        for m in sim.store.newest_first(TABLE)
    ]
    monkeypatch.setattr(sim.store, "newest_first", lambda _: games)
    page = page_of(sim)
    assert '<html lang="xx">' in page
    own_words = re.sub(r"(?s)<(bdi|style)>.*?</\1>|<[^>]*>", " ", page)
    assert set(re.findall("[A-Za-z]+", own_words)) == {"room", *NAMES[:5]}


def test_each_table_has_an_address_of_its_own(tmp_path):
    text = """
        publish_dir = "www"
        publish_url = "https://a.test/games/"
        connections.irc = { adapter = "irc", host = "h", rooms = ["#c", "#c++", "#été"] }
    """
    tables = loading.load(ConfigFile(tmp_path / "config.toml", text)).tables
    assert [table.results_url.removeprefix("https://a.test/games/") for table in tables] == [
        "irc-c.html",
        "irc-c_.html",
        "irc-%C3%A9t%C3%A9.html",
    ]


@pytest.fixture
def sim(tmp_path):
    """With a publisher, whose queue `sim.published()` waits for."""
    umask = os.umask(0o077)
    with database.for_running(tmp_path / "data") as db:
        db.execute("PRAGMA synchronous = OFF")
        sim = Simulation(db=db, rooms=(ROOM, "#other"))
        sim.config = evolve(sim.config, data_dir=tmp_path / "data", publish_dir=tmp_path / "www")
        sim.publisher = publisher.Publisher(sim.config)
        sim.crash()
        sim.store = Store(db, sim.publisher.rewrite)
        sim.boot()

        def published():
            sim.publisher._thread.submit(lambda: None).result()
            return {path.name: path.read_text() for path in tmp_path.glob("www/*")}

        sim.published = published
        yield sim
        sim.publisher.close()
        sim.close()
    os.umask(umask)


def test_the_page_is_written_after_a_game_and_an_appeal_for_a_web_server_to_read(sim, tmp_path):
    sim.start(5).play(1)
    assert sim.published() == {}
    sim.finish()
    assert sim.published() == {"net-room.html": page_of(sim)}
    sim.say(sim.who(sim.game.slips[sim.game.clues[-1].slip].author), "!foul")
    assert "Foul" in sim.published()["net-room.html"]
    assert [path.stat().st_mode & 0o777 for path in sorted(tmp_path.glob("www*"))] == [0o755]
    assert (tmp_path / "www/net-room.html").stat().st_mode & 0o777 == 0o644


@pytest.mark.parametrize("still_configured", [True, False])
def test_a_forgotten_name_leaves_the_page(sim, still_configured):
    assert "Eve" in short_game(sim).published()["net-room.html"]
    if not still_configured:
        sim.publisher.configure(evolve(sim.config, tables=sim.config.tables[1:]))
        sim.published()
    sim.whisper("Eve", "!forget confirm")
    assert "Eve" not in sim.published()["net-room.html"]


def test_a_reload_writes_a_page_that_is_missing_with_the_latest_games(sim, tmp_path, monkeypatch):
    monkeypatch.setattr(publisher, "MOST_GAMES", 1)
    short_game(short_game(sim), 6).published()
    (tmp_path / "www/net-room.html").unlink()
    sim.publisher.configure(sim.config)
    assert sim.published()["net-room.html"].count("<polyline") == 6


def test_a_write_that_hangs_and_then_fails_holds_up_no_play_and_keeps_the_old_page(
    sim, monkeypatch, caplog
):
    def full_disk(_):
        assert played_on.wait(30)
        raise OSError(28, "No space left on device")

    old, played_on = short_game(sim).published(), threading.Event()
    monkeypatch.setattr(os, "fsync", full_disk)
    short_game(short_game(sim))
    played_on.set()
    assert sim.published() == old
    assert "No space left" in caplog.text
