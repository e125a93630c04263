"""What a checkpoint takes on one GPU. File size over TP is not that: slices are padded and parts repeated."""

import math

from advisor.catalog.models import Checkpoint
from advisor.memory.costs import Costs
from advisor.memory.interval import GIB, ZERO, Interval
from advisor.memory.model import MemoryInputs
from advisor.support.records import record

BF16 = 2
# A checkpoint whose size is further than this from its model's is another export: no measurement applies.
SAME_SIZE = 0.05


@record
class Weights:
    resident: Interval  # without Engram tables
    measured: bool
    mono_copies: Interval
    engram_tables: Interval  # over all ranks


def weigh(deployment: MemoryInputs, cost: Costs) -> Weights:
    checkpoint, geometry = deployment.checkpoint, deployment.checkpoint.geometry
    expert_bytes = cost("bytes_per_value", format=checkpoint.quantization)
    dense_bytes = cost("bytes_per_value", format=checkpoint.dense_quantization)
    depth = geometry.layers / checkpoint.model.geometry.layers
    sharded, replicated = cost("sharded_billions") * 1e9 * depth, cost("replicated_billions") * 1e9 * depth
    unquantized = (
        cost("sharded_bf16_billions") * 1e9 * depth + 2 * geometry.vocab_size * geometry.hidden_size
    ) * BF16
    engram = cost("bytes_per_value", format="mxfp8") * geometry.engram_values

    layer_values = geometry.experts * 3 * geometry.hidden_size * geometry.expert_size
    expert_layers = max(geometry.layers - geometry.dense_layers, 0)
    stored_layers = expert_layers + (cost("draft_layers").mid if checkpoint.draft_method else 0)
    others = ((sharded + replicated) * dense_bytes + unquantized + engram).mid
    expert_scale, scale = _scales(checkpoint, (expert_bytes * layer_values * stored_layers).mid, others)
    if checkpoint.disk_bytes:
        expert_bytes = Interval.of(expert_bytes.mid * expert_scale)

    expert_ranks = deployment.tp * (deployment.data_parallel if cost("replicas_share_experts").low else 1)
    expert_ranks *= deployment.prefill_ranks
    layers = (cost("draft_layers") if deployment.draft_tokens else ZERO) + expert_layers
    expert_values = layers * layer_values / (expert_ranks * deployment.pipeline_parallel)
    dense_values = (sharded / deployment.attention_tp + replicated) / deployment.pipeline_parallel * scale

    stock = (
        _plain_tp(deployment) and geometry == checkpoint.model.geometry and abs(expert_scale - 1) < SAME_SIZE
    )
    measured = cost("measured_weights_gib", stock=stock and checkpoint.quantization is not None) * GIB
    padding = _padding(deployment, expert_ranks, cost("expert_alignment"))
    computed = (
        expert_values * padding * expert_bytes.at_least(cost("widened_expert_bytes") * min(expert_scale, 1))
        + dense_values * dense_bytes.at_least(cost("widened_dense_bytes"))
        + unquantized * scale / (deployment.attention_tp * deployment.pipeline_parallel)
    )
    copies = expert_values * expert_bytes * cost("mono_expert_copies") + dense_values * cost(
        "mono_dense_copies"
    )
    return Weights(
        resident=measured
        if measured.high
        else computed * cost("weights_slack") + cost("weights_extra_gib") * GIB,
        measured=bool(measured.high),
        mono_copies=copies if deployment.mono_decode else ZERO,
        engram_tables=engram * scale,
    )


def _scales(checkpoint: Checkpoint, experts: float, others: float) -> tuple[float, float]:
    """Real size over expected size: of the experts, in which exports differ, and of the rest."""
    if not checkpoint.disk_bytes:
        return 1, 1
    if experts and checkpoint.disk_bytes - others > experts / 5:
        return (checkpoint.disk_bytes - others) / experts, 1
    scale = checkpoint.disk_bytes / (experts + others)
    return scale, scale


def _plain_tp(deployment: MemoryInputs) -> bool:
    return deployment.ranks == deployment.attention_tp and not deployment.expert_parallel


def _padding(deployment: MemoryInputs, ranks: int, alignment: Interval) -> Interval:
    width = deployment.checkpoint.geometry.expert_size / ranks
    if deployment.expert_parallel or not width:  # each rank holds whole experts, or the model has none
        return Interval.of(1)
    low, high = (
        math.ceil(width / max(step, 1)) * max(step, 1) / width for step in (alignment.low, alignment.high)
    )
    return Interval(low, high)
