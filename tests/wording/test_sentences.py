"""Every sentence is in wording/, and has the fields that it needs."""

import ast
import re
from pathlib import Path

from cluesome_chat.commands.registry import COMMANDS
from cluesome_chat.game.refusals import Reason
from cluesome_chat.wording import help
from cluesome_chat.wording.text import plural, render
from tests.support.simulation import words

CORE = Path(__file__).parents[2] / "cluesome_chat"
MAKERS = ("text", "plural", "counted")


def calls_to_text(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in MAKERS:
            yield node


def test_only_the_wording_package_makes_sentences():
    elsewhere = [path for path in CORE.rglob("*.py") if path.parent.name != "wording"]
    assert [path.name for path in elsewhere if any(calls_to_text(path))] == []


def test_each_sentence_is_given_its_fields():
    """{count} comes with a plural, and {names} is filled in as a message is sent."""
    calls = [call for path in CORE.glob("wording/*.py") for call in calls_to_text(path)]
    literal = [call for call in calls if isinstance(call.args[0], ast.Constant)]
    assert literal
    for call in literal:
        template = call.args[1 if call.func.id == "plural" else 0].value
        optional = {"names"} if call.func.id == "text" else {"names", "count"}
        wanted, given = set(re.findall(r"\{(\w+)", template)), {k.arg for k in call.keywords}
        assert wanted - optional == given - optional, template


def test_every_refusal_has_its_sentence():
    assert all(words(reason) for reason in Reason)


def test_each_command_has_its_help():
    assert list(help.ENTRIES) == list(COMMANDS)


def test_a_field_is_never_read_as_a_template():
    line = plural("*{slip}* for {count} point", "*{slip}* for {count} points", 1, slip="*{count}*")
    spans = render(line, "en")
    assert [(span.kind, span.text) for span in spans] == [
        ("key", "*{count}*"),
        ("text", " for 1 point"),
    ]
