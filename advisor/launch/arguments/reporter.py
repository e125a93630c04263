"""Findings about names and values, worded for the release at hand."""

import functools
import re
import shlex
from collections.abc import Container, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from advisor.catalog.engines import Engine
from advisor.catalog.inventory import History, Inventory, Spec, history
from advisor.catalog.notices import notice, say
from advisor.catalog.store import Catalog
from advisor.errors import nearest
from advisor.findings import Effect, Finding
from advisor.launch.arguments.given import ArgumentValue
from advisor.launch.arguments.spelling import leaves
from advisor.launch.arguments.values import (
    BadChoiceError,
    BadJsonError,
    BadValueError,
    meant_truth,
    partial_json,
)
from advisor.launch.model import Word
from advisor.support.identity import Same
from advisor.support.records import record

LONGEST_SHOWN = 24
SIMILAR = 0.85


@record
class Absence:
    """What is known about a name that the release does not take."""

    story: str  # a sentence, or nothing
    fix: str
    repair: Mapping[str, Any]
    removed: bool = False  # an earlier release had it
    meant: tuple[str, ...] = ()  # the names that it probably stands for


@dataclass
class Reporter:
    db: Catalog
    engine: Engine
    inventory: Inventory
    given: dict[str, ArgumentValue] = field(default_factory=dict)
    unknown: dict[str, ArgumentValue] = field(default_factory=dict)
    wrapper: dict[str, ArgumentValue] = field(default_factory=dict)
    meant: set[str] = field(default_factory=set)
    findings: list[Finding] = field(default_factory=list)

    def report(
        self,
        code: str,
        name: str | None,
        word: Word,
        repair: Mapping[str, Any] | None = None,
        effect: Effect | None = None,
        holds_later: bool = False,
        **values: object,
    ) -> None:
        """`holds_later`: it is as true of any newer build as of this release."""
        values |= {"engine": self.engine.title, "release": self.inventory.release}
        finding = notice(
            self.db,
            code,
            effect=effect,
            setting=name,
            file=word.file,
            line=word.line,
            repair=repair,
            **values,
        )
        finding = replace(finding, message=finding.message.strip(), span=word.span)
        certain = self.inventory.exact or (holds_later and self.inventory.superseded)
        if not certain and finding.effect != "note" and code not in _ANY_BUILD:
            doubt = f" That holds for {self.inventory.release}. Your build is another, and may differ."
            finding = finding.depending_on(say(self.db, "unknown-release"), message=finding.message + doubt)
        if finding not in self.findings:
            self.findings.append(finding)

    def bad_value(self, name: str, spec: Spec, word: Word, text: str, error: BadValueError) -> None:
        if isinstance(error, BadJsonError):
            self.report("json-invalid", name, word, problem=error)
            return
        successor = dict(spec.renamed).get(text)
        close = (
            nearest(text, map(str, spec.choices or ()), 1, 0.7) if isinstance(error, BadChoiceError) else []
        )
        advice = (
            f"Use {successor}, which replaced it."
            if successor
            else "".join(f"Did you mean {c}?" for c in close)
        )
        self.report(
            "value-invalid",
            name,
            word,
            {name: successor} if successor else None,
            holds_later=bool(successor) or not isinstance(error, BadChoiceError),
            value=shown(name, text),
            expected=error,
            advice=advice or "Correct the value.",
        )

    def retired(self, code: str, name: str, spec: Spec, word: Word, text: str | None) -> None:
        """A name that the release knows only to refuse or to ignore."""
        absence = self.succession(name, spec, text)
        self.meant.update(absence.meant if code == "name-removed" else ())
        self.report(code, name, word, absence.repair, holds_later=True, advice=absence.fix)

    def succession(self, name: str, spec: Spec, text: str | None) -> Absence:
        """`text` is the value that was given, or None if it is not known."""
        steps = [step.partition("=") for step in spec.instead]
        same = spec.equivalent
        if successor := dict(spec.renamed).get(text or ""):
            steps, same = [(successor, "", "")], True
        steps = [step for step in steps if self.inventory.has(step[0])]
        if not steps:
            return Absence("", "Remove it.", {name: None}, removed=True)
        words = [_written(new, value) for new, _, value in steps]
        meant = tuple(new for new, _, _ in steps)
        if not same or text is None:
            return Absence(
                "",
                f"Remove it. Its place is taken by {' and '.join(words)}, which you have to set yourself.",
                {},
                removed=True,
                meant=meant,
            )
        repair: dict[str, Any] = {name: None}
        for new, equals, value in steps:
            switch = (self.inventory.spec(new) or Spec()).arity == "0"
            if not (equals or switch):
                repair[new] = text
            elif meant_truth(text) is not False:
                keys = leaves(partial_json(value))  # merged into any JSON that the flag already has
                repair |= {".".join((new, *path)): leaf for path, leaf in keys} or {new: value or True}
        return Absence("", f"Use {' '.join(words)} instead.", repair, removed=True, meant=meant)

    def absence(self, name: str, text: str | None, neighbours: Container[str]) -> Absence:
        """Looks through the other releases, and failing that for a name that is spelled nearly the same."""
        past = history(self.db, self.engine.name)
        spans = past.names.get(name, [])
        live = [span for span in spans if span.get("status") not in ("dead", "removed")]
        reached = past.releases[: past.releases.index(self.inventory.release) + 1]
        if ended := [span["until"] for span in live if span.get("until") in reached]:
            last: dict[str, Any] = next((span for span in reversed(spans) if span.get("instead")), {})
            spec = Spec(instead=tuple(last.get("instead", ())), equivalent=last.get("equivalent", False))
            return replace(self.succession(name, spec, text), story=f"It was removed in {ended[-1]}.")
        if coming := [span["since"] for span in live if span.get("since", reached[0]) not in reached]:
            return Absence(
                f"It arrives in {coming[0]}.", f"Upgrade to {coming[0]}, or remove it.", {name: None}
            )
        # Names that differ only in their stem would otherwise look alike for their shared start.
        stem = re.match(r".*\.|-+|[A-Z]+_|", name)
        start = stem[0] if stem else ""
        close = _similar(Same(past), start, name[len(start) :])
        for tail in (
            each for each in close if start + each in neighbours and self.inventory.has(start + each)
        ):
            slip = tail.replace("_", "-").lower() == name[len(start) :].replace("_", "-").lower()
            repair = {name: None, start + tail: text or True} if slip and text is not None else {}
            return Absence("", f"Did you mean {start}{tail}?", repair, meant=(start + tail,))
        return Absence("", "Remove it, unless a plugin adds it.", {})


# These follow from how the engine parses, not from the names that a release has.
_ANY_BUILD = (
    "json-invalid",
    "json-keys-lost",
    "config-not-read",
    "config-invalid",
    "variable-of-other-engine",
)


@functools.lru_cache(maxsize=2048)  # the files of a repository repeat their unknown names
def _similar(past: Same[History], start: str, tail: str) -> list[str]:
    """The tails of the names in any release that have this start and look like this tail."""
    spans = (
        (name, span)
        for name, spans in past.value.names.items()
        if name.startswith((start, "-"))
        for span in spans
    )
    names = (
        each for name, span in spans for each in (name, *span.get("aliases", ()), *span.get("negations", ()))
    )
    tails = {name[len(start) :] for name in names if name.startswith(start)}
    return nearest(
        tail, sorted(each for each in tails if "." not in each), 8, 0.7 if start[:1] == "-" else SIMILAR
    )


def _written(name: str, value: str) -> str:
    return f"{name}{' ' if name[0] == '-' else '='}{shlex.quote(value)}" if value else name


def shown(name: str, text: str) -> str:
    """A value for a message. Only a short, plain one is quoted, since any other may be a secret."""
    secret = re.search(r"(?i)(key|secret|passw\w*|token|credentials?)$", name)
    plain = (
        len(text) <= LONGEST_SHOWN
        and re.fullmatch(r"[\w .,+'\"\u2013\u2014-]*", text)
        and not re.match("hf_|sk-", text)
    )
    return repr(text) if plain and not secret else "the value given"
