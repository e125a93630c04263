"""A whole rehearsal: the engine found, the launch started at one depth, and its refusal explained."""

import shlex
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any, cast

from advisor.catalog.engines import engine_named
from advisor.catalog.notices import notice, say
from advisor.catalog.store import Catalog
from advisor.check.checker import LaunchChecker
from advisor.errors import InputError
from advisor.findings import Finding, by_seriousness
from advisor.launch.model import Launch
from advisor.launch.sources import Source
from advisor.rehearse.blame import Blame, find_blame, label, refusal_finding
from advisor.rehearse.cpu.run import Cpu
from advisor.rehearse.prepare import recommended, subject_of
from advisor.rehearse.results import Outcome, Rehearsal, Stage
from advisor.rehearse.runtimes import find_runtime
from advisor.rehearse.subject import Options, Subject
from advisor.rules.wording import show
from advisor.target.request import Request

DEPTHS = ("auto", "cpu", "gpu")


class Rehearser:
    """Rehearses one launch after another. Within the `with` block the CPU depth keeps the engine imported."""

    def __init__(
        self,
        db: Catalog,
        on: str = "auto",
        download: bool = False,
        blame: bool = True,
        options: Options | None = None,
    ) -> None:
        self.options = options or Options()
        if on not in DEPTHS:
            raise InputError(f"--on takes {', '.join(DEPTHS)}, not {on!r}")
        if self.options.compare and on == "cpu":
            raise InputError("--compare times kernels, so it needs --on gpu")
        self.db, self.download, self.blame = db, download, blame
        self.on = "gpu" if self.options.compare else on
        self.cpu = Cpu(db, self.options.timeout)

    def __enter__(self) -> "Rehearser":
        return self

    def __exit__(self, *_: object) -> None:
        self.cpu.close()

    def rehearse(
        self, request: Request, source: Source | None = None, number: int | None = None
    ) -> Rehearsal:
        """With no `source`, the recommendation. `number` picks one of its launches, counting from 1."""
        if request.sweep:
            raise InputError("rehearse takes one --concurrency")
        if source and request.pins:
            raise InputError("a launch is rehearsed as it is written, so it takes no --set")
        if source is None and request.model is None:
            raise InputError("give a launch to rehearse, or --model to rehearse its recommendation")
        db, launch = self.db, _chosen(self.db, request, source, number) if source else None
        runtime, request = find_runtime(db, request, launch, self.download, self.options.progress)
        started = time.monotonic()
        source = source or recommended(db, request)
        subject = subject_of(db, request, launch or source.launches[0], runtime)
        on, outcome = self._start(subject)
        findings = [*outcome.findings, *_differences(db, subject, outcome.resolved)]
        blame = None
        if outcome.verdict == "refused":
            blame = self._find_blame(subject, on, outcome) if self.blame else None
            findings.insert(0, refusal_finding(db, subject, outcome, blame))
        findings += [each for each in subject.checked.findings if each.effect != "note"]
        checked = subject.checked
        rehearsal = Rehearsal(
            verdict=outcome.verdict,
            on="gpu" if on == "gpu" else "cpu",
            engine=checked.engine,
            engine_title=checked.engine_title,
            engine_version=checked.engine_version,
            model=checked.model or subject.model,
            gpu=str(checked.gpu or checked.arch),
            arch=str(checked.arch),
            command=_command(db, subject),
            stages=outcome.stages,
            resolved=outcome.resolved,
            changed=(*outcome.changed, *subject.changed),
            findings=by_seriousness(replace(each, repair={}) for each in findings),
            error=outcome.error,
            blamed=tuple(map(label, blame.parts)) if blame else (),
            measured=outcome.measured,
            log=outcome.log,
            seconds=round(time.monotonic() - started, 1),
        )
        return cast(Rehearsal, _masked(rehearsal, source.mask))

    def _start(self, subject: Subject) -> tuple[str, Outcome]:
        db, runtime = self.db, subject.runtime
        depth = "gpu" if self.on == "gpu" else "cpu"
        if not runtime.present:
            values = {"engine": subject.checked.engine_title, "version": runtime.version}
            return depth, Outcome((Stage("import", "not-run", say(db, "rehearsal-no-engine", values)),))
        if unknown := [str(part) for part in subject.parts if not part.known]:
            reason = say(db, "rehearsal-unresolved", {"parts": ", ".join(f"`{each}`" for each in unknown)})
            return depth, Outcome((Stage("parse", "not-run", reason),))
        if self.on != "cpu":
            from advisor.rehearse.gpu.run import obstacle, rehearse_on_gpu

            hindrance = say(db, "rehearsal-cpu-only") if runtime.cpu_only else obstacle(db, subject)
            if hindrance is None:
                return "gpu", rehearse_on_gpu(db, subject, self.options)
            if self.on == "gpu":
                return "gpu", Outcome((Stage("gpu", "not-run", hindrance),))
        self.options.progress(f"Starting {subject.checked.engine_title} on an imitated GPU")
        return "cpu", self.cpu.rehearse(subject)

    def _find_blame(self, subject: Subject, on: str, refusal: Outcome) -> Blame | None:
        """Always on the CPU, where one more start costs seconds."""
        self.options.progress("Looking for the setting to blame")
        if on == "gpu":
            again = self.cpu.rehearse(subject)
            if again.verdict != "refused" or not _same_error(again, refusal):
                return None
            refusal = again
        log = self.cpu.log
        blame = find_blame(self.db, subject, refusal, self.cpu.rehearse)
        self.cpu.log = log
        return blame


def _same_error(one: Outcome, other: Outcome) -> bool:
    return bool(one.error and other.error and one.error.frames[-1:] == other.error.frames[-1:])


def _chosen(db: Catalog, request: Request, source: Source, number: int | None) -> Launch:
    """Of the launches that `check` lists for this input."""
    offered = LaunchChecker(db, request).stated.chosen(source.launches)
    launches = [each for each in offered if not each.follower]
    if number is None and len(launches) == 1:
        return launches[0]
    if number is None or not 1 <= number <= len(launches):
        places = ", ".join(
            f"{index} ({each.variant or each.role or f'line {each.line}'})"
            for index, each in enumerate(launches[:20], 1)
        )
        raise InputError(f"the input holds {len(launches)} launches; choose one with --launch: {places}")
    return launches[number - 1]


def _differences(db: Catalog, subject: Subject, resolved: Mapping[str, Any]) -> Iterator[Finding]:
    for setting, (ours, theirs) in compared(subject.facts, resolved).items():
        if ours != theirs:
            words = {"engine": subject.checked.engine_title, "ours": show(ours), "theirs": show(theirs)}
            yield notice(db, "engine-decides-otherwise", setting=setting, **words)  # type: ignore[arg-type]


def compared(facts: Mapping[str, Any], resolved: Mapping[str, Any]) -> dict[str, tuple[Any, Any]]:
    """Our value and the engine's, for each decision that both know."""
    ours = {name.removeprefix("runs."): value for name, value in facts.items() if name.startswith("runs.")}
    if ours.get("topk_frequency"):
        ours["topk_reuse"] = ours["topk_frequency"] > 1
    return {name: (ours[name], value) for name, value in resolved.items() if ours.get(name) is not None}


def _command(db: Catalog, subject: Subject) -> str:
    prefixes = engine_named(db, subject.runtime.engine).prefixes
    own = [f"{name}={shlex.quote(value)}" for name, value in subject.env.items() if name.startswith(prefixes)]
    return " ".join([*own, shlex.join([*subject.entry, *subject.args])])


def _masked(value: Any, mask: Callable[[str], str]) -> Any:
    """The same record, with no secret in any of its texts."""
    if isinstance(value, str):
        return mask(value)
    if isinstance(value, tuple):
        return tuple(_masked(each, mask) for each in value)
    if hasattr(value, "__dataclass_fields__"):
        return replace(
            value, **{name: _masked(getattr(value, name), mask) for name in value.__dataclass_fields__}
        )
    return value
