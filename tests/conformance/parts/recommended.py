"""Our recommendations must start and resolve to our decisions, and what we refuse must be refused."""

import functools
from dataclasses import replace

from advisor.catalog.models import Model
from advisor.catalog.rules import Rule
from advisor.checkpoints.identify import identify
from advisor.rehearse.run import compared
from tests.conformance.launches import Launch, command_line
from tests.conformance.results import Result, Trial

STARTS = "Recommendation starts"
KNOWN = "Its variables exist"
REFUSED = "What we refuse is refused"
DECISIONS = {
    "sparse_mla_kernel": "Kernel",
    "indexer_dtype": "Indexer dtype",
    "sparse_logits": "Sparse logits",
    "block_size": "Block size",
    "kv_cache_dtype": "KV dtype",
    "mono_decode": "Mono decode",
    "topk_reuse": "Top-k reuse",
}

WORKLOADS = (
    *({"tp": tp} for tp in (2, 4, 8)),
    {"concurrency": 1},
    {"concurrency": 256},
    {"draft_tokens": 0},
    {"draft_tokens": 3},
    {"expert_parallel": True},
    {"data_parallel": 2},
    {"kv_connector": True},
    {"allow_lossy": True},
)


def recommended(scope):
    """Every release, architecture and model, with nothing else given."""
    return _trials(scope, scope.requests())


def varied(scope):
    """The workloads, layouts and quantized checkpoints that change the launch."""
    models = distinct_models(scope)
    base = scope.requests(models)
    requests = [replace(request, **workload) for request in base for workload in WORKLOADS]
    for name in models:
        hub_ids = reversed(scope.db.index(Model)[name].checkpoints)
        requests += scope.requests({identify(scope.db, each).quantization: each for each in hub_ids}.values())
    return _trials(scope, requests, base)


def rejected(scope):
    """Each option that a decision rejects as `fails`, pinned."""
    pinned = [
        replace(request, tp=scope.advise(request).target.tp, pins={name: str(option.value).lower()})
        for request in scope.requests(distinct_models(scope))
        for name, decision in scope.advise(request).decisions.items()
        for option in decision.rejected
        if option.effect == "fails"
    ]
    return _trials(scope, pinned)


def distinct_models(scope):
    """One of each family and shape: GLM-5.1 is GLM-5 with other weights."""
    models = (scope.db.index(Model)[name] for name in scope.models)
    return list({(each.family, each.geometry, each.quantization): each.name for each in models}.values())


def failures(findings):
    return [finding for finding in findings if finding.effect == "fails"]


def compare_refusal(db, findings, reply):
    """The engine must refuse too, unless every rule that fired says why start-up cannot show it."""
    rules = db.index(Rule)
    codes = [finding.code for finding in findings]
    outcome = {"refused": "agree", "starts": "differ"}.get(reply.verdict, "inconclusive")
    if outcome != "agree" and all(code in rules and rules[code].unseen for code in codes):
        outcome = "not shown"
    if outcome == "inconclusive" and "plugin" in reply.words:  # it would decide, and none is loaded
        outcome = "not shown"
    return [Result(REFUSED, outcome, f"we: fails ({', '.join(codes)}); {reply}")]


def compare_recommendation(advice, reply):
    outcome = {"starts": "agree", "refused": "differ"}.get(reply.verdict, "inconclusive")
    if outcome == "differ" and any(finding.effect == "no-fit" for finding in advice.findings):
        outcome = "not shown"  # the pool that the engine was given is our own estimate
    yield Result(STARTS, outcome, str(reply))
    if outcome != "agree":
        return
    unknown = reply.unknown_variables
    yield Result(KNOWN, "differ" if unknown else "agree", f"unknown: {', '.join(unknown)}")
    pairs = compared(advice.facts, reply.resolved)
    for name, measure in DECISIONS.items():
        if name in pairs:
            ours, theirs = pairs[name]
            yield Result(
                measure, "agree" if ours == theirs else "differ", f"we: {ours}; the engine: {theirs}"
            )
        else:
            yield Result(measure, "not shown")


def _trials(scope, requests, tried=()):
    seen = {_identity(scope.advise(request)) for request in tried}
    for request in requests:
        advice = scope.advise(request)
        if _identity(advice) in seen:
            continue
        seen.add(_identity(advice))
        if fails := failures(advice.findings):
            compare = functools.partial(compare_refusal, scope.db, fails)
        else:
            compare = functools.partial(compare_recommendation, advice)
        launch = Launch.of(advice)
        yield Trial(f"{command_line(request)}\n    {launch}", (launch.question(),), compare)


def _identity(advice):
    decided = (advice.facts.get(f"runs.{name}") for name in (*DECISIONS, "topk_frequency"))
    return str(Launch.of(advice)), bool(failures(advice.findings)), *decided
