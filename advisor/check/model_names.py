"""Which model a launch serves when its command gives only a mounted path or a variable."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from advisor.catalog.engines import engine_named
from advisor.catalog.models import Model
from advisor.catalog.notices import notice, say
from advisor.catalog.store import Catalog
from advisor.check.contexts import ModelContexts
from advisor.check.verdict import Checked
from advisor.checkpoints.identify import identify
from advisor.findings import Finding
from advisor.launch.arguments.reading import ParsedArguments
from advisor.launch.model import Launch, Word, at
from advisor.launch.text.mentions import mentions
from advisor.rules.certainty import mark_uncertain
from advisor.rules.context import RuleContext
from advisor.support.records import record

_HUB_ID = r"[\w-][\w.-]*/[\w.-]+"
_FORMAT = r"(?:mx|nv)?fp[48]|bf16"


@record
class Stated(Word):
    has_format: bool = True  # False for a name such as glm-5.2, which is given to weights in any format


def stated_model(
    db: Catalog,
    launch: Launch,
    reading: ParsedArguments,
    vendor: str | None,
    known: ModelContexts | None = None,
) -> Stated | None:
    """A name beside the command that says which model it is, if the command itself does not."""
    named, known = reading.model, known or ModelContexts(db)
    if named and (_is_known(known, named, launch) or re.fullmatch(_HUB_ID, named)):
        return None
    own = [*_paths(db, launch, reading), *launch.model_names]
    if exact := next((name for name in own if _is_known(known, name.text, launch)), None):
        return Stated(exact.text, span=exact.span)
    served = reading.given.get("--served-model-name")
    values = (served.value if isinstance(served.value, list) else [served.value]) if served else []
    names = [*own, *(Word(str(value), span=served.span) for value in values if served and served.known)]
    # A folder such as GLM-5.2-pruned holds other weights, whatever they are served as.
    if any(_mention(db, name) and not _spelled(db, name, vendor) for name in _paths(db, launch, reading)):
        return None
    meant = [(name, name.text) for name in names[len(own) :] if _is_known(known, name.text, launch)]
    for name, checkpoint in (*meant, *((name, _spelled(db, name, vendor)) for name in names)):
        if checkpoint:
            return Stated(checkpoint, span=name.span, has_format=bool(re.search(_FORMAT, name.text.lower())))
    return None


def guessed_model(db: Catalog, launch: Launch, reading: ParsedArguments, vendor: str | None) -> Word | None:
    """The checkpoint that the weights' folder suggests, or else the file's name, comments or folder."""
    for path in _paths(db, launch, reading):
        if mention := _mention(db, path):
            return replace(path, text=_checkpoint(mention[0], _stem(path), vendor))
    guess = launch.model_guess
    if guess is None or launch.model_names:
        return None
    return replace(guess, text=_checkpoint(db.index(Model)[guess.text], Path(launch.file or "").name, vendor))


def in_any_format(
    context: RuleContext, findings: Sequence[Finding], judge: Callable[[str], Sequence[Finding]]
) -> list[Finding]:
    """What does not hold for each format in which the model is published is not certain."""
    db, checkpoint = context.db, context.checkpoint
    if not (checkpoint and any(each.serious or (each.repair and each.effect != "note") for each in findings)):
        return list(findings)
    published = (identify(db, name) for name in checkpoint.model.checkpoints)
    others = {
        each.quantization: each.id for each in published if each.quantization != checkpoint.quantization
    }
    own = set(map(_key, judge(checkpoint.id)))
    doubtful = own - own.intersection(*(map(_key, judge(name)) for name in others.values()))
    return [
        mark_uncertain(db, each, "depends-on-format", [say(db, "unknown-format")], model=checkpoint.id)
        if each.effect != "note" and _key(each) in doubtful
        else each
        for each in findings
    ]


def on_a_guess(db: Catalog, plain: Checked, guessed: Checked, model: Word) -> Checked:
    """What only the guessed model brings is never certain, and is not repaired."""
    certain = {_key(finding): finding for finding in plain.findings}
    findings = [at(model.span, notice(db, "model-guessed", model=model.text))]
    for finding in guessed.findings:
        if _key(finding) in certain:
            findings.append(certain[_key(finding)])
        elif finding.effect != "note":
            findings.append(mark_uncertain(db, finding, "depends-on-model", [say(db, "unknown-model")]))
        elif finding.code != "taken-from-file":
            findings.append(replace(finding, repair={}))
    return replace(guessed, findings=tuple(findings), model_guessed=True)


def _key(finding: Finding) -> object:
    return finding.code, finding.effect, finding.setting, finding.line


def _paths(db: Catalog, launch: Launch, reading: ParsedArguments) -> list[Word]:
    """Where the weights come from, and the command's own path. Of either, only the end need be known."""
    flag = engine_named(db, launch.engine).model_flag
    given = reading.given.get(flag)
    if given is None:
        return []
    path = Word(str(given.value), span=given.span)
    return [*filter(None, [launch.origins.get(path.text)]), path]


def _stem(name: Word) -> str:
    return name.text.rstrip("/").rpartition("/")[2]


def _mention(db: Catalog, name: Word) -> tuple[Model, re.Match[str]] | None:
    return next(mentions(db, _stem(name)), None)


def _spelled(db: Catalog, name: Word, vendor: str | None) -> str | None:
    """The checkpoint for a site's own spelling, such as glm5-fp4."""
    stem, mention = _stem(name), _mention(db, name)
    if mention and re.fullmatch(rf"(?i){re.escape(mention[1][0])}([-_]({_FORMAT}))?", stem):
        return _checkpoint(mention[0], stem, vendor)
    return None


def _is_known(known: ModelContexts, name: str, launch: Launch) -> bool:
    return not isinstance(known.identify(name, launch.folder), str)


def _checkpoint(model: Model, name: str, vendor: str | None) -> str:
    """The model's checkpoint in the format that `name` mentions. Plain FP4 is the GPU vendor's kind."""
    stated = re.search(_FORMAT, name.lower())
    if stated is None or stated[0] in model.quantization:
        return model.title if stated else model.hf_id
    tag = {"fp4": "mxfp4" if vendor == "amd" else "nvfp4"}.get(stated[0], stated[0])
    published = next((each for each in model.checkpoints if tag in each.lower()), None)
    return published or f"{model.title}-{tag.upper()}"
