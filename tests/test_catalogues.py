"""Each language's catalogue matches the source, and the script finds each way that it may not."""

import gettext

import pytest
from babel.messages import Catalog

from cluesome_chat import languages
from scripts import catalogues

POINTS = ("{name} has a point.", "{name} has {count} points.")
JOIN = "Send *!join* [in private](contact), {name}!"
GERMAN = {
    POINTS: ("{name} hat einen Punkt.", "{name} hat {count} Punkte."),
    JOIN: "{name}, schick mir [privat](contact) *!join*!",
}


@pytest.fixture(scope="module")
def english():
    return catalogues.sentences()


def catalogue_of(entries):
    catalogue = Catalog("de")
    for sentence, translation in entries.items():
        catalogue.add(sentence, translation)
    return catalogue


@pytest.mark.parametrize("language", sorted(set(languages.available()) - {"en"}))
def test_a_language_has_every_sentence_compiled(language, english):
    folder = languages.FOLDER / language
    catalogue = catalogues.read(folder)
    assert list(catalogues.faults(catalogue, english)) == []
    assert (folder / "messages.mo").read_bytes() == catalogues.compiled(catalogue)


def test_sentences_come_from_the_core_and_both_adapters(english):
    files = " ".join(file for sentence in english for file, _ in sentence.locations)
    assert all(folder in files for folder in ("/wording/", "/irc/", "/matrix/"))


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({}, None),
        ({JOIN: ""}, "not translated"),
        ({POINTS: ("{name} hat einen Punkt.", "")}, "not translated"),
        ({"Gone.": "Weg."}, "no longer in the source"),
        ({JOIN: "{Name}, [privat](contact) !join"}, "differs from the English in {Name} {name}"),
        ({JOIN: "{name}, [privat](contact) !mit"}, "differs from the English in !join !mit"),
        ({JOIN: "{name}, privat !join"}, "differs from the English in ](contact)"),
        ({JOIN: "{name}, [privat](contact) *!join"}, "has an unpaired *"),
        ({POINTS: ("{name}: Punkt", "{name}: Punkte")}, "differs from the English in {count}"),
    ],
)
def test_each_fault_is_found(change, fault):
    found = catalogues.faults(catalogue_of(GERMAN | change), catalogue_of(GERMAN))
    assert [line.partition(": ")[0] for line in found] == ([fault] if fault else [])


def test_an_update_keeps_translations_and_holds_back_a_reworded_one(tmp_path):
    folder = tmp_path / "de"
    folder.mkdir()
    catalogues.update(folder, catalogue_of({"Game over.": "", "It is your turn.": ""}))
    source = folder / "messages.po"
    translated = source.read_text().replace('over."\nmsgstr ""', 'over."\nmsgstr "Spielende."')
    source.write_text(translated.replace('turn."\nmsgstr ""', 'turn."\nmsgstr "Du bist dran."'))

    reworded = catalogue_of({"Game over.": "", "It is not your turn.": ""})
    catalogues.update(folder, reworded)

    with (folder / "messages.mo").open("rb") as file:
        loaded = gettext.GNUTranslations(file)
    assert loaded.gettext("Game over.") == "Spielende."
    assert loaded.gettext("It is not your turn.") == "It is not your turn."
    assert list(catalogues.faults(catalogues.read(folder), reworded)) == [
        "marked as fuzzy: 'It is not your turn.'"
    ]
