"""setup.cfg names everything that the source imports, each with its oldest working version."""

import configparser
import re
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
DISTRIBUTIONS = {"Crypto": "pycryptodome", "nio": "matrix-nio"}


def test_every_imported_package_is_declared_with_a_floor():
    setup = configparser.ConfigParser()
    setup.read(ROOT / "setup.cfg")
    required = setup["options"]["install_requires"].strip().splitlines()
    assert [line for line in required if ">=" not in line] == []
    sources = [*ROOT.glob("cluesome_*/**/*.py"), *ROOT.glob("adapters/**/*.py")]
    statement = r"(?m)^ *(?:from (?=\S+ import )|import (?=\S+( as \w+)?$))(\w+)"
    imported = {match[2] for path in sources for match in re.finditer(statement, path.read_text())}
    imported -= {*sys.stdlib_module_names, "cluesome_chat", "cluesome_common", "cluesome_adapters"}
    declared = {re.split(r"[ \[]", line)[0] for line in required}
    assert "irc" in imported
    assert {DISTRIBUTIONS.get(name, name) for name in imported} - declared == set()
