"""Telling a fault from bad luck: a miss counts only if it repeats with new keys, and not in the control."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import comb

from advisor.verify.asking import Answer
from advisor.verify.results import Exchange, ServerCheck

CHANCE = 0.005  # five of five against none of five is the least that gets under it
Round = Callable[[], tuple[Sequence[Answer], Sequence[Answer]]]


def right(answers: Sequence[Answer]) -> int:
    return sum(each.right for each in answers)


def score(answers: Sequence[Answer]) -> str:
    return f"{right(answers)} of {len(answers)}"


@dataclass
class Contrast:
    control: list[Answer] = field(default_factory=list)
    suspect: list[Answer] = field(default_factory=list)
    shown: tuple[Exchange, ...] = ()  # the first round that had a miss

    @property
    def chance(self) -> float:
        """Of so many misses on the suspect side if both sides were alike: Fisher's exact test, one-sided."""
        size, others = len(self.suspect), len(self.control)
        seen = size - right(self.suspect)
        misses = seen + others - right(self.control)
        ways = sum(comb(size, each) * comb(others, misses - each) for each in range(seen, misses + 1))
        return ways / comb(size + others, misses)

    @property
    def differs(self) -> bool:
        return self.chance <= CHANCE

    @property
    def sound(self) -> bool:
        """The suspect side is right at least four times in five."""
        return right(self.suspect) >= 0.8 * len(self.suspect)

    def verdict(self, suspect: str, control: str, fault: str) -> ServerCheck:
        """`suspect` and `control` name the two conditions, and `fault` says what a difference means."""
        scores = f"With new keys, {score(self.suspect)} answers were right {suspect}, "
        scores += f"and {score(self.control)} {control}."
        if self.differs:
            return ServerCheck("fail", f"{fault} {scores}", requests=self.shown)
        if self.sound:
            return ServerCheck(
                "pass", f"An answer was wrong {suspect}, but that did not repeat as a fault would. {scores}"
            )
        return ServerCheck("not-run", f"{scores} That does not tell a fault from a weak model.")


def repeat(one_round: Round, least: int = 5, most: int = 12) -> Contrast:
    """Rounds with new keys, until the sides differ, three rounds are clean, or `least` rounds look alike."""
    contrast = Contrast()
    for number in range(1, most + 1):
        control, suspect = one_round()
        contrast.control += control
        contrast.suspect += suspect
        if not contrast.shown and right(suspect) < len(suspect):
            ordered = sorted([*control, *suspect], key=lambda each: each.exchange.number)
            contrast.shown = tuple(each.exchange for each in ordered)
        clean = number >= 3 and not contrast.shown
        if contrast.differs or clean or (number >= least and contrast.chance >= 0.5):
            break
    return contrast
