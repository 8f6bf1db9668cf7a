"""Looks for text that is slow to read: python -m benchmarks.fuzz [TRIES] [SEED]

Each reader is tried on long runs and alternations of what it treats specially. A message may cost
50 ms of CPU. A file may cost more, but only in proportion to its length.
"""

import logging
import random
import sys
import time
from collections.abc import Callable, Iterator, Sequence

from benchmarks import fuzz_core, fuzz_files, fuzz_irc, fuzz_matrix

MOST_SECONDS = 0.05
_MOST_GROWTH = 8  # For four times the length. A square would give 16.


def inputs(tokens: Sequence[str], longest: int, chance: random.Random) -> Iterator[str]:
    while True:
        head, tail = ("".join(chance.choices(tokens, k=chance.randint(0, 2))) for _ in range(2))
        runs = ["".join(chance.choices(tokens, k=chance.choice([1, 1, 2, 3]))) for _ in range(2)]
        room = longest - len(head) - len(tail)
        first = chance.choice([room, room, room // 2])
        yield head + (runs[0] * first)[:first] + (runs[1] * room)[: room - first] + tail


def cost(reader: Callable[[str], object], text: str) -> float:
    began = time.process_time()
    reader(text)
    return time.process_time() - began


def slowest(reader: Callable[[str], object], texts: Iterator[str], tries: int) -> tuple[float, str]:
    """A slow try is repeated with one character changed, so that no cache answers it."""
    worst = (0.0, "")
    for _, text in zip(range(tries), texts, strict=False):
        if (seconds := cost(reader, text)) > worst[0]:
            worst = max(worst, (min(seconds, cost(reader, text[:-2] + text[-1:])), text))
    return worst


def main(tries: int = 200, seed: int = 1) -> int:
    logging.disable()
    failures = 0
    for module in (fuzz_core, fuzz_irc, fuzz_matrix, fuzz_files):
        is_file = module is fuzz_files
        for name, (reader, tokens, longest) in module.readers().items():
            texts = inputs(tokens, longest, random.Random(f"{seed} {name}"))
            seconds, text = slowest(reader, texts, max(1, tries // 20) if is_file else tries)
            is_slow = seconds > MOST_SECONDS
            if is_slow and is_file:
                quarter = text[: longest // 8] + text[-longest // 8 :]
                is_slow = seconds > _MOST_GROWTH * cost(reader, quarter)
            failures += is_slow
            example = f"  TOO SLOW: {text[:24]!r} ... {text[-24:]!r}" if is_slow else ""
            print(f"{seconds * 1000:7.1f} ms  {name}{example}", flush=True)
    return failures


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
