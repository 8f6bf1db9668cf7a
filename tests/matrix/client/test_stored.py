"""What released versions stored must always open, with its keys. These were made for the test."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from cluesome_adapters.matrix.adapter import MatrixAdapter
from cluesome_adapters.matrix.client.store import FILE, FORMAT, Store, peek
from cluesome_adapters.matrix.crypto.encryption import Encryption
from cluesome_chat.adapter import Fatal
from tests.support.link import RecordingLink, build
from tests.support.processes import free_port

STORED = Path(__file__).parents[1] / "stored"
PAGE = 4096


def restore(name, folder):
    folder.mkdir(exist_ok=True)
    with closing(sqlite3.connect(folder / FILE)) as db:
        db.executescript((STORED / f"{name}.sql").read_text())
        db.execute("PRAGMA journal_mode = WAL")


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_stored_device_keeps_its_login_identity_and_room_keys(tmp_path, version):
    restore(version, tmp_path)
    with closing(store := Store()):
        store.open(tmp_path)
        keys = Encryption(None, store, "@bot:localhost", "DEVICE")
        assert keys.fingerprint == "XOnNsY/tMuHd9dybVd4VhzkQncJWymceRUsdI9M2Hkk"
        assert (store.get("login", "token"), store.get("sync", "since")) == ("test-only", "s42")
        assert store.all("direct") == {"@ada:localhost": "!direct"}
        waiting = store.get("locked", "$1")["event"]
        assert keys.decryption.decrypt("!room", waiting)["content"] == {"body": "still readable"}
        assert keys.decryption.decrypt("!room", waiting | {"sender": "@eve:localhost"}) is None


def test_a_stored_olm_session_carries_on(tmp_path):
    restore("1-session", tmp_path)
    later = json.loads((STORED / "1-session.json").read_text())
    with closing(store := Store()):
        store.open(tmp_path)
        decryption = Encryption(None, store, "@bot:localhost", "DEVICE").decryption
        decryption.receive(later["to_device"])
        assert decryption.decrypt("!room", later["event"])["content"] == {"body": "carried on"}


def wipe_page(content, number):
    return content[: number * PAGE] + bytes(PAGE) + content[(number + 1) * PAGE :]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda content: content[:63] + b"\x63" + content[64:], "newer"),
        (lambda content: b"rubbish" * 99, "damaged"),
        (lambda content: b"", "damaged: it is empty"),
        (lambda content: content[:63] + b"\0" + content[64:], "none of the bot's data"),
        (lambda content: content[: 2 * PAGE], "damaged"),
        (lambda content: wipe_page(content, 1), "damaged"),
        (lambda content: wipe_page(content, 2), "damaged"),
        (lambda content: content.replace(b'"s42"', b'"s42\xff'), "damaged"),
        (lambda content: content.replace(b"syncsince", b"syncsinca", 1), "damaged"),
        (lambda content: content.replace(b"value TEXT", b"valve TEXT"), "damaged"),
    ],
    ids=[
        "newer", "no database", "emptied", "no version", "cut short", "table page", "index page",
        "a value", "a key", "a column",
    ],
)  # fmt: skip
async def test_a_newer_or_damaged_file_is_refused_untouched(tmp_path, change, cause):
    restore(1, tmp_path)
    content = change((tmp_path / FILE).read_bytes())
    (tmp_path / FILE).write_bytes(content)
    table = {"user": "@bot:localhost", "password": "p", "rooms": ["!room"]}
    adapter = build(MatrixAdapter, table | {"homeserver": f"127.0.0.1:{free_port()}"}, tmp_path)
    with pytest.raises(Fatal, match=cause):
        await adapter.run(RecordingLink(tmp_path))
    (finding,) = await adapter.check(tmp_path)
    assert not finding.ok and cause in finding.text
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == {FILE: content}


def test_a_file_that_cannot_be_looked_at_is_not_taken_for_a_first_start(tmp_path):
    (tmp_path / FILE).symlink_to(FILE)  # Unlike a permission, a loop stops root too.
    with pytest.raises(OSError, match=f"cannot open .*{FILE}"):
        Store().open(tmp_path)
    with pytest.raises(OSError, match="cannot open"):
        peek(tmp_path, "login")


def test_damage_that_comes_while_the_file_is_open_stops_all_writing(tmp_path):
    restore(1, tmp_path)
    store = Store()
    store.open(tmp_path)
    content = (tmp_path / FILE).read_bytes()
    for number in range(1, len(content) // PAGE):
        content = wipe_page(content, number)
    (tmp_path / FILE).write_bytes(content)
    store.put("sync", "since", "s43")
    for use in store.commit, lambda: store.get("login", "token"), store.close:
        with pytest.raises(Fatal, match="damaged"):
            use()
    assert (tmp_path / FILE).read_bytes() == content


@pytest.mark.parametrize(
    "damage",
    [
        """SET value = '"AAAA"' WHERE key = 'account'""",
        """SET value = replace(value, '"pickle": "', '"pickle": "AAAA') WHERE kind = 'olm'""",
    ],
)
def test_keys_that_do_not_open_count_as_damage(tmp_path, damage):
    restore("1-session", tmp_path)
    with closing(sqlite3.connect(tmp_path / FILE)) as db, db:
        db.execute(f"UPDATE records {damage}")
    content = (tmp_path / FILE).read_bytes()
    later = json.loads((STORED / "1-session.json").read_text())
    with pytest.raises(Fatal, match="keys cannot be read"), closing(store := Store()):
        store.open(tmp_path)
        store.put("sync", "since", "s43")
        Encryption(None, store, "@bot:localhost", "DEVICE").decryption.receive(later["to_device"])
    assert (tmp_path / FILE).read_bytes() == content
