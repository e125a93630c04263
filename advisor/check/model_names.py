"""Which model a launch serves when its command gives only a mounted path or a variable."""

import re
from dataclasses import replace
from pathlib import Path

from advisor.catalog.engines import engine_named
from advisor.catalog.models import Model
from advisor.catalog.notices import notice, say
from advisor.catalog.store import Catalog
from advisor.check.contexts import ModelContexts
from advisor.check.verdict import Checked
from advisor.findings import Finding
from advisor.launch.arguments.reading import ParsedArguments
from advisor.launch.model import Launch, Word, at
from advisor.launch.text.mentions import mentions
from advisor.rules.certainty import mark_uncertain

_HUB_ID = r"[\w-][\w.-]*/[\w.-]+"
_FORMAT = r"(?:mx|nv)?fp[48]|bf16"


def stated_model(
    db: Catalog,
    launch: Launch,
    reading: ParsedArguments,
    vendor: str | None,
    known: ModelContexts | None = None,
) -> Word | None:
    """A name beside the command that says which model it is, if the command itself does not."""
    named, known = reading.model, known or ModelContexts(db)
    if named and (_is_known(known, named, launch) or re.fullmatch(_HUB_ID, named)):
        return None
    names = list(launch.model_names)
    if (served := reading.given.get(engine_named(db, launch.engine).served_name_flag or "")) and served.known:
        values = served.value if isinstance(served.value, list) else [served.value]
        names += [Word(str(value), span=served.span) for value in values]
    if exact := next((name for name in names if _is_known(known, name.text, launch)), None):
        return exact
    for name in names:  # a site's own spelling, such as glm5-fp4
        stem = name.text.rpartition("/")[2]
        for model, match in mentions(db, stem):
            if match.start() == 0 and re.fullmatch(rf"(?i)([-_]({_FORMAT}))?", stem[match.end() :]):
                return replace(name, text=_checkpoint(model, stem, vendor))
    return None


def guessed_model(db: Catalog, launch: Launch, vendor: str | None) -> Word | None:
    """The checkpoint that a script's name or its comments suggest."""
    guess = launch.model_guess
    if guess is None:
        return None
    return replace(guess, text=_checkpoint(db.index(Model)[guess.text], Path(launch.file or "").name, vendor))


def on_a_guess(db: Catalog, plain: Checked, guessed: Checked, model: Word) -> Checked:
    """What only the guessed model brings is never certain, and is not repaired."""

    def key(finding: Finding) -> object:
        return finding.code, finding.effect, finding.setting, finding.line

    certain = {key(finding): finding for finding in plain.findings}
    findings = [at(model.span, notice(db, "model-guessed", model=model.text))]
    for finding in guessed.findings:
        if key(finding) in certain:
            findings.append(certain[key(finding)])
        elif finding.effect != "note":
            findings.append(mark_uncertain(db, finding, "depends-on-model", [say(db, "unknown-model")]))
        elif finding.code != "taken-from-file":
            findings.append(replace(finding, repair={}))
    return replace(guessed, findings=tuple(findings), model_guessed=True)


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
