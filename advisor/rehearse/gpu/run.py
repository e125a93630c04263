"""`rehearse --on gpu`, from the node's state to the outcome."""

import os
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from advisor.catalog.store import Catalog
from advisor.diagnose import Diagnosis, diagnose
from advisor.probe.node import Hardware, Node
from advisor.probe.sources import live_node
from advisor.rehearse.gpu.attempt import Attempt
from advisor.rehearse.gpu.compare import KERNEL, other_kernels
from advisor.rehearse.gpu.launch import MASKS, amended
from advisor.rehearse.gpu.memory import compare_memory
from advisor.rehearse.gpu.miniature import NoMiniatureError
from advisor.rehearse.gpu.plan import Plan, make_plan
from advisor.rehearse.results import Change, Outcome, Stage
from advisor.rehearse.subject import Options, Subject
from advisor.support.cache import private_folder

IN_USE_MIB = 1024  # an idle GPU's driver keeps less than this
RELEASE_S = 15  # for the driver to free the memory of a server that has ended
KEPT_LOGS = 20
DECISIONS = (
    "sparse_mla_kernel",
    "attention_backend",
    "block_size",
    "kv_cache_dtype",
    "indexer_dtype",
    "topk_frequency",
)


def obstacle(db: Catalog, subject: Subject) -> str | None:
    """Why the launch cannot be rehearsed on this node's GPUs, if it cannot."""
    node = _this_node(db, subject)
    here, wanted = node.hardware(db), subject.checked.arch
    if here is None:
        return "This machine has no GPU that advisor covers."
    if here.arch != wanted:
        return f"The launch is for {wanted}, and this machine's GPUs are {here.arch}."
    try:
        plan = make_plan(db, subject, here)
    except NoMiniatureError as error:
        return str(error)
    if busy := _busy(node, plan.gpus):
        mask = MASKS[here.vendor == "amd"]
        return f"Another process holds {busy}. Stop it, or set {mask} to GPUs that are idle."
    return None if private_folder() else "advisor's cache folder, where the log goes, cannot be used."


def rehearse_on_gpu(db: Catalog, subject: Subject, options: Options) -> Outcome:
    """Call it only where there is no `obstacle`."""
    here = _this_node(db, subject).hardware(db)
    assert here
    plan = make_plan(db, subject, here, all_layers=options.compare)
    attempt = _attempt(db, subject, plan, options)
    diagnosis = diagnose(db, attempt.log)
    figures, findings = (
        compare_memory(db, plan, attempt.progress.readings) if attempt.progress.ready else ({}, [])
    )
    stages = [*attempt.stages, *_mono_decode(plan, diagnosis)]
    stages += [Stage("real-size", "not-run", finding.message) for finding in findings]
    measured: dict[str, Any] = {"memory": figures} if figures else {}
    if attempt.steps:
        measured["kernels"] = list(_compare(db, subject, attempt, options))
    elif options.compare:
        stages.append(Stage("compare", "not-run", "No decode step of the launch itself could be timed."))
    return Outcome(
        stages=tuple(stages),
        resolved={name: seen.value for name, seen in diagnosis.confirmed.items() if name in DECISIONS},
        changed=(*plan.miniature.changed, *attempt.changed, *_other_changes(subject, plan, here)),
        findings=(*findings, *(match.finding for match in diagnosis.matches)),
        error=attempt.error,
        measured=measured,
        log=attempt.log,
    )


def _this_node(db: Catalog, subject: Subject) -> Node:
    return subject.node if subject.node.source == "live" else live_node(db)


def _busy(node: Node, gpus: int) -> str:
    used = ((gpu.index, gpu.memory_used_mib or 0) for gpu in node.gpus[:gpus])
    return " and ".join(f"{mib / 1024:.1f} GiB on GPU {index}" for index, mib in used if mib >= IN_USE_MIB)


def _attempt(db: Catalog, subject: Subject, plan: Plan, options: Options) -> Attempt:
    """It returns when the GPUs are free again, so that the next server can start."""
    attempt = Attempt(db, subject, plan, options, _new_log(subject.runtime.engine)).run()
    deadline = time.monotonic() + RELEASE_S
    while _busy(live_node(db), plan.gpus) and time.monotonic() < deadline:
        time.sleep(0.5)
    return attempt


def _new_log(engine: str) -> Path:
    folder = (private_folder() or Path()) / "logs"
    folder.mkdir(exist_ok=True)
    for old in sorted(folder.glob("*.log"), reverse=True)[KEPT_LOGS - 1 :]:
        old.unlink(missing_ok=True)
    return folder / f"{time.strftime('%Y%m%d-%H%M%S')}-{time.time_ns() % 10**9:09d}-{engine}.log"


def _compare(db: Catalog, subject: Subject, first: Attempt, options: Options) -> Iterator[dict[str, Any]]:
    plan = first.plan
    yield {"kernel": plan.facts.get(KERNEL), "settings": {}, "steps": first.steps, "log": str(first.log)}
    for kernel, changes in other_kernels(db, plan):
        launch = amended(db, plan.launch, plan.judge.setting_names.inventory, changes)
        told = replace(options, progress=lambda text, name=kernel: options.progress(f"{name}: {text}"))  # type: ignore[misc]
        other = _attempt(db, subject, replace(plan, launch=launch), told)
        row = {"kernel": kernel, "settings": changes, "steps": other.steps, "log": str(other.log)}
        stopped = [stage for stage in other.stages if stage.needed and stage.status != "pass"]
        yield row | ({"reason": stopped[0].reason} if stopped else {})


def _mono_decode(plan: Plan, diagnosis: Diagnosis) -> Iterator[Stage]:
    if not plan.facts.get("runs.mono_decode"):
        return
    seen = getattr(diagnosis.confirmed.get("mono_decode"), "value", None)
    if seen == "active":
        yield Stage("mono-decode", "pass", "The log shows a decode step that took the mono kernels.")
        return
    reason = "The log does not show a decode step that took the mono kernels."
    if plan.one_rank:
        reason = f"Mono decode was not exercised. It needs all {plan.real.tp} GPUs of the launch."
    yield Stage("mono-decode", "not-run", reason, needed=False)


def _other_changes(subject: Subject, plan: Plan, here: Hardware) -> Iterator[Change]:
    yield Change(
        "tokenizer", "The tokenizer is made up, so the chat template and the parsers are not exercised."
    )
    if masks := [name for name in MASKS if subject.env.get(name) not in (None, os.environ.get(name))]:
        yield Change(", ".join(masks), "The rehearsal takes the first GPUs that advisor itself can see.")
    if subject.checked.gpu and here.product != subject.checked.gpu:
        yield Change(
            "GPU",
            f"The launch is for the {subject.checked.gpu}, and this is the {here.product or here.arch}.",
        )
