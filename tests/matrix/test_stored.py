"""What released versions stored must always open, with its keys. These were made for the test."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from cluesome_adapters.matrix.encryption import Encryption
from cluesome_adapters.matrix.store import FILE, FORMAT, Store


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_stored_device_keeps_its_login_identity_and_room_keys(tmp_path, version):
    with closing(sqlite3.connect(tmp_path / FILE)) as db:
        db.executescript((Path(__file__).parent / f"stored/{version}.sql").read_text())
    with closing(store := Store()):
        store.open(tmp_path)
        keys = Encryption(None, store, "@bot:localhost", "DEVICE")
        assert keys.fingerprint == "XOnNsY/tMuHd9dybVd4VhzkQncJWymceRUsdI9M2Hkk"
        assert (store.get("login", "token"), store.get("sync", "since")) == ("test-only", "s42")
        waiting = store.get("locked", "$1")["event"]
        assert keys.decryption.decrypt("!room", waiting)["content"] == {"body": "still readable"}
