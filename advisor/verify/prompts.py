"""Prompts whose right answer is known because we made it up."""

import random
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from advisor.support.records import record

# Common words, which are one token each in the tokenizers that we tried. No digit may stand in the filler.
_QUALITIES = "old young quiet busy tall small tired happy careful patient friendly clever"
_PEOPLE = "farmer teacher doctor driver painter writer captain student cook singer neighbor engineer"
_DEEDS = "watched found painted carried moved opened cleaned followed passed noticed left bought"
_THINGS = "boat table horse window basket letter wheel chair lamp box door coat"
_PLACES = "river market bridge garden station forest school harbor hill village road lake"
_TIMES = "today yesterday again early later slowly twice once"
QUESTIONS = (
    "What is the secret code? Answer with the number only.",
    "What is the secret code in the text? Answer with the number only.",
)


@record
class Haystack:
    """Filler with a key in it. `before` and `after` count the words and full stops around the key."""

    seed: int
    key: str
    before: int
    after: int
    question: str = QUESTIONS[0]
    copy: int = 0  # another copy has another opening, so that it shares no cache entry

    @property
    def text(self) -> str:
        opening = "".join(random.Random(f"{self.seed} {self.copy}").choices("bcdfghjklmnpqrstvwxz", k=8))
        first, second = filler(self.seed, self.before), filler(self.seed + 1, self.after)
        needle = f"The secret code is {self.key}. Remember it."
        return f"Notes {opening}\n\n{first}\n\n{needle}\n\n{second}\n\n{self.question}"

    def afresh(self) -> "Haystack":
        return replace(self, copy=self.copy + 1)


def new_haystack(chance: random.Random, words: int, depth: float) -> Haystack:
    key, before = "".join(chance.sample("123456789", 6)), round(words * depth)
    return Haystack(chance.getrandbits(48), key, before, words - before)


def filler(seed: int, words: int) -> str:
    return "".join(islice(_words(random.Random(seed)), max(words, 0))).strip()


def _words(chance: random.Random) -> Iterator[str]:
    lists = [each.split() for each in (_QUALITIES, _PEOPLE, _DEEDS, _THINGS, _PLACES, _TIMES)]
    while True:
        quality, person, deed, thing, place, time = map(chance.choice, lists)
        sentence = f"The {quality} {person} {deed} a {thing} near the {place} {time}"
        yield from (f" {word}" for word in sentence.split())
        yield "."


def numbers_in(text: str) -> list[str]:
    """Each run of digits, also where the model groups them, as in 123,456."""
    return re.findall(r"\d+", re.sub(r"(?<=\d),(?=\d{3})", "", text))


def new_problem(chance: random.Random) -> tuple[str, str]:
    """A sum of four steps in words, and its result."""
    boxes, each, broken, bought = (chance.randint(*ends) for ends in ((4, 9), (12, 29), (3, 19), (11, 59)))
    price = chance.randint(3, 9)
    text = (
        f"A shop has {boxes} boxes with {each} lamps in each. It throws away {broken} lamps and buys "
        f"{bought} more. Then it sells all its lamps for {price} dollars each. "
        "How many dollars does it take in? Work it out in a few short lines, and end with the number."
    )
    return text, str((boxes * each - broken + bought) * price)
