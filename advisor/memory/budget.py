"""One GPU's memory, part by part, and the KV pool that remains.

The MLA cache and the indexer's are repeated on every TP rank, so more TP does not divide them. SGLang keeps
its workspace and runtime outside its fraction. A setting that is not known widens the range, and memory
that other processes hold is not subtracted.

From 0.34.0, vLLM's profile run on Hopper reserves sequences x (1 + drafts) x context x 4 bytes for the
indexer's scores, or a quarter of that for DeepSeek-V4 and GLM-5.3-Flash. It keeps that peak free, and 75%
of it again. Its count of tokens charges every request of V4 and V4.1 for the sliding windows that all of
them share, so more requests fit than the tokens suggest.
"""

from advisor.catalog.gpus import gpus_per_node
from advisor.catalog.store import Catalog
from advisor.memory.costs import Costs
from advisor.memory.interval import GIB, MIB, ZERO, Interval
from advisor.memory.model import VERDICTS, Fit, MemoryInputs, Pool, Verdict, verdict_of
from advisor.memory.weights import weigh

SHORTEST_CONTEXT = 1024  # an engine that shortens the context by itself still needs a pool
LARGEST_GRAPH = 512  # rows
LEAST_STEP = 2048  # tokens for whose activations a decode server keeps room
DEVICE_CONTEXT = Interval(0, 2 * GIB)  # taken before an engine that does not profile reads the free memory


def estimate(db: Catalog, deployment: MemoryInputs) -> Fit:
    cost = Costs(db, deployment)
    asked = deployment.context or 0
    context = asked if asked > 0 else deployment.checkpoint.max_context
    batched = max(deployment.batched_tokens or 0, 0) or int(cost("default_batched_tokens").high)
    offload = deployment.engram_offload
    offload = bool(cost("default_engram_offload").low) if offload is None else offload
    profiled = bool(cost("profiles_memory").low)

    weights = weigh(deployment, cost)
    moved = min(max(deployment.cpu_offload_gib or 0, 0) * GIB, weights.resident.low)
    resident = weights.resident - moved
    engram = ZERO if offload else weights.engram_tables / deployment.tp
    sequences = min(max(deployment.max_sequences or 0, 0) or int(cost("default_sequences").high), batched)
    # SGLang divides both caps among its attention groups, but the experts see all of their tokens.
    groups = deployment.attention_data_parallel
    own_tokens = -(-batched // groups)
    sequences = -(-sequences // groups) if deployment.max_sequences else sequences
    decode_rows = sequences * (1 + deployment.draft_tokens)
    positions = Interval.of(context / deployment.context_parallel) / cost("index_stride")
    decode_logits = cost("reserved_logit_bytes") * decode_rows * positions
    workspace = _workspace(deployment, cost, context, own_tokens, sequences) + decode_logits
    margin = decode_logits * cost("transient_margin")
    runtime = (
        (cost("runtime_gib") + cost("graph_gib", sequences=sequences)) * GIB
        + cost("activation_bytes") * batched * deployment.checkpoint.geometry.hidden_size
        + cost("sampler_bytes") * sequences * deployment.checkpoint.geometry.vocab_size
        + cost("graph_logit_bytes") * min(decode_rows, LARGEST_GRAPH) * positions
    )

    usual = gpus_per_node(db, deployment.arch, deployment.product)
    host = _host(deployment, usual, weights.engram_tables * cost("host_factor") if offload else ZERO, moved)
    host_verdict: Verdict = "unknown" if host.high else "fits"
    if deployment.host_memory_mib:
        host_verdict = verdict_of(Interval.of(deployment.host_memory_mib * MIB) - host)

    pool = None
    verdict: Verdict = "unknown"
    if deployment.memory_mib:
        working = workspace + runtime if profiled else DEVICE_CONTEXT
        budget = _budget(deployment, cost, batched, margin)
        free = budget - resident - engram - weights.mono_copies - working
        size = Interval.of(deployment.kv_cache_bytes) if deployment.kv_cache_bytes else free
        pool = _pool(deployment, cost, budget, working, size, context, batched)
        verdict = verdict_of(pool.bytes - pool.needed)
        if deployment.kv_cache_bytes:  # a pool set by hand must also have room
            verdict = max(verdict, verdict_of(free - size), key=VERDICTS.index)
    return Fit(
        verdict="no-fit" if host_verdict == "no-fit" else verdict,
        weights=resident,
        weights_measured=weights.measured,
        engram=engram,
        mono_copies=weights.mono_copies,
        workspace=workspace,
        runtime=runtime,
        profiled=profiled,
        pool=pool,
        host=host,
        host_verdict=host_verdict,
        context=context,
        batched_tokens=batched,
        sequences=deployment.max_sequences or sequences,
        engram_offload=offload and bool(weights.engram_tables.high),
        gpus_per_node=usual,
    )


def _workspace(deployment: MemoryInputs, cost: Costs, context: int, batched: int, sequences: int) -> Interval:
    rows = min(batched, sequences * (1 + deployment.draft_tokens))
    largest = (cost("batched_logit_bytes") * batched).at_least(cost("decode_logit_bytes") * rows)
    buffers = largest.at_least(cost("gather_bytes")) * context / cost("index_stride")
    return cost("workspace_gib") * GIB + Interval(buffers.low / deployment.context_parallel, buffers.high)


def _host(deployment: MemoryInputs, usual: int, tables: Interval, moved: float) -> Interval:
    """On one node. Data-parallel groups may share the tables, and each node holds its ranks' slices."""
    here = min(deployment.ranks, deployment.gpus or usual)
    copies = Interval(min(max(here, usual) / deployment.tp, 1), max(here / deployment.tp, 1))
    return tables * copies + moved * here


def _budget(deployment: MemoryInputs, cost: Costs, batched: int, margin: Interval) -> Interval:
    """`margin` stays free on the GPU, whatever fraction the launch asks for."""
    total = Interval.of((deployment.memory_mib or 0) * MIB)
    if deployment.kv_cache_bytes:
        return total
    if deployment.memory_fraction:
        return (total - margin.at_least(total - total * deployment.memory_fraction)).at_least(0)
    fraction = cost("default_fraction", text_only=deployment.text_only or deployment.role == "decode")
    return (total - _reserved(deployment, cost, batched) - margin).at_least(0) * fraction


def _reserved(deployment: MemoryInputs, cost: Costs, batched: int) -> Interval:
    """What an engine keeps back for activations and graphs when the launch gives no fraction."""
    requests = deployment.graph_batch or int(cost("default_graph_batch").low)
    if deployment.role == "decode":
        batched = max((deployment.max_sequences or requests) * (1 + deployment.draft_tokens), LEAST_STEP)
    mib = cost("reserved_mib_per_token") * batched
    if deployment.role != "prefill":
        mib += cost("reserved_mib_per_request") * requests
        if (groups := deployment.attention_data_parallel) > 1:
            mib += cost("reserved_mib_per_group_request", sequences=requests) * requests * groups
    return (cost("reserved_gib") * GIB + mib * MIB).at_least(cost("least_reserved_gib") * GIB)


def _pool(
    deployment: MemoryInputs,
    cost: Costs,
    budget: Interval,
    working: Interval,
    size: Interval,
    context: int,
    batched: int,
) -> Pool:
    geometry = deployment.checkpoint.geometry
    drafted = cost("draft_rows") if deployment.draft_tokens else ZERO
    heads = max(geometry.kv_heads / deployment.attention_tp, 1)  # a lone head is repeated on every rank
    rows = (drafted + geometry.kv_rows) * cost("kv_row_bytes") * heads
    index = cost("index_row_bytes") * (
        geometry.index_rows + drafted.low * geometry.index_rows / geometry.kv_rows
    )
    padded = cost("block_bytes") / (deployment.block_size or 1)
    token = padded if padded.high else (rows + index) * cost("cache_factor")
    token /= deployment.pipeline_parallel * deployment.context_parallel
    states = geometry.linear_layers * (1 + deployment.draft_tokens) / deployment.attention_tp
    state = cost("state_bytes") * states / deployment.pipeline_parallel
    windows = cost("in_flight_bytes", layers=geometry.layers) * geometry.layers
    compressors = cost("compressor_bytes") * geometry.index_rows  # both figures are for two steps
    steps = 2 if deployment.async_scheduling or deployment.pipeline_parallel > 1 else 1
    in_flight = (windows + compressors) * min(steps * batched, context) / 2 / deployment.pipeline_parallel

    strict = cost("profiles_memory").low and (deployment.context is None or deployment.context > 0)
    requests = (size - in_flight).at_least(0) / (token * context + state)
    # vLLM's figure charges every request for the windows in flight, which all requests share.
    logged = token + (state + in_flight) / context
    tokens = size.at_least(0) / logged
    if most := deployment.most_tokens:
        tokens = Interval(min(tokens.low, most), min(tokens.high, most))
        requests = Interval(min(requests.low, most / context), min(requests.high, most / context))
    return Pool(
        total=(deployment.memory_mib or 0) * MIB,
        budget=budget,
        working=working,
        bytes=size,
        needed=token * (context if strict else min(context, SHORTEST_CONTEXT)) + state + in_flight,
        token=logged,
        tokens=tokens,
        requests=requests,
        caches=deployment.data_parallel * deployment.attention_data_parallel,
    )
