"""What to tell the user about a deployment's memory."""

from collections.abc import Iterator
from dataclasses import replace

from advisor.catalog.notices import notice
from advisor.catalog.store import Catalog
from advisor.findings import Finding
from advisor.memory.budget import estimate
from advisor.memory.interval import MIB, Interval
from advisor.memory.model import Fit, MemoryInputs, Pool
from advisor.memory.remedies import likely, remedy


def fit_findings(db: Catalog, deployment: MemoryInputs) -> tuple[Finding, ...]:
    """`no-fit` only when even the hopeful end fails. What is merely doubtful is a note."""
    fit = estimate(db, deployment)
    findings = list(_host(db, deployment, fit))
    if fit.host_verdict == "no-fit":  # judge the GPU apart from the host
        deployment = replace(deployment, host_memory_mib=None)
        fit = estimate(db, deployment)
    if fit.pool is None:
        return (*findings, notice(db, "memory-unknown"))
    return (*findings, *_pool(db, deployment, fit, fit.pool), *_outside(db, fit, fit.pool))


def _pool(db: Catalog, deployment: MemoryInputs, fit: Fit, pool: Pool) -> Iterator[Finding]:
    tokens = pool.tokens.in_words()
    if fit.verdict == "no-fit":
        problem = _problem(deployment, fit, pool) + _padding(db, deployment, pool)
        yield notice(db, "memory-no-fit", problem=problem, remedy=remedy(db, deployment))
    elif fit.verdict != "fits":
        probable = fit.verdict == "likely"
        yield notice(
            db,
            "memory-tight",
            outlook="probably fits, with little to spare" if probable else "may not fit",
            pool=pool.bytes.at_least(0).in_gib(),
            needed=pool.needed.in_gib(),
            remedy=remedy(db, deployment),
        )
    elif not likely(fit):
        context = f"{fit.context:,}"
        yield notice(
            db, "memory-context-capped", tokens=tokens, context=context, remedy=remedy(db, deployment)
        )
    elif (
        (load := deployment.concurrency) and deployment.context and pool.holds(load) in ("doubtful", "no-fit")
    ):
        length = Interval.of(pool.requests.mid * fit.context / -(-load // pool.caches)).in_words()
        yield notice(db, "memory-queueing", tokens=tokens, concurrency=load, length=length)


def _problem(deployment: MemoryInputs, fit: Fit, pool: Pool) -> str:
    """The shortfall, every figure at its hopeful end."""
    weights = (fit.weights + fit.engram + fit.mono_copies).low
    taken = f"With tensor parallel {deployment.tp}, the weights take at least {_gib(weights)} GiB on each GPU"
    budget = f"The engine may use {_gib(pool.budget.high)} GiB of a GPU."
    if weights > pool.budget.high:
        return f"{taken}. {budget}"
    if fit.profiled:
        taken += f", and working memory takes {_gib((fit.workspace + fit.runtime).low)} GiB"
    if deployment.kv_cache_bytes and pool.bytes.high >= pool.needed.low:
        return f"{taken}. {budget} That leaves too little for a KV cache of {pool.bytes.in_gib()} GiB."
    left = f"at most {_gib(pool.bytes.high)} GiB" if pool.bytes.high > 0 else "nothing"
    cache = f"{taken}. {budget} That leaves {left} for the KV cache."
    if deployment.kv_cache_bytes:
        cache = f"The launch gives the KV cache {left}."
    request = f" One request of {fit.context:,} tokens needs {_gib(pool.needed.low)} GiB."
    return cache + request if fit.profiled else cache


def _padding(db: Catalog, deployment: MemoryInputs, pool: Pool) -> str:
    """A sentence on the block size, if that alone makes one request too large."""
    own = estimate(db, replace(deployment, block_size=None))
    if not (own.pool and own.pool.needed.high < pool.bytes.high < pool.needed.low):
        return ""
    return (
        f" The cause is the block size of {deployment.block_size}: with the engine's own choice, "
        f"one request needs {_gib(own.pool.needed.low)} GiB."
    )


def _outside(db: Catalog, fit: Fit, pool: Pool) -> Iterator[Finding]:
    """An engine that does not profile keeps its buffers in the memory that its budget leaves."""
    left, needed = Interval.of(pool.total) - pool.budget, fit.workspace + fit.runtime
    if fit.verdict != "no-fit" and not fit.profiled and needed.mid > left.mid:
        yield notice(db, "memory-headroom", left=left.in_gib(), needed=needed.in_gib())


def _host(db: Catalog, deployment: MemoryInputs, fit: Fit) -> Iterator[Finding]:
    if fit.host_verdict in ("fits", "unknown"):
        return
    fix = "Give the server more host RAM"
    if fit.engram_offload and likely(estimate(db, replace(deployment, engram_offload=False))):
        fix += ", or keep the model's Engram lookup tables on the GPUs"
    available = _gib((deployment.host_memory_mib or 0) * MIB)
    if fit.host_verdict == "no-fit":
        yield notice(
            db, "host-memory-no-fit", needed=_gib(fit.host.low), available=available, remedy=f"{fix}."
        )
    else:
        yield notice(db, "host-memory-tight", needed=fit.host.in_gib(), available=available, remedy=f"{fix}.")


def _gib(size: float) -> str:
    return Interval.of(size).in_gib()
