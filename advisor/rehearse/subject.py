"""What is to be rehearsed: a launch, the engine that will run it, its checkpoint and its GPUs."""

from collections.abc import Callable, Mapping
from dataclasses import field
from pathlib import Path
from typing import Any

from advisor.catalog.conditions import Facts
from advisor.catalog.models import Checkpoint
from advisor.check.verdict import Checked
from advisor.probe.node import Node
from advisor.rehearse.parts import Part
from advisor.rehearse.results import Change
from advisor.support.records import record
from advisor.target.request import Request


@record
class Runtime:
    """An engine and the interpreter that can import it."""

    engine: str
    version: str
    python: Path
    source: Path  # the folder that holds the engine's package; the interpreter may not know of it
    present: bool = True  # False if the engine is neither installed nor in the cache
    cpu_only: bool = False  # the interpreter is one that --download set up, without the GPU libraries


@record
class Subject:
    runtime: Runtime
    entry: tuple[str, ...]  # the start of the command, such as ("vllm", "serve")
    args: tuple[str, ...]  # what follows it, the model included, without what could run code unasked
    env: Mapping[str, str]  # the variables that the launch sets
    model: str  # the word in `args` that names the checkpoint
    checkpoint: Checkpoint | None  # None for a config.json of a model that advisor does not know
    config: Mapping[str, Any]  # the checkpoint's config.json, or one written from capability_db
    node: Node
    request: Request
    checked: Checked  # what `advisor check` makes of the launch
    facts: Facts  # those of its settings that are certain, by the names that rules use, such as `tp`
    # Texts that the launch needs beside it, by path from the working folder, such as that of --config.
    files: Mapping[str, str] = field(default_factory=dict)
    parts: tuple[Part, ...] = ()  # `args`, `env` and `files`, setting by setting
    changed: tuple[Change, ...] = ()  # how those already differ from the launch as it was written
    folder: Path | None = None  # the checkpoint's, if it is on disk
    gpus: int | None = None  # how many GPUs the launch can use on its node, if that is known


@record
class Options:
    compare: bool = False
    timeout: float | None = None  # seconds for one start of the engine; None leaves it to the depth
    progress: Callable[[str], None] = field(default=lambda text: None)  # told what is being done now
