"""A whole selfcheck: plan the jobs, run them on every GPU, and draw conclusions."""

import math
import os
import shutil
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from advisor.catalog.builds import Install
from advisor.catalog.checks import KernelAdapter
from advisor.catalog.choices import DecisionSpec
from advisor.catalog.models import Geometry
from advisor.catalog.notices import notice
from advisor.catalog.standing import LEVELS, standing
from advisor.catalog.store import Catalog
from advisor.errors import AdvisorError
from advisor.findings import SERIOUS
from advisor.probe.node import Device
from advisor.recommend.advice import Advice
from advisor.selfcheck import plan, speed, verdicts
from advisor.selfcheck.protocol import TIMEOUT, Ceiling, Job, Kernel, Outcome, Session, too_little_memory
from advisor.selfcheck.results import Check, Comparison, Report
from advisor.selfcheck.supervisor import Lane, run_lanes

Kernels = Literal["auto", "engine", "builtin"]
Advise = Callable[[Mapping[str, str]], Advice]  # the advice with these decisions pinned

_COMPARED_CHECKS = ("attention-decode", "indexer-decode", "block-selection")
_QUIET = {"VLLM_NO_USAGE_STATS": "1", "DO_NOT_TRACK": "1", "HF_HUB_OFFLINE": "1"}


@dataclass(frozen=True)
class Setup:
    """Where and how the checks run."""

    devices: Sequence[Device]  # this node's, whatever the advice was planned for
    install: Install | None = None
    python: str | None = None  # left out: the install's interpreter, else this one
    kernels: Kernels = "auto"
    seed: int = 0
    timeout: float = TIMEOUT
    watch: Callable[[Sequence[Lane]], None] = lambda lanes: None
    end: float = math.inf  # by time.monotonic: what has not finished then is not run


def run_selfcheck(
    db: Catalog, advice: Advice, geometry: Geometry, setup: Setup, compare: Advise | None = None
) -> Report:
    """Test the advice's kernels. With `compare`, also time the legal choices that it rejected."""
    started = time.monotonic()
    devices = tuple(device for device in setup.devices if device.arch == advice.target.arch)
    run = _Run(db, setup, advice)
    on_engine = setup.kernels == "engine" or (setup.kernels == "auto" and setup.install is not None)
    builtin = plan.builtin_jobs(db, advice, geometry)
    if on_engine:
        jobs = plan.engine_jobs(db, advice, geometry)
        checks = run.on(devices, jobs, plan.parser_job(advice, geometry))
        kernels = {job.name for job in jobs if job.needed and not job.name.startswith("mono")}
        doubted = {c.device for c in checks if c.name in kernels and c.outcome.status != "pass"}
        if setup.kernels == "auto" and (again := [device for device in devices if device.index in doubted]):
            checks += run.on(again, [replace(job, needed=False) for job in builtin])
    else:
        checks = run.on(devices, builtin)
    final = verdicts.judged(db, devices, checks)
    comparisons = None
    if compare:
        comparisons = tuple(_compare(db, advice, geometry, setup, compare, devices[:1], final))
    findings, title = list(verdicts.conclusions(db, devices, final)), advice.facts["engine_title"]
    if setup.kernels == "auto" and not on_engine:
        findings.append(notice(db, "selfcheck-no-engine", engine=title))
    seconds = time.monotonic() - started
    installed = f"{title} {setup.install.version or ''}".strip() if on_engine and setup.install else None
    return Report(
        advice.target,
        devices,
        run.ceilings,
        final,
        comparisons,
        tuple(findings),
        seconds,
        installed,
        tuple(checks),
        {name: decision.value for name, decision in advice.decisions.items()},
    )


class _Run:
    """Jobs under one advice's environment."""

    def __init__(self, db: Catalog, setup: Setup, advice: Advice) -> None:
        self.db = db
        self.setup = setup
        self.arch = advice.target.arch
        self.facts = advice.facts
        self.engine = advice.target.engine
        self.python = setup.python or (setup.install and setup.install.python) or sys.executable
        self.env = {**os.environ, **advice.env, **_QUIET}
        self.env["PATH"] = _path_with_tools_of(self.python, self.env.get("PATH", os.defpath))
        self.ceilings: dict[int, Ceiling] = {}

    def on(self, devices: Sequence[Device], jobs: Sequence[Job], *without_gpu: Job) -> list[Check]:
        """The checks as observed. One that was kept from a kernel that a twin has passed is run again."""
        places: Sequence[Device | None] = devices or (None,)
        work = [(device, [self._hindered(job, device) for job in jobs]) for device in places]
        work.append((None, [self._hindered(job, None, uses_gpu=False) for job in without_gpu]))
        checks = self._observe(work)
        behind = {
            (check.device, check.name)
            for check in checks
            if verdicts.excuse(self.db, checks, check) and verdicts.passed_by_twin(devices, checks, check)
        }
        again = self._observe(
            [(gpu, [job for job in jobs if (gpu.index, job.name) in behind]) for gpu in devices]
        )
        newer = {(check.device, check.name): replace(check, second_try=True) for check in again}
        return [newer.get((check.device, check.name), check) for check in checks]

    def _observe(self, work: Sequence[tuple[Device | None, Sequence[Job]]]) -> list[Check]:
        lanes = [self._lane(device, [job for job in own if not job.obstacle]) for device, own in work]
        run_lanes(lanes, self.setup.timeout, self.setup.watch, self.setup.end)
        checks = []
        for (device, own), lane in zip(work, lanes, strict=True):
            outcomes = dict(zip((job.name for job in lane.session.jobs), lane.outcomes, strict=True))
            for job in own:
                outcome = Outcome("not-run", job.obstacle) if job.obstacle else outcomes[job.name]
                checks.append(self._check(job, device, outcome))
            if device and lane.ceiling:
                self.ceilings.setdefault(device.index, lane.ceiling)
        return checks

    def _check(self, job: Job, device: Device | None, outcome: Outcome) -> Check:
        adapters = tuple(kernel.name for kernel in job.kernels)
        standings = (standing(self.db, self.db.index(KernelAdapter)[name], self.arch) for name in adapters)
        return Check(
            job.name,
            device.index if device else None,
            job.source,
            replace(outcome, function=outcome.function or job.function),
            job.needed,
            adapters,
            min(standings, key=lambda each: (LEVELS.index(each.level), each.passed_on), default=None),
            job.beyond_launch,
            job.kernels[0].leaves_out if job.kernels and job.routine != "retrieval" else "",
        )

    def _hindered(self, job: Job, device: Device | None, uses_gpu: bool = True) -> Job:
        obstacle = None
        if uses_gpu and device is None:
            obstacle = f"This node has no {self.arch} GPU that this process can use."
        elif job.source == "engine" and self.setup.install is None:
            obstacle = f"{self.engine} is not installed here. Name its interpreter with --python."
        elif device and device.memory_mib and device.memory_used_mib:
            # Before any context is opened, since that takes memory too.
            obstacle = too_little_memory((device.memory_mib - device.memory_used_mib) << 20)
        return replace(job, obstacle=obstacle or job.obstacle)

    def _lane(self, device: Device | None, jobs: Sequence[Job]) -> Lane:
        install = self.setup.install
        jobs = plan.with_builds(self.db, self.facts, jobs)
        folder = str(Path(install.path).resolve().parent) if install and install.path else None
        session = Session(
            f"cuda:{device.index}" if device else None, self.arch, tuple(jobs), self.setup.seed, folder
        )
        return Lane(session, self.python, self.env)


def _path_with_tools_of(python: str, path: str) -> str:
    """The engines start ninja by name, and pip puts it beside the interpreter: beside the link, in a venv."""
    folder = str(Path(shutil.which(python) or python).absolute().parent)
    return path if folder in path.split(os.pathsep) else f"{folder}{os.pathsep}{path}"


def _calls(job: Job) -> list[Kernel]:
    """Its kernels and pages, wherever those pages lie."""
    return [replace(kernel, reach=0, interleaved=False, stride=None, leaves_out="") for kernel in job.kernels]


def _compare(
    db: Catalog,
    advice: Advice,
    geometry: Geometry,
    setup: Setup,
    advise: Advise,
    devices: Sequence[Device],
    checks: Sequence[Check],
) -> Iterator[Comparison]:
    index = devices[0].index if devices else None
    chosen = {
        check.name: check.outcome for check in checks if (check.source, check.device) == ("engine", index)
    }
    planned = {job.name: _calls(job) for job in plan.engine_jobs(db, advice, geometry)}
    for name in (each.name for each in db.all(DecisionSpec) if each.compared):
        decision = advice.decisions[name]
        for rejected in (each for each in decision.rejected if each.effect not in SERIOUS):
            try:
                other = advise({name: str(rejected.value)})
            except AdvisorError:
                continue
            refusals = {each.code for each in other.findings if each.serious}
            if other.decisions[name].value != rejected.value or refusals - {f.code for f in advice.findings}:
                continue
            blank = Comparison(name, decision.value, rejected.value, "not-run", "No engine kernel ran.")
            jobs = [
                replace(job, shape=plan.shape_of(advice, geometry))
                for job in plan.engine_jobs(db, other, geometry)
                if job.name in _COMPARED_CHECKS and _calls(job) != planned[job.name]
            ]
            if not jobs:
                yield replace(blank, verdict="same-kernels", reason="Both run the same kernels and pages.")
            elif not chosen:
                yield blank
            else:
                timed = _Run(db, setup, other).on(devices, jobs)
                yield speed.weigh(blank, chosen, {check.name: check.outcome for check in timed})
