"""What a launch's flags give the engine, and what the engine will refuse or drop."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from advisor.catalog.inventory import Spec
from advisor.launch.arguments.command import CONFIG, Assignment, Command
from advisor.launch.arguments.given import ArgumentValue
from advisor.launch.arguments.reporter import Reporter, shown
from advisor.launch.arguments.spelling import compact, leaves
from advisor.launch.arguments.uses import Use
from advisor.launch.arguments.values import BadChoiceError, BadValueError, key_value
from advisor.launch.model import Launch, Word

DASHES, CURLY_QUOTES = "\u2013\u2014\u2212", "\u2018\u2019\u201c\u201d"
MAX_DEPTH = 16  # of the JSON paths that are listed


def read_flags(out: Reporter, launch: Launch, command: Command) -> None:
    for use in command.uses:
        if use.kind == "unknown" and not launch.wrapped and use.spelled not in ("-h", "--help"):
            _unknown(out, use)
        elif use.kind == "unknown":  # a wrapper's own flag
            out.wrapper[use.name] = ArgumentValue(_text(use), _text(use) is not None, use.span)
        elif (use.in_file or launch.from_config) and _refused_in_config(out, use.name):
            out.report("config-key-refused", use.name, use.word)
    for name, assignments in command.assignments.items():
        spec = out.inventory.names[name]
        if spec.status in ("removed", "dead"):
            _retired(out, name, spec, assignments[-1].uses[0])
        else:
            _known(out, launch, command, name, assignments)
    if command.config_problem:
        _config(out, command, *command.config_problem)


def _refused_in_config(out: Reporter, name: str) -> bool:
    return out.engine.config_refuses_negatable and bool(out.inventory.names.get(name, Spec()).negations)


def _text(use: Use) -> str | None:
    return " ".join(word.text for word in use.values) if all(word.known for word in use.values) else None


def _keep_unknown(out: Reporter, use: Use) -> None:
    out.unknown[use.name] = ArgumentValue(_text(use) or True, _text(use) is not None, use.span)


def _unknown(out: Reporter, use: Use) -> None:
    _keep_unknown(out, use)
    dashed = use.name.replace("_", "-")
    meant = [option for option in out.inventory.options if option.startswith(dashed)]
    if dashed != use.name and (dashed in meant or len(meant) == 1):
        out.meant.update([dashed] if dashed in meant else meant)
        text = _text(use)
        several = len(use.values) > 1
        value = [word.text for word in use.values] if several else text or True
        repair = {use.name: None, dashed if dashed in meant else meant[0]: value} if text is not None else {}
        out.report(
            "flag-unknown",
            use.name,
            use.word,
            repair,
            story="Its flags are written with dashes, not underscores.",
            advice=f"Write {dashed}.",
        )
        return
    absence = out.absence(use.name, _text(use), out.inventory.options)
    out.meant.update((*absence.meant, *use.candidates))
    if use.candidates and not absence.story:
        out.report("flag-ambiguous", use.name, use.word, candidates=", ".join(use.candidates[:8]))
        return
    words = {"story": absence.story, "advice": absence.fix}
    out.report("flag-unknown", use.name, use.word, absence.repair, None, absence.removed, **words)


def _retired(out: Reporter, name: str, spec: Spec, use: Use) -> None:
    _keep_unknown(out, use)
    out.retired("name-removed" if spec.status == "removed" else "name-dead", name, spec, use.word, _text(use))


def _known(out: Reporter, launch: Launch, command: Command, name: str, assignments: list[Assignment]) -> None:
    spec = out.inventory.names[name]
    usable = [_usable(out, launch, command, spec, assignment) for assignment in assignments]
    last = assignments[-1]
    word, span = last.uses[0].word, last.uses[0].span
    if not usable[-1]:
        # Nothing else should be judged on a value that the engine never gets, nor on the default.
        out.given[name] = ArgumentValue(_text(last.uses[0]), False, span)
        return
    out.given[name] = ArgumentValue(last.value, last.known, span)
    if isinstance(last.value, dict):
        _keys(out, launch, command, last, (), last.value)
        _lost_keys(out, name, assignments)
    if spec.status == "deprecated":
        out.report("name-deprecated", name, word, advice=out.succession(name, spec, _text(last.uses[0])).fix)
        if spec.equivalent and (successor := out.inventory.names.get(spec.instead[0])):
            value = True if successor.arity == "0" else last.value
            out.given.setdefault(spec.instead[0], ArgumentValue(value, last.known, span))


def _usable(out: Reporter, launch: Launch, command: Command, spec: Spec, assignment: Assignment) -> bool:
    use = assignment.uses[0]
    # A wrapper's own flag may be the start of one of the engine's.
    guessed = launch.wrapped and use.spelled not in out.inventory.options
    empty = [item for item in assignment.uses if not item.values and (item.path or spec.arity in "1+")]
    if empty and not guessed:
        out.report("value-missing", use.name, empty[0].word, holds_later=True)
    elif assignment.error and not guessed:
        text = _text(use) or ""
        replaced = assignment is not command.assignments[use.name][-1]
        if not _excused(out, launch, command, use.name, assignment.error, replaced):
            out.bad_value(use.name, spec, (*use.values, use.word)[0], text, assignment.error)
    return not empty and not assignment.error


def _excused(
    out: Reporter, launch: Launch, command: Command, name: str, error: BadValueError, replaced: bool = False
) -> bool:
    """Whether a choice that we do not know may still get through start-up. Only the last is looked up."""
    for registry in out.engine.registries if isinstance(error, BadChoiceError) else ():
        if name in registry.names:
            present = {*command.assignments, *launch.env}
            extended = any(other in present for other in registry.extended_by)
            unchecked = registry.checked_with is not None and registry.checked_with not in present
            return extended or unchecked or replaced
    return False


def _keys(
    out: Reporter,
    launch: Launch,
    command: Command,
    owner: Assignment,
    path: tuple[str, ...],
    values: Mapping[str, Any],
) -> None:
    flag = owner.uses[0].name
    for key, value in values.items():
        name = ".".join((flag, *path, key))
        word = _word_of(owner, (*path, key))
        spec = out.inventory.spec(name)
        known = owner.known or "$" not in compact(value)
        if spec is None:
            out.unknown[name] = ArgumentValue(value, known, word.span)
            if word.known:
                _unknown_key(out, name, word, value if known else None)
            continue
        try:
            value = key_value(spec, value) if known else value
        except BadValueError as error:
            known = False
            if word.known and not _excused(out, launch, command, name, error):
                out.bad_value(name, spec, word, value if isinstance(value, str) else compact(value), error)
        out.given[name] = ArgumentValue(value, known, word.span)
        if isinstance(value, dict) and len(path) < MAX_DEPTH:
            _keys(out, launch, command, owner, (*path, key), value)


def _word_of(owner: Assignment, path: tuple[str, ...]) -> Word:
    """The word that holds a key."""
    for use in reversed(owner.uses):
        if use.path and use.path[: len(path)] == path[: len(use.path)]:
            return use.word
    return (*owner.uses[0].values, owner.uses[0].word)[0]


def _unknown_key(out: Reporter, name: str, word: Word, value: Any) -> None:
    absence = out.absence(name, None if value is None else compact(value), out.inventory.names)
    repair = {other: None if other == name else value for other in absence.repair}
    words = {"story": absence.story, "advice": absence.fix}
    out.report("json-key-unknown", name, word, repair, None, absence.removed, **words)


def _lost_keys(out: Reporter, name: str, assignments: list[Assignment]) -> None:
    last = assignments[-1]
    if not last.known and not last.dotted:
        return
    kept = {path for path, _ in leaves(last.value)}
    for earlier in assignments[:-1]:
        lost = dict(_not_among(earlier.value, kept)) if earlier.known else {}
        if lost:
            names = {".".join((name, *path)): value for path, value in lost.items()}
            repair = {
                key: value for key, value in names.items() if out.inventory.has(key) and value is not None
            }
            out.report(
                "json-keys-lost",
                next(iter(names)) if len(names) == 1 else name,
                earlier.uses[0].word,
                repair,
                flag=name,
                keys=", ".join(".".join(path) for path in lost),
                winner=f"{last.uses[0].spelled}.{'.'.join(last.uses[0].path)}"
                if last.dotted
                else "a later value",
            )


def _not_among(value: Any, kept: set[tuple[str, ...]]) -> Iterator[tuple[tuple[str, ...], Any]]:
    for path, leaf in leaves(value):
        if not any(path[: len(other)] == other[: len(path)] for other in kept):
            yield path, leaf


def _config(out: Reporter, command: Command, problem: str, detail: str) -> None:
    use = next(use for use in command.uses if use.name == CONFIG and use.values)
    if problem == "joined":
        out.report("config-not-read", CONFIG, use.word, {CONFIG: _text(use)} if _text(use) else None)
    else:
        out.report(
            "config-invalid" if problem == "invalid" else "config-not-found", CONFIG, use.word, detail=detail
        )


def report_stray(out: Reporter, use: Use, before: Use | None) -> None:
    """A word that is neither a flag, nor a flag's value, nor the model."""
    text = use.word.text
    advice = "Remove it, or quote it with the word before it."
    if not text.strip():
        advice = "Remove it. A space after a backslash, or an empty variable in quotes, makes such a word."
    elif text.startswith("--"):
        advice = "Give the flag and its value as two words. In a YAML list, they are two items."
    elif text[0] in DASHES or any(mark in text for mark in CURLY_QUOTES):
        advice = "Type plain hyphens and quotes. A word processor or a chat program has replaced them."
    elif before and before.kind == "flag" and not before.values:
        advice = f"{before.spelled} takes no value. Give it alone to switch it on."
    if flag := re.match(rf"([-{DASHES}]+)([\w.-]+)", text):  # what it was meant to set is not known
        out.meant.update(out.inventory.canonical(dashes + flag[2]) for dashes in ("-", "--"))
    name = before.name if before and before.kind == "flag" else None
    out.report(
        "word-unexpected", name, use.word, holds_later=True, value=shown(name or "", text), advice=advice
    )
