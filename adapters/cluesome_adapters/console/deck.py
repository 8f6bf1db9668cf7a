"""All that the scripted players know: some items, and what each brings to mind."""

import re

# The most telling associations come first.
DECK = {
    "igloo": "inuit dome snow ice blocks arctic cold home house round",
    "lighthouse": "keeper beacon beam ships rocks coast tower lamp sea night",
    "piece of cake": "cinch easy slice simple birthday dessert sweet bakery party idiom",
    "Marie Curie": "radium polonium radioactive nobel chemist scientist polish woman paris physics",
    "tuba": "oompah brass bass valves band instrument low heavy horn music",
    "kazoo": "hum buzz membrane toy cheap plastic instrument party mouth music",
    "watermelon": "rind seeds picnic juicy fruit summer slice green red sweet",
    "Oslo": "norway norwegian fjord capital viking nobel city north cold peace",
    "penguin": "tuxedo waddle antarctic emperor flightless bird ice swim black white",
    "volcano": "lava erupt magma crater ash vesuvius mountain hot smoke island",
    "umbrella": "brolly rain canopy ribs fold wet shelter handle storm open",
    "chess": "checkmate pawn rook bishop knight board king game black white",
    "honey": "bees hive comb nectar sticky golden jar sweet bear tea",
    "Sherlock Holmes": "watson detective baker deduce pipe mystery london violin crime clues",
    "pyramid": "giza pharaoh egypt tomb triangle ancient desert stone blocks king",
    "bicycle": "pedals handlebars spokes saddle chain wheels ride two bell road",
    "Mona Lisa": "louvre leonardo smile portrait painting art famous woman paris italian",
    "cactus": "saguaro prickly spines thorns succulent desert plant dry green hot",
    "submarine": "periscope torpedo sonar underwater dive navy yellow ships sea deep",
    "popcorn": "kernels cinema movie butter microwave snack salt bucket hot white",
    "giraffe": "tallest neck savanna spots africa leaves tall animal zoo long",
    "telescope": "galileo hubble astronomer lens stars planets far sky tube night",
    "rainbow": "spectrum prism colours colors arc seven rain sky gold sun",
    "pizza": "pepperoni mozzarella naples crust cheese tomato oven slice italian round",
    "Mount Everest": "sherpa himalaya nepal summit highest climb peak mountain snow cold",
    "octopus": "tentacles suckers eight ink arms clever sea animal swim deep",
    "cold feet": "jitters wedding nervous doubts toes socks fear idiom chilly bride",
    "compass": "magnetic needle bearing navigate direction north map points lost round",
    "violin": "stradivarius fiddle bow strings chin orchestra instrument wood music four",
    "kangaroo": "joey pouch marsupial australia hop jump boxing tail animal zoo",
    "library": "librarian borrow overdue books shelves quiet read card building study",
    "night owl": "insomniac nocturnal late awake hoot midnight sleep bird night idiom",
}


def stems(text: str) -> set[str]:
    """Rough enough that "keepers" calls up "keeper" and "climbing" calls up "climb"."""
    return {
        word.removesuffix("ing").removesuffix("s")[:6] for word in re.findall(r"\w+", text.lower())
    }
