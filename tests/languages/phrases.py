"""What the players of a test game type in each language, and a few things that they look for."""

from typing import NamedTuple


class Phrases(NamedTuple):
    join: str
    hello: str
    slips: str
    each_slip: list[str]
    ready: str
    pick: str
    clue: str
    bet: str
    no_bet: str
    thanks: str
    pass_: str
    yes: str
    success: str


PHRASES = {
    "de": Phrases(
        join="Bin dabei!",
        hello="Hallo!",
        slips="Hund, Katze, Haus und Sonne",
        each_slip=["Hund", "Katze", "Haus", "Sonne"],
        ready="fertig",
        pick="ich nehme 2",
        clue="Kennt jedes Kind. Stopp",
        bet="Wette",
        no_bet="keine Wette",
        thanks="danke",
        pass_="passe",
        yes="Ja",
        success="Erfolg",
    ),
    "es": Phrases(
        join="¡Me apunto!",
        hello="¡Hola!",
        slips="perro, gato, casa y sol",
        each_slip=["perro", "gato", "casa", "sol"],
        ready="listo",
        pick="elijo 2",
        clue="Lo conoce cualquiera. ¡Alto!",
        bet="apuesto",
        no_bet="no apuesto",
        thanks="gracias",
        pass_="paso",
        yes="Sí",
        success="Éxito",
    ),
    "fr": Phrases(
        join="Je joue !",
        hello="Bonjour !",
        slips="chien, chat, maison et soleil",
        each_slip=["chien", "chat", "maison", "soleil"],
        ready="c’est fait",
        pick="je choisis 2",
        clue="Tout le monde connaît. Stop !",
        bet="pari",
        no_bet="pas de pari",
        thanks="merci",
        pass_="je passe",
        yes="Oui",
        success="Réussite",
    ),
}
