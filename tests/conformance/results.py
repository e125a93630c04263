"""Trials, what came of them, and the report.

A trial is inconclusive if a stand-in broke, or if the launch needs something that a real node may have. It
is not shown if start-up cannot show it. The run fails if anything differs, or if over a tenth of any row is
inconclusive.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal

from tests.conformance.questions import Question

Outcome = Literal["agree", "differ", "inconclusive", "not shown"]
OUTCOMES = Outcome.__args__

MOST_INCONCLUSIVE = 0.1  # beyond this the stand-ins are broken, and the run has shown nothing


@dataclass(frozen=True)
class Result:
    measure: str  # a row of the table
    outcome: Outcome
    detail: str = ""


@dataclass(frozen=True)
class Trial:
    title: str  # enough to repeat it
    questions: tuple[Question, ...]
    compare: Callable[..., Iterable[Result]]  # takes the replies


class Report:
    def __init__(self):
        self.counts = {}  # by engine and measure
        self.details = {"differ": [], "inconclusive": [], "not shown": []}

    def add(self, engine, title, results):
        for result in results:
            self.counts.setdefault((engine, result.measure), Counter())[result.outcome] += 1
            if result.outcome in self.details and result.detail:
                self.details[result.outcome].append(f"[{result.measure}] {title}\n    {result.detail}\n")

    def table(self):
        rows = [
            ["Engine", "Compared", "Total", *map(str.capitalize, OUTCOMES)],
            ["---", "---", *["---:"] * 5],
        ]
        for (engine, measure), counts in self.counts.items():
            rows.append([engine, measure, str(counts.total()), *(str(counts[each]) for each in OUTCOMES)])
        return "\n".join(f"| {' | '.join(row)} |" for row in rows)

    def details_text(self):
        return "\n".join(f"# {outcome}\n\n" + "\n".join(texts) for outcome, texts in self.details.items())

    def misses(self):
        """The targets that this run missed."""
        if not self.counts:
            yield "nothing was compared"
        for (engine, measure), counts in self.counts.items():
            if counts["differ"]:
                yield f"{engine}: {measure}: {counts['differ']} differ"
            if counts["inconclusive"] > MOST_INCONCLUSIVE * counts.total():
                yield f"{engine}: {measure}: {counts['inconclusive']} of {counts.total()} are inconclusive"
