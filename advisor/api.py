"""The Python API: a function for each command. Keyword arguments are named like the command's options.

`--set` is `pins={...}` and `--site` is `sites=[...]`. The results are read-only records, and only what this
module exports is public.

Bad input raises InputError. A node with nothing to plan for makes `recommend` raise Unsupported.
"""

import functools
import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, TypedDict

from typing_extensions import Unpack

from advisor import export as exports
from advisor.catalog.builds import Install
from advisor.catalog.integrity import open_catalog
from advisor.catalog.store import Catalog
from advisor.check import run
from advisor.check.gate import Gate, only_check, save
from advisor.check.policy import Outcome, Report, Unreadable
from advisor.check.project import Project, Settings, find_project
from advisor.check.verdict import Checked, Verdict
from advisor.check.waivers import Waived, Waiver
from advisor.deployment.model import Alternative, Deployment, Layout, Member
from advisor.errors import AdvisorError, InputError, NotCovered, Unsupported
from advisor.export import Exported
from advisor.findings import Citation, Finding
from advisor.launch import sources
from advisor.memory.interval import Interval
from advisor.memory.model import Fit, Pool
from advisor.probe.node import Device, Node
from advisor.recommend.advice import Advice, PlannedTarget, Ported
from advisor.recommend.decisions import Decision, Extra, Rejected
from advisor.recommend.planning import advise
from advisor.rehearse.results import Change, EngineError, Rehearsal, Stage
from advisor.target.request import Request, read_request
from advisor.target.resolve import find_node
from advisor.verify.results import Server, ServerCheck, Timing, Verification

__all__ = [
    "Advice",
    "AdvisorError",
    "Alternative",
    "Change",
    "Checked",
    "Citation",
    "Decision",
    "Deployment",
    "Device",
    "EngineError",
    "Exported",
    "Extra",
    "Finding",
    "Fit",
    "InputError",
    "Install",
    "Interval",
    "Layout",
    "Member",
    "Node",
    "NotCovered",
    "Outcome",
    "Plan",
    "PlannedTarget",
    "Pool",
    "Ported",
    "Rehearsal",
    "Rejected",
    "Report",
    "Server",
    "ServerCheck",
    "Stage",
    "Target",
    "Timing",
    "Unreadable",
    "Unsupported",
    "Verdict",
    "Verification",
    "Waived",
    "Waiver",
    "check",
    "check_files",
    "export",
    "probe",
    "recommend",
    "rehearse",
    "render_report",
    "verify",
]

PathLike = str | os.PathLike[str]


class Where(TypedDict, total=False):
    """Which node and which installed engine. With none of these, this machine's."""

    node: PathLike
    sysroot: PathLike
    engine_path: PathLike
    python: PathLike
    sites: Sequence[PathLike]


class Target(Where, total=False):
    """The keywords, for type checkers. `Request` declares and validates them."""

    gpu: str
    gpus: int
    engine: str
    engine_version: str
    tp: int
    context: int | str
    concurrency: int | Sequence[int]
    draft_tokens: int
    expert_parallel: bool
    data_parallel: int
    kv_connector: bool
    allow_lossy: bool
    pins: Mapping[str, str | int | bool]


class Plan(Target, total=False):
    """The further keywords of `recommend` and `export`."""

    goal: Literal["latency", "throughput"]
    nodes: int
    replicas: int
    dp_attention: int
    pipeline_parallel: int
    context_parallel: int
    prefill_context_parallel: int
    prefill: int
    decode: int
    from_file: PathLike
    flags: Sequence[str]


def probe(**where: Unpack[Where]) -> Node:
    """The GPUs that this process can use, and the installed engines."""
    if unexpected := where.keys() - Where.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {min(unexpected)!r}")
    request = read_request(where)
    return find_node(open_catalog(request.sites), request)


def recommend(model: PathLike | None, **target: Unpack[Plan]) -> Advice:
    """The decisions and the launch. Look at `findings` before you start it.

    With `from_file`, the model may be None.
    """
    request = _request(model, target)
    return advise(open_catalog(request.sites), request)


def export(
    model: PathLike | None, *, format: str = "env", image: str | None = None, **target: Unpack[Plan]
) -> tuple[Exported, Advice]:
    """The text of a file, and the advice in it. Look at its `findings` before you deploy the file."""
    request = _request(model, target)
    db = open_catalog(request.sites)
    advice = advise(db, exports.for_image(db, request, image))
    return exports.export(db, advice, format, image), advice


def check(
    launch: str | os.PathLike[str] | Sequence[str],
    *,
    model: PathLike | None = None,
    env: Mapping[str, str] | None = None,
    env_files: Sequence[PathLike] = (),
    from_version: str | None = None,
    fix: bool = False,
    safe: bool = False,
    ignore: Sequence[str] = (),
    **target: Unpack[Target],
) -> Verdict:
    """Judge the text of a launch (a str), a file (a Path), or a command's words with the variables `env`.

    With `fix`, the verdict is on the corrected launch and holds its text. No file is written.
    Findings that `ignore` or a comment waives are left out. Only `check_files` reads advisor.toml.
    """
    request = _request(model, target)
    settings = Settings(request, from_version, ignore=_texts(ignore))
    gate = Gate(settings, Project(), _fixer(safe) if fix else only_check)
    return gate.check_source(_source(gate.db, request, launch, env, env_files)).outcomes[0].verdict


def check_files(
    *paths: PathLike,
    model: PathLike | None = None,
    config: PathLike | None = None,
    ignore: Sequence[str] = (),
    strict: bool = False,
    allow_empty: bool = False,
    env_files: Sequence[PathLike] = (),
    from_version: str | None = None,
    every_choice: bool = False,
    write: bool = False,
    safe: bool = False,
    **target: Unpack[Target],
) -> Report:
    """Judge files and folders as the command does, with advisor.toml. With `write`, correct them in place."""
    settings = Settings(
        _request(model, target),
        from_version,
        tuple(map(Path, env_files)),
        strict,
        _texts(ignore),
        every_choice,
    )
    project = find_project(Path(config) if config else None)
    gate = Gate(settings, project, _fixer(safe) if write else only_check)
    return gate.check_paths([Path(each) for each in paths], allow_empty, save if write else None)


def render_report(
    report: Report, format: Literal["json", "sarif", "github"], sites: Sequence[PathLike] = ()
) -> str:
    """What `check --format` prints for a report."""
    from advisor.render.for_programs import rendered

    return rendered(open_catalog(read_request({"sites": sites}).sites), report, format)


def _fixer(safe: bool) -> Callable[..., tuple[Verdict, sources.Source]]:
    """With `safe`, what merely tunes a launch that works is left alone."""
    return functools.partial(run.check_and_fix, safe_only=safe)


def _texts(given: Sequence[str]) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(given)


def rehearse(
    launch: str | os.PathLike[str] | Sequence[str] | None = None,
    *,
    model: PathLike | None = None,
    on: Literal["auto", "cpu", "gpu"] = "auto",
    download: bool = False,
    env: Mapping[str, str] | None = None,
    env_files: Sequence[PathLike] = (),
    number: int | None = None,
    blame: bool = True,
    compare: bool = False,
    timeout: float | None = None,
    **target: Unpack[Target],
) -> Rehearsal:
    """Start the real engine without the weights, on a launch as `check` takes it or on the recommendation.

    `number` picks one of several launches, counting from 1.
    """
    from advisor.rehearse.run import Rehearser
    from advisor.rehearse.subject import Options

    request = _request(model, target)
    db = open_catalog(request.sites)
    source = None if launch is None else _source(db, request, launch, env, env_files)
    with Rehearser(db, on, download, blame, Options(compare, timeout)) as rehearser:
        return rehearser.rehearse(request, source, number)


def verify(
    url: str,
    *,
    model: str | None = None,
    gpu: str | None = None,
    max_context: int | str | None = None,
    thorough: bool = False,
    only: Sequence[str] = (),
    mono_limit: int | None = None,
    seed: int | None = None,
    api_key_env: str | None = None,
    timeout: float = 600.0,
    dry_run: bool = False,
    save: PathLike | None = None,
    sites: Sequence[PathLike] = (),
) -> Verification:
    """Test whether a running server gives right answers. It writes files only to `save`."""
    from advisor.verify import run as verifying
    from advisor.verify.options import Options

    request = read_request({"model": model, "gpu": gpu, "sites": sites})
    options = Options(
        api_key_env,
        max_context,
        mono_limit,
        thorough,
        _texts(only),
        seed,
        timeout,
        dry_run,
        Path(save) if save else None,
    )
    verification = verifying.verify(open_catalog(request.sites), url, request, options)
    if verification.interrupted:
        raise KeyboardInterrupt
    return verification


def _source(
    db: Catalog,
    request: Request,
    launch: str | os.PathLike[str] | Sequence[str],
    env: Mapping[str, str] | None,
    env_files: Sequence[PathLike],
) -> sources.Source:
    files = [Path(each) for each in env_files]
    if env is not None and isinstance(launch, str | os.PathLike):
        raise InputError("env goes with a command given as a list of words")
    if isinstance(launch, str):
        return sources.from_text(db, launch, engine=request.engine, env_files=files)
    if isinstance(launch, os.PathLike):
        return sources.from_file(db, Path(launch), request.engine, files)
    return sources.from_command(db, launch, env or {}, request.engine, files)


def _request(model: PathLike | None, target: Mapping[str, Any]) -> Request:
    return read_request({**target, "model": os.fspath(model) if isinstance(model, os.PathLike) else model})
