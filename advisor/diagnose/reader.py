"""One pass over a log, judging each line that holds a known phrase."""

import re
from collections import defaultdict
from pathlib import Path

from advisor.catalog.choices import DecisionSpec
from advisor.catalog.evidence import cite
from advisor.catalog.notices import fill
from advisor.catalog.signatures import Frame, Marker, Phrase, Signature, known_faults
from advisor.catalog.store import Catalog
from advisor.diagnose import lines
from advisor.diagnose.errors import Errors
from advisor.diagnose.model import Confirmation, Diagnosis, Match, Quote
from advisor.diagnose.stream import Finder, read_chunks
from advisor.findings import EFFECTS, SERIOUS, Finding
from advisor.support.files import STDIN
from advisor.support.secrets import redact

MOST_OF_A_KIND = 20  # of findings with one code and different settings, such as unknown variables
LONGEST_VALUE = 200


def diagnose(db: Catalog, path: Path) -> Diagnosis:
    """`-` is standard input."""
    return _Reader(db, None if path == STDIN else str(path)).read(path)


class _Reader:
    def __init__(self, db: Catalog, name: str | None) -> None:
        self._db, self._name = db, name
        self._entries: dict[str, list[Phrase]] = defaultdict(list)
        for entry in (*db.all(Frame), *db.all(Marker), *known_faults(db)):
            for text in entry.text:
                self._entries[text].append(entry)
        phrases = {*self._entries, *lines.EXCEPTION_WORDS}
        self._finder = Finder(sorted(phrases, key=lambda phrase: (-len(phrase), phrase)))
        self._errors = Errors()
        self._matches: dict[str, dict[str | None, Match]] = defaultdict(dict)
        self._confirmed: dict[str, tuple[int, Confirmation]] = {}
        self._decisions = tuple(each.name for each in db.all(DecisionSpec) if each.logged)
        self._served = False
        self._run_ended = 0  # the last line that shows a run past its start-up, alive or dead

    def read(self, path: Path) -> Diagnosis:
        for number, raw in self._finder.scan(read_chunks(path)):
            for text in lines.texts(raw):
                self._line(number, text)
        matches = [match for kind in self._matches.values() for match in kind.values()]
        return Diagnosis(
            lines=self._finder.lines,
            matches=tuple(sorted(matches, key=_order)),
            first_error=self._errors.first,
            generic_error=self._errors.generic,
            served=self._served,
            confirmed={name: confirmation for name, (_, confirmation) in self._confirmed.items()},
            decisions=self._decisions,
        )

    def _line(self, number: int, text: str) -> None:
        judged = signed = False
        for phrase in self._finder.phrases_in(text):  # the longest first
            at = text.find(phrase)
            if lines.is_source(text[:at]):
                return
            for entry in self._entries.get(phrase, ()):
                if not (found := re.search(entry.pattern, text)):
                    continue
                if isinstance(entry, Marker):
                    self._confirm(entry, found, number)
                elif isinstance(entry, Frame):
                    judged |= self._frame(entry, number, text, at)
                elif isinstance(entry, Signature) and not signed:
                    signed = True
                    self._sign(entry, found, number, text, at)
        start = None if judged or self._errors.settled else lines.exception_at(text)
        if start is not None and not lines.level(text[:start]) and self._errors.wants(number):
            self._errors.error(Quote(number, lines.quote(text, start)))

    def _frame(self, frame: Frame, number: int, text: str, at: int) -> bool:
        """Whether the line is now accounted for as an error, generic or real."""
        if frame.role == "start":
            self._confirmed = {
                name: seen for name, seen in self._confirmed.items() if seen[1].line > self._run_ended
            }
            return False
        if frame.role == "ready":
            self._served, self._run_ended = True, number
            self._errors.recovered()
            return False
        if frame.role == "opens" and not self._errors.generic:
            self._finder.wake()
        if frame.role in ("opens", "ends"):
            self._run_ended = number
        elif lines.level(text[:at]):
            return False
        getattr(self._errors, frame.role)(Quote(number, lines.quote(text, at)))
        return True

    def _confirm(self, marker: Marker, found: re.Match[str], number: int) -> None:
        value = marker.value
        if value is None:
            word = found[1 if found.re.groups else 0] or ""
            digits = word.replace(",", "")
            value = int(digits) if re.fullmatch("[0-9]{1,18}", digits) else redact(word)[:LONGEST_VALUE]
            value = marker.values.get(word) if marker.values else value
        rank, known = self._confirmed.get(marker.confirms, (marker.rank, None))
        if (
            value is not None
            and marker.rank >= rank
            and not (known and (rank, known.value) == (marker.rank, value))
        ):
            self._confirmed[marker.confirms] = (marker.rank, Confirmation(value, number))

    def _sign(self, signature: Signature, found: re.Match[str], number: int, text: str, at: int) -> None:
        # A fatal message in an info line is someone's prompt; in a warning, the engine went on from it.
        level = lines.level(text[:at]) if signature.effect in SERIOUS else ""
        if level == "info":
            return
        effect = "note" if level else signature.effect
        values = {name: redact(value)[:LONGEST_VALUE] for name, value in found.groupdict("").items()}
        setting = fill(signature.setting or "", values) or None
        kind = self._matches[signature.code]
        known = kind.get(setting)
        if (known and (level or known.finding.effect == effect)) or (
            not known and len(kind) >= MOST_OF_A_KIND
        ):
            return
        finding = Finding(
            code=signature.code,
            effect=effect,
            message=fill(signature.why, values),
            fix=fill(signature.fix, values),
            setting=setting,
            evidence=cite(self._db, signature.evidence),
            file=self._name,
            line=number,
        )
        kind[setting] = Match(finding, Quote(number, lines.quote(text, at)))
        if finding.serious:
            self._errors.error(kind[setting].quote, fatal=True)


def _order(match: Match) -> tuple[int, int]:
    """Serious findings stay in the log's order, since a later one is often the earlier one's result."""
    return 0 if match.finding.serious else EFFECTS.index(match.finding.effect), match.quote.line
