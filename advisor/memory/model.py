"""What memory fit takes and what it gives."""

from typing import Literal, get_args

from advisor.catalog.models import Checkpoint
from advisor.memory.interval import Interval
from advisor.support.records import record

# fits: even at the cautious end. likely: at the midpoint. doubtful: only at the hopeful end.
Verdict = Literal["fits", "likely", "doubtful", "no-fit", "unknown"]
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)  # best first


def verdict_of(spare: Interval) -> Verdict:
    if spare.low >= 0:
        return "fits"
    return "likely" if spare.mid >= 0 else "doubtful" if spare.high >= 0 else "no-fit"


@record
class MemoryInputs:
    """None stands for the engine's default. For a data type, a size or the load it means unknown."""

    engine: str
    release: str
    arch: str
    vendor: str
    checkpoint: Checkpoint
    product: str | None = None
    memory_mib: int | None = None
    tp: int = 1
    pipeline_parallel: int = 1
    data_parallel: int = 1  # groups of tp x pipeline_parallel GPUs
    expert_parallel: bool = False
    attention_data_parallel: int = 1  # groups within tp, each with its own cache
    context_parallel: int = 1  # ranks within tp that split one cache between them
    context: int | None = None  # 0 or less: the engine shortens it to fit
    concurrency: int | None = None
    draft_tokens: int = 0
    kv_cache_dtype: str | None = None  # bf16, fp8 or nvfp4
    indexer_dtype: str | None = None
    block_size: int | None = None
    engram_offload: bool | None = None
    mono_decode: bool = False
    moe_backend: str | None = None  # in the engine's own words
    batched_tokens: int | None = None
    max_sequences: int | None = None
    memory_fraction: float | None = None
    kv_cache_bytes: int | None = None
    cpu_offload_gib: float | None = None  # of weights, from each GPU
    host_memory_mib: int | None = None  # the host's, or the container's limit if that is less
    gpus: int | None = None  # in the node
    prefill_ranks: int = 1  # vLLM's prefill context parallelism: they repeat attention and divide the experts
    attention_context_parallel: int = 1  # SGLang's does the same, within tp
    most_tokens: int | None = None  # a cap on one cache
    graph_batch: int | None = None  # the requests in the largest decode graph
    role: str | None = None  # prefill or decode, for a server that does only that
    text_only: bool = False  # it loads no vision encoder
    async_scheduling: bool = True  # it schedules a step while the last one runs

    @property
    def ranks(self) -> int:
        return self.tp * self.pipeline_parallel * self.data_parallel * self.prefill_ranks

    @property
    def attention_tp(self) -> int:
        return max(self.tp // (self.attention_data_parallel * self.attention_context_parallel), 1)


@record
class Pool:
    """The KV pool of one GPU, and what it holds."""

    total: float  # the GPU's memory
    budget: Interval  # the part that the engine sizes its pool from
    bytes: Interval  # negative where memory is short
    needed: Interval  # to start
    tokens: Interval  # in one cache, as the engine logs them; ranks that repeat it add nothing
    requests: Interval  # of the full context, in one cache
    caches: int  # one for each data-parallel group
    working: Interval  # the part of the budget that is neither weights nor pool
    token: Interval  # bytes for each of the tokens that the engine logs

    def holds(self, requests: int) -> Verdict:
        """Whether so many requests of the full context can run at once."""
        return verdict_of(self.requests - -(-requests // self.caches))


@record
class Fit:
    """Sizes are bytes on one GPU, except `host`."""

    verdict: Verdict  # whether the engine starts
    weights: Interval
    weights_measured: bool
    engram: Interval  # tables kept on the GPU
    mono_copies: Interval
    workspace: Interval
    runtime: Interval  # graphs, activations and communication buffers
    profiled: bool  # workspace and runtime come out of the budget
    pool: Pool | None  # None when the GPU's memory is unknown
    host: Interval
    host_verdict: Verdict
    # What the estimate took, defaults filled in.
    context: int
    batched_tokens: int
    sequences: int
    engram_offload: bool
    gpus_per_node: int  # of a usual node with this GPU

    def holds(self, requests: int = 1) -> Verdict:
        """Whether the engine starts and runs so many requests of the full context at once."""
        return max(self.verdict, self.pool.holds(requests) if self.pool else "unknown", key=VERDICTS.index)
