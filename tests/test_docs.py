"""The docs say what the code does."""

import re
from pathlib import Path

from cluesome_chat.runtime.config import loading
from cluesome_chat.runtime.config.file import ConfigFile
from cluesome_chat.wording.help import ENTRIES
from cluesome_chat.wording.text import plain
from tests.runtime.test_config import EXAMPLE, filled_in_example

ROOT = Path(__file__).parents[1]


def rows(page, heading):
    section = (
        (ROOT / "docs" / page).read_text().partition(f"## {heading}\n")[2].partition("\n## ")[0]
    )
    return [line[2:-2].split(" | ") for line in section.splitlines() if line.startswith("| ")][2:]


def test_the_command_tables():
    documented = [*rows("playing.md", "Commands"), *rows("hosting.md", "Commands")]
    helps = [plain(entry, "en").partition(" Example:")[0] for entry in ENTRIES.values()]
    assert sorted(f"Use {usage.strip('`')} to {does}." for usage, does in documented) == sorted(
        helps
    )


def test_each_ruling_has_a_test_named_for_it():
    rulings = re.findall(r"(?m)^- \*\*(.*?)\.\*\*", (ROOT / "docs/rules.md").read_text())
    names = ["test_" + ruling.lower().replace("'", "").replace(" ", "_") for ruling in rulings]
    folders = [ROOT / "tests" / name for name in ("commands", "meaning", "moderator")]
    tests = "".join(path.read_text() for folder in folders for path in folder.glob("test_*.py"))
    assert names
    assert [name for name in names if f"def {name}(" not in tests] == []


def test_the_config_reference_and_example_have_every_key(tmp_path, monkeypatch):
    known = {}

    def note_keys(options):
        keys = {re.sub("(?<!ca)_(env|file)$", "", key) for key in options._known}
        known[".".join(options._place)] = keys

    monkeypatch.setattr(loading.TableOptions, "reject_unknown_keys", note_keys)
    loading.load(ConfigFile(tmp_path / "config.toml", filled_in_example(tmp_path, monkeypatch)))

    def documented(*headings):
        return {row[0].strip("`") for heading in headings for row in rows("config.md", heading)}

    assert known[""] - {"game", "connections", "tables"} == documented("Top level")
    assert known["game"] == documented("Game")
    assert known["connections.irc"] == documented("Every connection", "IRC")
    assert known["connections.matrix"] == documented("Every connection", "Matrix")
    assert known["tables.tuesday"] == documented("Linked rooms")
    for key in set.union(*known.values()):
        assert re.search(rf"(?m)^(# )?{key}(_env|_file)? = |^\[{key}\b", EXAMPLE.read_text()), key


def test_the_documented_defaults(tmp_path):
    least = """
        connections.irc = { adapter = "irc", host = "h", rooms = "#r" }
        [connections.matrix]
        adapter = "matrix"
        homeserver = "h"
        user = "@u:h"
        password = "p"
        rooms = "#r:h"
    """
    source = ConfigFile(tmp_path / "config.toml", least)
    loading.load(source)
    in_force = {
        place[-1]: repr(value).replace("'", '"').lower() for place, value in source.in_force.items()
    }
    for heading in ("Top level", "Game", "IRC", "Matrix"):
        for key, default, _ in rows("config.md", heading):
            if default.startswith("`"):
                assert in_force[key.strip("`")] == default.strip("`").lower()


def test_links_lead_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / path if path else page
            assert target.exists(), (page.name, path)
            if anchor:
                headings = re.findall("(?m)^#+ (.*)", target.read_text().lower())
                assert anchor in [heading.replace(" ", "-") for heading in headings], (page, anchor)
