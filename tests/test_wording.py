"""Every sentence is in wording/, and has the fields that it needs."""

import ast
import re
from pathlib import Path

from cluesome_chat.commands.registry import COMMANDS
from cluesome_chat.wording import help
from cluesome_chat.wording.text import text

CORE = Path(__file__).parents[1] / "cluesome_chat"


def calls_to_text(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "text":
            yield node


def test_only_the_wording_package_makes_sentences():
    elsewhere = [path for path in CORE.rglob("*.py") if path.parent.name != "wording"]
    assert [path.name for path in elsewhere if any(calls_to_text(path))] == []


def test_each_sentence_is_given_its_fields():
    calls = [call for path in CORE.glob("wording/*.py") for call in calls_to_text(path)]
    literal = [call for call in calls if isinstance(call.args[0], ast.Constant)]
    assert literal
    for call in literal:
        template = call.args[0].value
        assert set(re.findall(r"\{(\w+)", template)) == {k.arg for k in call.keywords}, template


def test_each_command_has_its_help():
    assert list(help.ENTRIES) == list(COMMANDS)


def test_a_field_is_never_read_as_a_template():
    spans = text("*{slip}* for {count:point|points}", slip="*{count}*", count=1)
    assert [(span.kind, span.text) for span in spans] == [
        ("key", "*{count}*"),
        ("text", " for 1 point"),
    ]
