"""What a launch's variables give the engine, and which of them it will refuse, misread or never read."""

import fnmatch
from dataclasses import replace

from advisor.catalog.engines import Engine
from advisor.catalog.inventory import Inventory, Spec, history
from advisor.launch.arguments.given import ArgumentValue
from advisor.launch.arguments.reporter import Reporter, shown
from advisor.launch.arguments.values import BadValueError, meant_truth, variable_value
from advisor.launch.model import Launch, Word


def variable_spec(inventory: Inventory, name: str) -> Spec | None:
    """Also for a variable under a former prefix, which the inventory lists once as `PREFIX_*`."""
    prefix, _, rest = name.partition("_")
    if former := inventory.names.get(f"{prefix}_*"):
        new = former.instead[0].replace("*", rest)
        target = inventory.names.get(new)
        if target and inventory.has(new) and (target.listed or former.status == "deprecated"):
            return replace(target, status=former.status, instead=(new,), equivalent=True)
    return inventory.names.get(name) if name[:1] != "-" else None


def read_variables(out: Reporter, launch: Launch) -> None:
    strict = out.given.get(out.engine.strict_flag or "", ArgumentValue(False)).value is True
    forwarded = {}
    for name, word in launch.env.items():
        spec = variable_spec(out.inventory, name)
        refused = strict and name.startswith(out.engine.prefixes[0]) and not word.optional
        if spec is None:
            _unknown(out, name, word, refused)
        elif spec.status in ("removed", "dead"):
            _retired(out, name, spec, word)
        else:
            if refused and not spec.listed:
                advice = f"{out.engine.title} does read it, so drop {out.engine.strict_flag} if you need it."
                out.report(
                    "variable-refused", name, word, flag=out.engine.strict_flag, story="", advice=advice
                )
            _known(out, name, spec, word)
            if spec.status == "deprecated" and spec.equivalent and name in out.given:
                forwarded[spec.instead[0]] = out.given[name]
    out.given = forwarded | out.given


def _text(word: Word) -> str | None:
    return word.text if word.known else None


def _keep_unknown(out: Reporter, name: str, word: Word) -> None:
    if not word.optional:
        out.unknown[name] = ArgumentValue(word.text, word.known, word.span)


def _unknown(out: Reporter, name: str, word: Word, refused: bool) -> None:
    if word.optional:
        return
    if not name.startswith(out.engine.prefixes):
        for other in out.db.all(Engine):
            if (
                name.startswith(other.prefixes)
                and not _foreign(other, name, word)
                and name in history(out.db, other.name).names
            ):
                _keep_unknown(out, name, word)
                out.report("variable-of-other-engine", name, word, {name: None}, other=other.title)
        return
    if _foreign(out.engine, name, word) and not refused:
        return
    _keep_unknown(out, name, word)
    absence = out.absence(name, _text(word), out.inventory.names)
    words = {"story": absence.story, "advice": absence.fix, "flag": out.engine.strict_flag}
    out.report(
        "variable-refused" if refused else "variable-unknown",
        name,
        word,
        absence.repair,
        None,
        absence.removed,
        **words,
    )


def _foreign(engine: Engine, name: str, word: Word) -> bool:
    # A Service called vllm-decode gives VLLM_DECODE_PORT, which only its value tells from a setting.
    link = name.endswith("_PORT") and word.text.startswith(("tcp://", "udp://"))
    return link or any(fnmatch.fnmatchcase(name, pattern) for pattern in engine.foreign_variables)


def _retired(out: Reporter, name: str, spec: Spec, word: Word) -> None:
    _keep_unknown(out, name, word)
    if not word.optional:
        tolerated = (
            spec.choices is not None and not spec.instead and (not word.known or word.text in spec.choices)
        )
        code = "name-removed" if spec.status == "removed" and not tolerated else "name-dead"
        out.retired(code, name, spec, word, _text(word))


def _known(out: Reporter, name: str, spec: Spec, word: Word) -> None:
    if not word.known:
        out.given[name] = ArgumentValue(word.text, False, word.span)
        return
    if spec.nullable and not word.text:
        return
    meant = meant_truth(word.text) if spec.type == "bool" else None
    try:
        value = variable_value(out.engine, spec, word.text)
    except BadValueError as error:
        _malformed(out, name, spec, word, error, meant)
        return
    out.given[name] = ArgumentValue(value, True, word.span)
    if not name.startswith(out.engine.prefixes):
        return
    if (meant and not value) or word.text.lower() in spec.disputed:
        where = "in part of its code" if value else "throughout"
        out.report("value-reads-false", name, word, {name: True}, value=shown(name, word.text), where=where)
    if spec.status == "deprecated":
        out.report("name-deprecated", name, word, advice=out.succession(name, spec, word.text).fix)


def _malformed(
    out: Reporter, name: str, spec: Spec, word: Word, error: BadValueError, meant: bool | None
) -> None:
    if not spec.forgiving:
        out.given[name] = ArgumentValue(word.text, False, word.span)
    if word.text.startswith("tcp://") and not spec.forgiving:
        out.report("variable-is-service-link", name, word, holds_later=True)
    elif word.text or not spec.forgiving:
        out.report(
            "value-ignored" if spec.forgiving else "value-invalid",
            name,
            word,
            None if meant is None else {name: meant},
            value=shown(name, word.text),
            expected=error,
            advice="Correct the value." if meant is None else f"Write {int(meant)}.",
        )
