"""One pass over a log, judging each line that holds a known phrase."""

import functools
import re
from collections import defaultdict
from pathlib import Path

from advisor.catalog.choices import DecisionSpec
from advisor.catalog.conditions import Facts, holds
from advisor.catalog.evidence import cite
from advisor.catalog.notices import fill
from advisor.catalog.signatures import Aside, Frame, Marker, Phrase, Signature, StartupLine, known_faults
from advisor.catalog.store import Catalog
from advisor.diagnose import lines
from advisor.diagnose.errors import Errors
from advisor.diagnose.model import Confirmation, Diagnosis, Match, Quote, Startup
from advisor.diagnose.refusals import with_refusal
from advisor.diagnose.settings import either, may_have
from advisor.diagnose.stream import Finder, read_chunks
from advisor.diagnose.subject import engine_near, model_facts
from advisor.diagnose.tracebacks import Surroundings
from advisor.findings import EFFECTS, SERIOUS, Finding
from advisor.launch.logged import read_logged_launch
from advisor.support.files import STDIN
from advisor.support.secrets import redact

MOST_OF_A_KIND = 20  # of findings with one code and different settings, such as unknown variables
LONGEST_VALUE = 200


def diagnose(db: Catalog, path: Path, model: str | None = None) -> Diagnosis:
    """`-` is standard input. `model` is for a log that gives only a path."""
    return _Reader(db, None if path == STDIN else str(path), model).read(path)


class _Reader:
    def __init__(self, db: Catalog, name: str | None, model: str | None) -> None:
        self._db, self._name, self._model = db, name, model
        self._model_facts = functools.cache(functools.partial(model_facts, db))
        self._startup_texts = {each.text for each in db.all(StartupLine)}
        self._startup: tuple[int, str] | None = None
        self._texts: tuple[list[str], int] = (
            [],
            0,
        )  # the lines of the record that is being read, and which one
        self._surroundings: dict[Quote, Surroundings] = {}  # of the errors that may prove to be the first
        self._entries: dict[str, list[Phrase]] = defaultdict(list)
        for entry in (*db.all(Frame), *db.all(Marker), *known_faults(db)):
            for text in entry.text:
                self._entries[text].append(entry)
        phrases = {*self._entries, *self._startup_texts, *lines.EXCEPTION_WORDS}
        self._finder = Finder(sorted(phrases, key=lambda phrase: (-len(phrase), phrase)))
        self._errors = Errors()
        self._matches: dict[str, dict[str | None, Match]] = defaultdict(dict)
        self._confirmed: dict[str, tuple[int, Confirmation]] = {}
        self._decisions = tuple(each.name for each in db.all(DecisionSpec) if each.logged)
        self._served = False
        self._run_ended = 0  # the last line that shows a run past its start-up, alive or dead

    def read(self, path: Path) -> Diagnosis:
        for number, raw in self._finder.scan(read_chunks(path)):
            texts = lines.texts(raw)
            for index, text in enumerate(texts):
                self._texts = (texts, index)
                self._line(number, text)
                self._keep_surroundings(number)
        self._last_word()
        matches = [match for kind in self._matches.values() for match in kind.values()]
        diagnosis = Diagnosis(
            lines=self._finder.lines,
            matches=tuple(sorted(matches, key=_order)),
            first_error=self._errors.first,
            generic_error=self._errors.generic,
            served=self._served,
            confirmed={name: confirmation for name, (_, confirmation) in self._confirmed.items()},
            decisions=self._decisions,
            died=self._errors.fatal,
            startup=self._read_startup(),
        )
        surroundings = diagnosis.first_error and self._surroundings.get(diagnosis.first_error)
        return with_refusal(self._db, diagnosis, surroundings, self._name) if surroundings else diagnosis

    def _keep_surroundings(self, number: int) -> None:
        if any(each.line == number and each not in self._surroundings for each in self._errors.candidates):
            kept = self._surroundings
            self._surroundings = {each: kept.get(each) or self._around() for each in self._errors.candidates}

    def _around(self) -> Surroundings:
        return Surroundings(*self._finder.around(), *self._texts)

    def _last_word(self) -> None:
        """Any program may have the last word, such as a shell, a scheduler or a container runtime."""
        ending = self._finder.last_lines()
        texts = [text for text in lines.split(ending) if text.strip()]
        if (
            texts
            and not (self._errors.first or self._errors.generic or self._served)
            and lines.is_last_word(texts[-1])
        ):
            blank = max(ending[len(ending.rstrip()) :].count(b"\n") - 1, 0)
            self._errors.error(Quote(self._finder.lines - blank, lines.quote(texts[-1], len(texts[-1]) // 2)))

    def _read_startup(self) -> Startup | None:
        launch = self._startup and read_logged_launch(self._db, self._startup[1])
        return Startup(self._name, self._startup[0], launch) if self._startup and launch else None

    def _shown(self, name: str) -> str | None:
        return str(self._confirmed[name][1].value) if name in self._confirmed else None

    def _facts(self) -> Facts:
        """What the log has shown so far of its engine and model."""
        engine = self._shown("engine") or engine_near(self._db, self._around())
        model = self._model or self._shown("model")
        shown = {
            name: value for name, value in (("engine", engine), ("vendor", self._shown("vendor"))) if value
        }
        return {**shown, **(self._model_facts(model) if model else {})}

    def _line(self, number: int, text: str) -> None:
        judged = signed = False
        for phrase in self._finder.phrases_in(text):  # the longest first
            at = text.find(phrase)
            if lines.is_source(text[:at]):
                return
            if phrase in self._startup_texts:
                self._startup = (number, text)
            for entry in self._entries.get(phrase, ()):
                if not (found := re.search(entry.pattern, text)):
                    continue
                if isinstance(entry, Marker):
                    self._confirm(entry, found, number)
                elif isinstance(entry, Frame):
                    judged |= self._frame(entry, number, text, at)
                elif isinstance(entry, Signature) and not signed:
                    signed = self._sign(entry, found, number, text, at)
        start = None if judged or self._errors.settled else lines.exception_at(text)
        if start is not None and not lines.level(text[:start]) and self._errors.wants(number):
            self._errors.error(Quote(number, lines.quote(text, start)))

    def _frame(self, frame: Frame, number: int, text: str, at: int) -> bool:
        """Whether the line is now accounted for as an error, generic or real."""
        if frame.role == "start":
            self._errors.started()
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
        quote = Quote(number, lines.quote(text, at))
        if frame.role == "fatal":
            self._errors.kills(quote)
        else:
            getattr(self._errors, frame.role)(quote)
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

    def _suspects(self, signature: Signature) -> list[str]:
        startup = self._read_startup() if signature.suspects else None
        given = startup.launch.values if startup else ()
        return [name for name in signature.suspects if may_have(given, name)]

    def _sign(self, signature: Signature, found: re.Match[str], number: int, text: str, at: int) -> bool:
        """Whether the line is accounted for. It is not if the signature is for another engine or model."""
        # A fatal message in an info line is someone's prompt; in a warning, the engine went on from it.
        level = lines.level(text[:at]) if signature.effect in SERIOUS else ""
        if level == "info":
            return True
        effect = "note" if level else signature.effect
        values = {name: redact(value)[:LONGEST_VALUE] for name, value in found.groupdict("").items()}
        setting = fill(signature.setting or "", values) or None
        kind = self._matches[signature.code]
        known = kind.get(setting)
        if (known and (level or known.finding.effect == effect)) or (
            not known and len(kind) >= MOST_OF_A_KIND
        ):
            return True
        suspects = self._suspects(signature)
        if not signature.applies(facts := self._facts()) or (signature.suspects and not suspects):
            return False
        values["suspects"] = either(suspects)
        parts: list[Signature | Aside] = [
            signature,
            *(each for each in signature.asides if holds(each.when, facts) is not False),
        ]
        finding = Finding(
            code=signature.code,
            effect=effect,
            message=fill(" ".join(each.why for each in parts if each.why), values),
            fix=fill(" ".join(each.fix for each in parts if each.fix), values),
            setting=setting,
            evidence=cite(self._db, signature.evidence),
            file=self._name,
            line=number,
        )
        kind[setting] = Match(finding, Quote(number, lines.quote(text, at)))
        if finding.serious:
            self._errors.error(kind[setting].quote, fatal=True)
        return True


def _order(match: Match) -> tuple[int, int]:
    """Serious findings stay in the log's order, since a later one is often the earlier one's result."""
    return 0 if match.finding.serious else EFFECTS.index(match.finding.effect), match.quote.line
