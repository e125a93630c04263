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
from advisor.rules.context import RuleContext
from advisor.target.request import Request
from advisor.target.resolve import gpus_counted, node_facts


def recommended(db: Catalog, request: Request) -> Source:
    """The recommendation, as a launch."""
    advice = advise(db, request)
    return sources.from_command(db, advice.command, advice.env)


def subject_of(db: Catalog, request: Request, launch: Launch, runtime: Runtime) -> Subject:
    request = replace(request, pins={})
    checker = LaunchChecker(db, request)
    if checker.node.hardware(db) is None:
        raise Unsupported(checker.node.findings)
    build = checker.build_of(launch)
    inventory = [*build.inventories.values()][-1]
    reading = read_launch(db, launch, inventory)
    model = reading.model or request.model
    if model is None:
        raise InputError("the launch names no model that can be read without running it; give --model")
    checkpoint, folder, config = _checkpoint(
        db, request.model or model, "." if request.model else launch.folder
    )
    context = RuleContext(
        db, build, checkpoint, {**node_facts(db, request, checker.node), "recommending": False}
    )

    engine = engine_named(db, launch.engine)
    entry = engine.entry_point(launch.entry)
    whole = parts.split(db, launch, inventory)
    if reading.model is None:
        whole = _with_model(whole, engine.model_flag, model)
    kept, changed = parts.omit(whole, (each for each in db.all(Omission) if not each.only_on_cpu))
    kept = [
        each
        for each in kept
        if each.known or each.kind != "variable" or each.name.startswith(engine.prefixes)
    ]
    if entry.wrapper:
        changed.append(Change("launcher", say(db, "changed-launcher", {"launcher": entry.name})))
        entry = engine.entry_points[0]
    if folder is None:
        changed.append(Change("config.json", say(db, "changed-config")))
    elif any(change.what == "--trust-remote-code" for change in changed):
        config = {key: value for key, value in config.items() if key != "auto_map"}
    counted = node_facts(db, request, checker.node)["gpus"] if gpus_counted(request, checker.node) else None
    return Subject(
        runtime=runtime,
        entry=entry.command or ("python", "-m", str(entry.module)),
        model=model,
        checkpoint=checkpoint,
        config=config,
        folder=folder,
        node=checker.node,
        gpus=min(filter(None, (launch.gpus, counted)), default=None),  # type: ignore[arg-type]
        request=request,
        checked=checker.inspect(launch),
        facts=ReleaseCheck(context.judges[-1], launch, reading, request).facts,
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
