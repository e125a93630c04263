"""From a recommendation to the jobs that test it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from advisor.catalog.cache_layouts import CacheLayout
from advisor.catalog.checks import KernelAdapter, KernelGap, KernelPages, MonoPreconditions, Role
from advisor.catalog.conditions import Facts, holds
from advisor.catalog.kernel_builds import KernelBuild
from advisor.catalog.models import Geometry, Model
from advisor.catalog.store import Catalog
from advisor.recommend.advice import Advice
from advisor.selfcheck.protocol import FAR, FARTHEST, GIB, Build, Job, Kernel, Shape, Source

DEFAULT_MODEL = "deepseek-v4.1-flash"
_LATENT = 512
_USUAL_ROWS = 48  # stands for the load, and for the mono limit, where there is none
_MOST_ROWS = 256


def shape_of(advice: Advice, geometry: Geometry) -> Shape:
    target = advice.target
    step = 1 + target.draft_tokens
    mono = advice.decisions.get("mono_decode")
    limit = int((mono and mono.details.get("max_rows")) or _USUAL_ROWS)
    is_mla = geometry.topk_block == 1
    return Shape(
        heads=max(1, geometry.heads // target.tp),
        kv_heads=max(1, geometry.kv_heads // target.tp),
        head_dim=geometry.head_dim,
        value_dim=_LATENT if is_mla else geometry.head_dim,
        picks=geometry.topk // geometry.topk_block,
        block=geometry.topk_block,
        window=geometry.sliding_window,
        # An MLA indexer is whole on every rank. MiniMax's has a head for each KV head.
        index_heads=geometry.index_heads if is_mla else max(1, geometry.index_heads // target.tp),
        index_dim=geometry.index_dim,
        decode_rows=tuple(sorted({step, limit, limit + 1})),
        timed_rows=min(target.concurrency * step, _MOST_ROWS) if target.concurrency else _USUAL_ROWS,
    )


def engine_jobs(db: Catalog, advice: Advice, geometry: Geometry) -> tuple[Job, ...]:
    shape = shape_of(advice, geometry)
    selection: tuple[Role, ...] = ("indexer-decode", "top-k") if shape.block == 1 else ("block-selection",)
    jobs = {role: _job(db, advice.facts, "engine", role, shape) for role in (*_ATTENTION, *selection)}
    further: list[Role] = ["indexer-prefill"] if shape.block == 1 else []
    if advice.facts.get("runs.sparse_logits"):
        further.append("indexer-candidates")
    for (
        role
    ) in further:  # the indexer has been tried without them, so a missing adapter is no reason for doubt
        job = _job(db, advice.facts, "engine", role, shape)
        jobs[role] = replace(job, needed=not job.obstacle)
    chain = [jobs[role] for role in (*selection, "attention-decode")]
    extra = [_retrieval("retrieval", chain)]
    if int(advice.facts.get("runs.topk_frequency") or 1) > 1:
        extra.append(_retrieval("top-k-reuse", chain, layers=2))
    extra += _preconditions(db, advice, shape)
    for role, job in jobs.items():
        # A kernel that is wrong only where this launch never reads must not fail the node.
        if (span := _span(db, advice, job)) and span < FARTHEST:
            why = f"Only a larger cache is at risk: this launch's spans at most {span / GIB:.1f} GiB."
            extra.append(replace(job, name=f"{role}-4gib", needed=False, beyond_launch=why))
            jobs[role] = replace(job, kernels=(replace(job.kernels[0], reach=FAR),))
    return (*jobs.values(), *extra)


def _layout(db: Catalog, facts: Facts) -> CacheLayout | None:
    return next((each for each in db.all(CacheLayout) if holds(each.when, facts)), None)


def _span(db: Catalog, advice: Advice, job: Job) -> float | None:
    """The most bytes that the kernel's offsets cover in a server. None if unknown, or if it has no pages."""
    pool, shape = advice.memory and advice.memory.pool, job.shape
    kernel = job.kernels[0] if job.kernels else None
    if (
        not (pool and pool.tokens.high > 0 and kernel and kernel.cache)
        or kernel.gathered
        or kernel.under_2_gib
    ):
        return None
    layout = _layout(db, advice.facts)
    if layout and layout.interleaved:
        return pool.bytes.high
    width = shape.index_dim
    if job.routine == "attention":
        width = shape.kv_heads * (shape.head_dim + (shape.value_dim if shape.block > 1 else 0))
    value_bytes = 2 if kernel.dtype == "bf16" else 1.15  # FP8 with its scales and a rotary part in bf16
    return pool.tokens.high * width * value_bytes / (layout.tokens_per_row if layout else 1)


def builtin_jobs(db: Catalog, advice: Advice, geometry: Geometry) -> tuple[Job, ...]:
    if geometry.topk_block > 1:  # the built-in kernels are MLA's
        geometry = db.index(Model)[DEFAULT_MODEL].geometry
    shape = shape_of(advice, geometry)
    facts = {"arch": advice.target.arch}
    roles: tuple[Role, ...] = (*_ATTENTION, "indexer-fp8", "indexer-mxfp4", "top-k")
    _, decode, fp8, _, top_k = jobs = [_job(db, facts, "builtin", role, shape) for role in roles]
    return (*jobs[:-1], _retrieval("retrieval", [fp8, top_k, decode]))  # the top-k is only torch's


def parser_job(advice: Advice, geometry: Geometry) -> Job:
    arguments = {"engine": advice.target.engine, "model": advice.target.model, "flags": advice.args}
    return Job("arguments", "engine", "parser", shape_of(advice, geometry), arguments=arguments)


def with_builds(db: Catalog, facts: Facts, jobs: Sequence[Job]) -> list[Job]:
    """The jobs in the order in which they run, after one that has their kernels compiled side by side.

    That one's outcome counts for nothing. Jobs that would wait for a compiler still at work come last.
    """
    builds, waiting = [], set()
    kernels = [(job, kernel) for job in jobs for kernel in job.kernels]
    for entry in (each for each in db.all(KernelBuild) if holds(each.when, facts)):
        for job, kernel in kernels:
            if entry.cache in (None, kernel.cache) and any(
                entry.needed_by in each for each in kernel.functions.values()
            ):
                if entry.entry_points:
                    waiting.add(job.name)
                has_window = job.routine == "attention" and job.shape.window
                for page in (*kernel.pages, kernel.window_page) if has_window else kernel.pages:
                    arguments = entry.arguments | ({entry.page_argument: page} if entry.page_argument else {})
                    if (build := Build(entry.builder, arguments, entry.entry_points)) not in builds:
                        builds.append(build)
    first = [Job("compiling", "engine", "build", jobs[0].shape, (), {"builds": builds})] if builds else []
    return first + sorted(jobs, key=lambda job: job.name in waiting)


_ATTENTION: tuple[Role, ...] = ("attention-prefill", "attention-decode")


def _job(db: Catalog, facts: Facts, source: Source, role: Role, shape: Shape) -> Job:
    routine = role.partition("-")[0] if role.startswith(("attention", "indexer")) else role
    job = Job(role, source, routine, shape, arguments={"prefill": True} if role.endswith("prefill") else {})
    dtype = facts.get("runs.kv_cache_dtype" if routine == "attention" else "runs.indexer_dtype")
    gaps = [
        each
        for each in db.all(KernelGap)
        if source == "engine" and role in each.roles and holds(each.when, facts)
    ]
    if instead := [gap.text for gap in gaps if gap.instead]:
        return replace(job, obstacle=" ".join(instead))
    entries = (each for each in db.all(KernelAdapter) if each.source == source and role in each.roles)
    entry = next((each for each in entries if holds(each.when, facts)), None)
    if entry is None:
        what = (
            f"the {facts.get('runs.sparse_mla_kernel')} kernel" if routine == "attention" else "this kernel"
        )
        return replace(job, obstacle=f"advisor has no adapter for {what} over {dtype} on {facts['arch']}.")
    kernel = _kernel(db, facts, entry, routine, entry.dtype or str(dtype))
    return replace(
        job,
        shape=replace(shape, decode_rows=tuple(sorted({*shape.decode_rows, *entry.more_rows}))),
        kernels=(replace(kernel, leaves_out=" ".join(gap.text for gap in gaps)),),
    )


def _kernel(db: Catalog, facts: Facts, entry: KernelAdapter, routine: str, dtype: str) -> Kernel:
    block = int(facts.get("runs.block_size") or 64)
    derived = next((each for each in db.all(KernelPages) if holds(each.when, facts)), None)
    pages = (derived and (derived.attention if routine == "attention" else derived.indexer)) or (block,)
    layout = _layout(db, facts)
    return Kernel(
        name=entry.name,
        adapter=f"advisor.selfcheck.adapters.{entry.adapter}",
        functions=entry.functions,
        tolerance=(dtype == "fp8" and entry.fp8_tolerance) or entry.tolerance,
        cache=entry.cache,
        gathered=entry.gathered,
        under_2_gib=entry.under_2_gib,
        dtype=dtype,
        pages=pages if entry.cache and not entry.gathered else (64,),
        window_page=(derived and derived.window) or block,
        head_multiple=entry.head_multiple,
        candidates=entry.candidates,
        options=entry.options,
        interleaved=bool(layout and layout.interleaved),
        stride=layout.stride if layout and entry.cache in layout.caches else None,
    )


def _retrieval(name: str, chain: list[Job], layers: int = 1) -> Job:
    return replace(
        chain[0],
        name=name,
        routine="retrieval",
        kernels=tuple(kernel for job in chain for kernel in job.kernels),
        arguments={"layers": layers},
        obstacle=next((f"It needs {job.name}, which has no adapter." for job in chain if job.obstacle), ""),
    )


def _preconditions(db: Catalog, advice: Advice, shape: Shape) -> list[Job]:
    entry = next((each for each in db.all(MonoPreconditions) if holds(each.when, advice.facts)), None)
    if not (entry and advice.facts.get("runs.mono_decode")):
        return []
    routines: dict[str, dict[str, Any]] = {"imports": {"modules": entry.imports}, "arch-variable": {}}
    if entry.compute_units:
        routines["compute-units"] = {"least": entry.compute_units}
    routines["peer-access"] = {"ranks": advice.target.tp}
    return [
        # With fewer GPUs here than ranks, peer access cannot be tried, and the kernels' results stand.
        Job(f"mono-precondition-{name}", "engine", name, shape, (), arguments, needed=name != "peer-access")
        for name, arguments in routines.items()
    ]
