"""Which setting a refusal depends on: found by leaving settings out, and asking the engine again."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Literal

from advisor.catalog.engines import engine_named
from advisor.catalog.notices import notice, say
from advisor.catalog.store import Catalog
from advisor.findings import Finding
from advisor.rehearse.errors import in_words
from advisor.rehearse.parts import Part, joined
from advisor.rehearse.results import Outcome, Stage
from advisor.rehearse.subject import Subject
from advisor.support.records import record

Ask = Callable[[Subject, str], Outcome]  # a launch, and the last stage to run
Effect = Literal["lifts", "alters", "none"]


@record
class Blame:
    parts: tuple[Part, ...] = ()
    certain: bool = False  # without any one of them the engine gets further; else it only fails otherwise


def stage_that_failed(outcome: Outcome) -> Stage:
    return next(stage for stage in outcome.stages if stage.status == "fail")


def find_blame(db: Catalog, subject: Subject, refusal: Outcome, ask: Ask) -> Blame:
    """Those that the error or a rule names are tried first, then the other flags, then the variables."""
    failed = stage_that_failed(refusal)
    engine = engine_named(db, subject.runtime.engine)

    def effect(part: Part, instead: Sequence[Part] = ()) -> Effect:
        rest = [kept for each in subject.parts for kept in (instead if each is part else [each])]
        outcome = ask(replace(subject, **joined(rest)), failed.name)
        stage = next((each for each in outcome.stages if each.name == failed.name), None)
        if stage is None or stage.status == "pass":
            return "lifts"
        return "alters" if stage.status == "fail" and _place(outcome) != _place(refusal) else "none"

    candidates = [
        part
        for part in subject.parts
        if subject.model not in part.words and part.name != engine.model_flag
        if part.kind != "variable" or part.name.startswith(engine.prefixes)
    ]
    by_rule = {(each.name or "").partition(".")[0] for each in _rules(subject)}
    suspects = [part for part in candidates if part.name in by_rule or _mentions(failed.reason, part)]
    others = [part for part in candidates if part not in suspects]
    flags, variables = (
        [each for each in others if (each.kind == "variable") is kind] for kind in (False, True)
    )
    hints: list[Part] = []
    for group in (suspects, flags, variables):
        effects = [(part, effect(part)) for part in group]
        if lifting := [part for part, found in effects if found == "lifts"]:
            return Blame(tuple(each for part in lifting for each in _narrowed(part, effect)), certain=True)
        hints = hints or [part for part, found in effects if found == "alters"]
    return Blame(tuple(hints))


def _place(outcome: Outcome) -> object:
    error = outcome.error
    return error and (error.kind, re.sub(r"[\d.]+", "", in_words(error)))


def _rules(subject: Subject) -> list[Finding]:
    return [each for each in subject.checked.findings if each.effect in ("fails", "no-fit")]


def _mentions(text: str, part: Part) -> bool:
    name = part.name.rpartition(".")[2].lstrip("-").removeprefix("no-").removeprefix("enable-")
    return bool(name) and re.sub("[-_]", " ", name.lower()) in re.sub("[-_]", " ", text.lower())


def _narrowed(part: Part, effect: Callable[[Part, Sequence[Part]], Effect]) -> Iterable[Part]:
    """The keys of a flag's JSON that are to blame, or else the flag."""
    keys = [
        replace(part, name=f"{part.name}.{key}")
        for key, rest in _without_each_key(part)
        if effect(part, [rest]) == "lifts"
    ]
    return keys or [part]


def _without_each_key(part: Part) -> Iterator[tuple[str, Part]]:
    head, brace, tail = part.words[-1].partition("{")
    try:
        value = json.loads(brace + tail) if part.kind == "flag" else {}
    except ValueError:
        return
    for key in value if len(value) > 1 else ():
        rest = json.dumps({other: value[other] for other in value if other != key})
        yield key, replace(part, words=(*part.words[:-1], head + rest))


def refusal_finding(db: Catalog, subject: Subject, refusal: Outcome, blame: Blame | None) -> Finding:
    """`blame` is None if it was not looked for."""
    parts = blame.parts if blame else ()
    if blame and parts:
        phrase = "hint" if not blame.certain else "several" if parts[1:] else "one"
    else:
        phrase = "rule" if _rules(subject) else "none" if blame else "not-sought"
    values = {"names": ", ".join(f"`{label(part)}`" for part in parts)}
    values["code"] = next((each.code for each in _rules(subject)), "")
    stage = stage_that_failed(refusal)
    where = parts[0] if parts else subject.checked
    finding = notice(
        db,
        "engine-refused",
        engine=subject.checked.engine_title,
        stage=stage.name,
        words=in_words(refusal.error) if refusal.error else stage.reason,
        advice=say(db, f"rehearsal-blame-{phrase}", values),
        file=where.file,
        line=where.line,
    )
    return replace(finding, name=label(parts[0]) if parts else None)


def label(part: Part) -> str:
    return part.name or part.words[0]
