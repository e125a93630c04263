"""From a launch as it is written, or from a recommendation, to what a rehearsal starts."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from advisor.catalog.engines import engine_named
from advisor.catalog.models import Checkpoint
from advisor.catalog.notices import say
from advisor.catalog.rehearsals import Omission
from advisor.catalog.store import Catalog
from advisor.check.checker import LaunchChecker
from advisor.check.model_names import stated_model
from advisor.check.release_check import ReleaseCheck
from advisor.checkpoints.files import cached_snapshot, is_file, read_config
from advisor.checkpoints.identify import identify
from advisor.checkpoints.writing import config_for
from advisor.errors import AdvisorError, InputError, Unsupported
from advisor.launch import sources
from advisor.launch.arguments.reading import read_launch
from advisor.launch.model import Launch
from advisor.launch.sources import Source
from advisor.recommend.planning import advise
from advisor.rehearse import parts
from advisor.rehearse.results import Change
from advisor.rehearse.subject import Runtime, Subject
from advisor.rules.arithmetic import count
from advisor.rules.context import RuleContext
from advisor.target.request import Request
from advisor.target.resolve import gpus_counted, node_facts, workload_facts


def recommended(db: Catalog, request: Request) -> Source:
    """The recommendation, as a launch."""
    advice = advise(db, request)
    return sources.from_command(db, advice.command, advice.env)


def subject_of(db: Catalog, request: Request, launch: Launch, runtime: Runtime) -> Subject:
    request = replace(request, pins={})
    checker = LaunchChecker(db, request)
    node, build = checker.stated.node_of(launch), checker.build_of(launch)
    if node.hardware(db) is None:
        raise Unsupported(node.findings)
    inventory = [*build.inventories.values()][-1]
    reading = read_launch(db, launch, inventory)
    hint = None if request.model else stated_model(db, launch, reading, checker.stated.vendor_of(launch))
    named = request.model or (hint.text if hint else reading.model)
    if named is None:
        raise InputError("the launch names no model that can be read without running it; give --model")
    checkpoint, folder, config = _checkpoint(db, named, "." if request.model else launch.folder)
    facts = node_facts(db, request, node) | workload_facts(request) | {"recommending": False}
    judge = RuleContext(db, build, checkpoint, facts).judges[-1]

    engine = engine_named(db, launch.engine)
    whole = parts.split(db, launch, inventory)
    if reading.model is None:
        whole = _with_model(whole, engine.model_flag, named)
    kept, changed = parts.omit(whole, (each for each in db.all(Omission) if not each.only_on_cpu))
    for part in [each for each in kept if not each.known]:
        if part.optional or (part.kind == "variable" and not part.name.startswith(engine.prefixes)):
            kept.remove(part)
            changed.append(Change(part.name or str(part), say(db, "changed-unknown")))
    entry = engine.entry_point(launch.entry)
    if entry.wrapper:
        changed.append(Change("launcher", say(db, "changed-launcher", {"launcher": entry.name})))
        entry = engine.entry_points[0]
    if folder is None:
        changed.append(Change("config.json", say(db, "changed-config")))
    elif any(change.what == "--trust-remote-code" for change in changed):
        config = {key: value for key, value in config.items() if key != "auto_map"}
    counted = request.gpus or (node is checker.node and gpus_counted(request, node))
    return Subject(
        runtime=runtime,
        entry=entry.command or ("python", "-m", str(entry.module)),
        model=reading.model or named,
        checkpoint=checkpoint,
        config=config,
        folder=folder,
        node=node,
        gpus=min(filter(None, (launch.gpus, count(facts, "gpus") if counted else None)), default=None),
        request=request,
        checked=checker.inspect(launch),
        facts=ReleaseCheck(judge, launch, reading, Request()).facts,
        changed=tuple(changed),
        **parts.joined(kept),
    )


def _checkpoint(
    db: Catalog, name: str, start: str
) -> tuple[Checkpoint | None, Path | None, Mapping[str, Any]]:
    """A model that advisor does not know can be rehearsed too, if its config.json is here."""
    try:
        checkpoint = identify(db, name, start)
    except AdvisorError:
        path = Path(start, name).absolute()
        folder = cached_snapshot(name) or (path.parent if is_file(path) else path)
        if not is_file(folder / "config.json"):
            raise
        return None, folder, read_config(folder / "config.json")
    if checkpoint.folder is None:
        return checkpoint, None, config_for(db, checkpoint)
    file = Path(start, name) if is_file(Path(start, name)) else checkpoint.folder / "config.json"
    return checkpoint, checkpoint.folder, read_config(file)


def _with_model(whole: list[parts.Part], flag: str, model: str) -> list[parts.Part]:
    """The launch with --model's checkpoint where its own is a variable, or missing."""
    words = [each for each in whole if each.kind != "variable"]
    first = words[0] if words and words[0].kind == "word" and not words[0].known else None
    return [
        parts.Part("word", "", (model,)),
        *(each for each in whole if each is not first and each.name != flag),
    ]
