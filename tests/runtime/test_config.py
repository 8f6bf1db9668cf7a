"""Config files as people really save them."""

import json
import re
import tomllib
from pathlib import Path
from unittest.mock import Mock

import pytest
from attrs import evolve
from hypothesis import given, strategies

from cluesome_chat.cli import main
from cluesome_chat.game.settings import Settings
from cluesome_chat.runtime.config import loading, syntax
from cluesome_chat.runtime.config.file import MOST_BYTES, ConfigError, ConfigFile
from tests.support.irc import make_certificate

EXAMPLE = Path(__file__).parents[2] / "config.example.toml"
CLEAN = """\
[game]
half = "too_easy"
answer_seconds = 45

[connections.irc]
adapter = "irc"
host = "irc.test"
tls = false
rooms = ["#game"]

[connections.matrix]
adapter = "matrix"
homeserver = "https://matrix.test"
user = "@bot:matrix.test"
password = "hunter2"
rooms = ["#game:matrix.test"]
"""
# Shallow enough for the parser, and too deep for `repr`.
DEEP_TABLE = ("{" + "a." * 15 + "a=") * 100 + "1" + "}" * 100


@pytest.fixture
def load(tmp_path):
    def load(content):
        path = tmp_path / "config.toml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return loading.load(ConfigFile.read(path))

    return load


def meaning(loaded):
    settings = [vars(connection.adapter)["_settings"] for connection in loaded.connections.values()]
    return loaded.tables, settings


def filled_in_example(folder, monkeypatch):
    (folder / "slips.txt").write_text("".join(f"slip {number}\n" for number in range(40)))
    (folder / "decks").mkdir(exist_ok=True)
    (folder / "matrix-password").write_text("hunter2\n")
    make_certificate(folder, "authority")
    both = (folder / f"authority.{part}" for part in ("pem", "key"))
    (folder / "bot.pem").write_text("".join(path.read_text() for path in both))
    monkeypatch.setenv("IRC_PASSWORD", "hunter2")
    text = re.sub(r"(?m)^# (?!access_token)(\w+ = )", r"\1", EXAMPLE.read_text())
    return text.replace("example.org", "test").replace("YOU", "us").replace("CHANGE-ME", "hunter2")


def test_the_example_loads_once_filled_in(load, tmp_path, monkeypatch):
    loaded = load(filled_in_example(tmp_path, monkeypatch))
    (table,) = loaded.tables
    assert (table.name, len(table.rooms), table.settings.half) == ("tuesday", 2, "success")
    assert loaded.data_dir == tmp_path / "data"


def test_a_table_overrides_only_the_game_settings_that_it_names(load):
    usual = 'judge_seconds = 0\nmatch = "Loose"\nlanguage = "DE"\nhalf'
    own = 'rooms = "irc/#game"\ngame = { pace = "slow", slow_seconds = 3600, language = "fr" }'
    slow, live = load(f"{CLEAN.replace('half', usual)}[tables.daily]\n{own}").tables
    assert live.settings == Settings(
        answer_seconds=45, judge_seconds=0, match="loose", language="de"
    )
    assert slow.settings == evolve(live.settings, pace="slow", slow_seconds=3600, language="fr")


@pytest.mark.parametrize(
    "variant",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.encode("utf-16-be"),
        CLEAN.encode("utf-16-le"),
        f"\ufeff{CLEAN}".encode("utf-16-be"),
        f"\ufeff{CLEAN}".encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\r\n"),
        CLEAN.replace("false", "FALSE # it's plain"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("false", "False"),
        CLEAN.replace("false", '"false"'),
        CLEAN.replace("false", '"No"'),
        CLEAN.replace("45", '"45"'),
        CLEAN.replace("too_easy", "Too Easy").replace('"irc"', '"IRC"'),
        CLEAN.replace("[game]", "[Game]").replace("host", "HOST"),
        CLEAN.replace("answer_seconds", "answer-seconds"),
        CLEAN.replace('["#game"]', '"#game"'),
        CLEAN.replace("https://matrix.test", "matrix.test/"),
        CLEAN.replace('password = "hunter2"', 'password_file = "secret"'),
        CLEAN.replace('password = "hunter2"', 'password_env = "SECRET"'),
    ],
    ids=range(20),
)
def test_variants_mean_the_same(load, variant, tmp_path, monkeypatch):
    (tmp_path / "secret").write_bytes("hunter2\r\n".encode("utf-8-sig"))
    monkeypatch.setenv("SECRET", "hunter2")
    assert meaning(load(variant)) == meaning(load(CLEAN))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"hunter2"', "“hunter2”", ":15: .*Invalid value.*Line 15 has curly quotes"),
        ('"hunter2"', "hunter2 # “it”", r":15: is not valid TOML: Invalid value \(.*\)\.$"),
        ('"hunter2"', "'hunter2", ":16: is not valid TOML: .*end of document"),
        ('"hunter2"', '"""hunter2', "is not valid TOML: Unterminated"),
        (
            'password = "hunter2"',
            'password = "p"\nca_file = "config.toml"',
            ":16: .*ca_file: .*PEM",
        ),
        ("irc.test", "irc\u00a0test", ":7: connections.irc.host: holds a no-break space"),
        ('["#game"]', "[#game]", ":11: .*On line 9, an unquoted #"),
        ('["#game:matrix.test"]', "[#game]", ":16: .*On line 16, an unquoted #"),
        ('["#game"]', "#game", ":9: .*On line 9, an unquoted #"),
        ('["#game"]', '[ # ours\n"#game"]\nx', r":11: is not valid TOML: Expected '=' [^.]*\.$"),
        ("45", "45\nhalf = 1\nhost: x", r":4: .*Cannot overwrite a value \(.*\)\.$"),
        ("45", '"""\nhost: x\n""" 1', r":5: is not valid TOML: Expected newline [^.]*\.$"),
        ("[game]", 'data_dir = "~nobody-here/x"\n[game]', ":1: data_dir: ~nobody-here is no user"),
        ("[game]", 'data_dir = "~\\u0000"\n[game]', ":1: data_dir: .*invisible"),
        ("[game]", f'data_dir = "{"x" * 300}"\n[game]', ":1: data_dir: .*name too long"),
        ('password = "hunter2"', 'password_file = "~nobody-here"', ":15: .* is no user's home"),
        ('password = "hunter2"', f'password_file = "{"x" * 300}"', ":15: .*name too long"),
        ("45", "9" * 5000, ":3: has a number or a word of more than 1,000"),
        ('"hunter2"', "0x" + "f" * 5000, ":15: has a number or a word of more than 1,000"),
        ("45", "9" * 999, r":3: game.answer_seconds: is 9+\.\.\.9+\. Give"),
        ("45", "[" * 5000 + "]" * 5000, "nested too deeply"),
        ("45", "{a=" * 5000 + "1" + "}" * 5000, "nested too deeply"),
        ("45", DEEP_TABLE, ":3: game.answer_seconds: is a table"),
        ("false", DEEP_TABLE, ":8: connections.irc.tls: is a table"),
        ('"hunter2"', DEEP_TABLE, ":15: connections.matrix.password: must be text"),
        ("half", "a . " * 2000 + "a", ":2: has a key of more than 20 dotted parts"),
        ("45", "45" + "\n" * 40_000 + "haf = 1", ":40003: game.haf: is not a known key"),
        ("45", "45" + "\n" * MOST_BYTES, "larger than 256 KiB"),
        ('["#game"]', '"#one, #two"', '"#one, #two" is no channel'),
        (CLEAN, " \n", "is empty"),
        ('password = "hunter2"', 'password_env = "UNSET_NAME"', "variable UNSET_NAME is not set"),
        ('password = "hunter2"', 'password_env = "hunter2"', "variable that it names is not set"),
        ('password = "hunter2"', 'password_file = "gone"', "there is no file"),
        ("hunter2", "CHANGE-ME", "still the example value"),
        ("irc.test", "irc.example.org", "still the example value"),
        ("irc.test", "irc.test:6667", "A port goes in the port key"),
        ("false", '"maybe"', ":8: connections.irc.tls: is 'maybe'. Give true or false."),
        ("45", "0", ":3: game.answer_seconds: is 0. Give a whole number from 1 to 600."),
        ("45", "true", "Give a whole number"),
        ("45", "4.5", "Give a whole number"),
        ("45", '45\nlanguage = "tlh"', ':4: game.language: "tlh" is not one of: .*en'),
        ("45", "45\njudge_seconds = 301", ":4: game.judge_seconds: .* from 0 to 300."),
        ("45", '45\nslow_seconds = "2d"', ":4: game.slow_seconds: .* from 10 to 604800."),
        ("45", '45\nmatch = "lose"', ":4: game.match: .*Did you mean loose?"),
        (
            "45",
            '45\npace = "slow"\ndeal = "honor"\n[tables.t]\nrooms = "irc/#game"',
            ':5: game.deal: "honor" needs the players there together',
        ),
        (
            "45",
            '45\nreveal = "countdown"\n[tables.t]\nrooms = "irc/#game"\ngame.pace = "slow"',
            'tables.t.game.reveal: "countdown" needs the players there together',
        ),
        ("45", '45\ndecks = "gone"', ":4: game.decks: cannot list .*gone: No such file"),
        ("[game]", 'publish_dir = "."\n[game]', ":1: publish_dir: holds data_dir"),
        ("[game]", 'publish_dir = "config.toml"\n[game]', ":1: publish_dir: .* is a file"),
        ("[game]", 'publish_url = "https://a.test"\n[game]', ":1: publish_url: needs publish_dir"),
        ("[game]", 'publish_dir = "w"\npublish_url = "a.test"\n[game]', ":2: .*with https://"),
        ("half", "haf", ":2: game.haf: is not a known key here. Did you mean half?"),
        ("too_easy", "sucess", "Did you mean success?"),
        ('"matrix"', '"matix"', "Did you mean matrix?"),
        ("[connections.irc]", "[connections]", r"Put \[connections.NAME] above it"),
        ("tls = false", 'tls = false\npassword = "hunter2"', "allow_plaintext = true"),
        ("https:", "http:", "allow_plaintext = true"),
        ("[game]", 'tables.t.rooms = ["irc/#gaem"]\n[game]', '"irc/#gaem" is in no connection'),
        (
            "[game]",
            'tables.a.rooms = "irc/#game"\ntables.b.rooms = "irc/#Game"\n[game]',
            ':2: tables.b.rooms: "irc/#game" is in table a too',
        ),
        (
            "[game]",
            'tables.t.rooms = ["irc/#game", "matrix/#game:matrix.test"]\n[game]\ndeal = "honor"',
            'tables.t.game.deal: "honor" cannot work across linked rooms',
        ),
    ],
    ids=lambda text: text[:30],
)
def test_a_fault_is_named_once_and_no_secret_is(load, old, new, message):
    with pytest.raises(ConfigError) as error:
        load(CLEAN.replace(old, new))
    assert re.search(message, str(error.value)), error.value
    assert "\n" not in str(error.value)
    assert "hunter2" not in str(error.value)


@pytest.mark.parametrize("quotes", ['"""', "'''"])
def test_text_inside_a_string_is_neither_changed_nor_taken_for_a_key(load, quotes):
    note = f"note = {quotes}\nx = TRUE\ntsl = 1\n{quotes}\n"
    assert syntax.parse(f"a = TRUE\n{note}b = {{ c = False }}") == {
        "a": True,
        "note": "x = TRUE\ntsl = 1\n",
        "b": {"c": False},
    }
    with pytest.raises(ConfigError, match=r":12: connections\.irc\.tsl"):
        load(CLEAN.replace("tls", f"{note}tsl"))


PIECES = ['"', "'", '"""', "'''", "\\", "\n", "#", "x = TRUE", "=False", " "]


@given(strategies.lists(strategies.sampled_from(PIECES)).map("".join))
def test_a_valid_file_is_never_changed(inside):
    written = [json.dumps(inside), *(quote + inside + quote for quote in PIECES[:4])]
    for text in (f"a = {value} # it's\nb = '=TRUE'" for value in written):
        try:
            meant = tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            continue
        assert syntax.parse(text) == meant


def test_the_lines_of_many_problems_are_found_in_one_pass(load, monkeypatch):
    passes = Mock(wraps=syntax.key_lines)
    monkeypatch.setattr(syntax, "key_lines", passes)
    with pytest.raises(ConfigError) as error:
        load(CLEAN + "".join(f"rooms{number} = TRUE\n" for number in range(2000)))
    problems = str(error.value).splitlines()
    assert (len(problems), passes.call_count) == (2000, 1)
    assert ":2016: connections.matrix.rooms1999: is not a known key" in problems[-1]
    assert str(error.value).count("Did you mean") == 20


@pytest.mark.parametrize(
    "content", ["a = 1\nb = 'é'".encode("latin-1"), "a = 'Ċ'\nb".encode("utf-16")[:-1]]
)
def test_text_that_cannot_be_decoded_is_named_by_its_line(load, content):
    with pytest.raises(ConfigError, match=":2: is not UTF-8"):
        load(content)


@pytest.mark.parametrize("where", ["127.0.0.1", 'irc.test"\nallow_plaintext = "true'])
def test_plaintext_credentials_need_this_machine_or_an_opt_in(load, where):
    loaded = load(CLEAN.replace("irc.test", where).replace("false", 'false\npassword = "x"'))
    assert meaning(loaded)[1][0].tls is False


def test_check_reports_every_problem_in_one_run(tmp_path, capsys):
    path = tmp_path / "bot.toml"
    path.write_text(CLEAN.replace("45", "-1").replace("tls", "tsl").replace("user =", "#"))
    assert main(["check", "-c", str(path)]) == 2
    verdict, problems = capsys.readouterr()
    assert verdict == f"{path} cannot be used yet.\n"
    assert [problem.split(": ")[:2] for problem in problems.splitlines()] == [
        [f"{path}:3", "game.answer_seconds"],
        [f"{path}:8", "connections.irc.tsl"],
        [f"{path}:11", "connections.matrix.user"],
    ]


def test_check_prints_the_settings_in_force_without_secrets(tmp_path, monkeypatch, capsys):
    (tmp_path / "config.toml").write_text(filled_in_example(tmp_path, monkeypatch))
    monkeypatch.chdir(tmp_path)
    assert main(["check"]) == 0
    printed = capsys.readouterr().out
    assert printed.startswith("config.toml is fine.\n")
    assert 'connections.irc.sasl_password = "(hidden)"' in printed
    assert "game.answer_seconds = 30" in printed
    assert "hunter2" not in printed
