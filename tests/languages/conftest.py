import shutil

import pytest

from cluesome_chat import languages
from cluesome_chat.game.settings import ALLOWED
from cluesome_chat.reading.vocabulary import vocabulary
from scripts import catalogues
from tests.languages import made_up

CACHED = (languages.available, languages.catalogue, languages.deck, languages.words, vocabulary)


@pytest.fixture(scope="session")
def english():
    return catalogues.sentences()


@pytest.fixture
def add_language(english, tmp_path, monkeypatch):
    """Adds the made-up language, as if its folder had been there when the process started."""

    def add(translate=made_up.respelled):
        folder = shutil.copytree(languages.FOLDER, tmp_path / "languages")
        made_up.write(folder, english, translate)
        monkeypatch.setattr(languages, "FOLDER", folder)
        forget_languages()
        monkeypatch.setitem(ALLOWED, "language", languages.available())

    yield add
    forget_languages()


def forget_languages():
    for function in CACHED:
        function.cache_clear()
