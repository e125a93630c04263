"""The lengths and batch sizes of a run, placed around the model's and the server's own edges."""

from collections.abc import Mapping

from advisor.catalog.conditions import holds
from advisor.catalog.serving import SelectionWindow
from advisor.catalog.store import Catalog
from advisor.errors import InputError
from advisor.support.records import record
from advisor.verify.identity import Identity
from advisor.verify.judging import Judgement
from advisor.verify.options import Options

DEFAULT_BUDGET = 1_000_000  # tokens, with everything that a suspicion adds
DEFAULT_LONGEST = 65_536
CONTROL_TOKENS = 240  # inside every model's top-k window
DEPTHS = (0.1, 0.5, 0.9)
USUAL_WINDOW = 2048
USUAL_MONO_LIMIT = 8
UNTOLD_CONTEXT = 32_768
BURST = 264  # a server with more than 256 running requests has been seen to crash
_LEAST_CONTEXT, _MOST_CONTEXT = 512, 1 << 22


@record
class Plan:
    thorough: bool
    context: int  # the most tokens in one request, with its answer
    window: int
    lengths: tuple[int, ...]  # of the recall check, in tokens
    chunk: int
    batches: tuple[int, ...]
    mono_limits: tuple[int, ...]
    edges: Mapping[int, str]  # lengths at which something changes, each with its name

    @property
    def sparse_length(self) -> int:
        """The shortest length at which the model has to select, if the context allows one."""
        return self.lengths[0]


def make_plan(db: Catalog, identity: Identity, judgement: Judgement, options: Options) -> Plan:
    server, checkpoint, thorough = identity.server, judgement.checkpoint, options.thorough
    usual = min(checkpoint.max_context, DEFAULT_LONGEST) if checkpoint else UNTOLD_CONTEXT
    context = min(filter(None, [server.max_context, server.pool_tokens, options.context]), default=usual)
    context = min(context, _MOST_CONTEXT)
    if context < _LEAST_CONTEXT:
        raise InputError(f"verify needs a context of at least {_LEAST_CONTEXT} tokens, and has {context}")
    window, edges = USUAL_WINDOW, {}
    if checkpoint:
        rule = next((each for each in db.all(SelectionWindow) if holds(each.when, judgement.facts)), None)
        window = checkpoint.geometry.topk * (rule.tokens_per_row if rule else 1)
        edges = {window: "the model's top-k window", **(rule.edges if rule else {})}
    for size, name in (
        (server.block_size, "the block size"),
        (server.chunk_tokens, "the prefill chunk size"),
    ):
        if size:
            edges[size] = f"{edges[size]} and {name}" if size in edges else name

    longest = int(context * 0.97) - 64  # room for the answer, and for an error in our count
    if not thorough:  # all of a default run stays under half of a large pool
        longest = min(longest, DEFAULT_LONGEST, max(4 * window, (server.pool_tokens or 1 << 40) // 16))
    steps = (window * 5 // 4, 4 * window, 32_768, 131_072, 524_288)
    lengths = (*(each for each in steps if each * 1.2 < longest), longest)

    limits = (options.mono_limit,) if options.mono_limit else judgement.mono_limits
    batches = [min(limits, default=USUAL_MONO_LIMIT), max(limits, default=USUAL_MONO_LIMIT) + 1]
    batches += [BURST] if thorough and (server.max_requests or BURST) > 256 else []
    most = min(server.max_requests or BURST, (server.pool_tokens or 1 << 40) // (2 * CONTROL_TOKENS))
    chunk = server.chunk_tokens or (identity.interface.usual_chunk_tokens if identity.interface else 8192)
    sizes = tuple(sorted({max(min(each, most), 1) for each in batches}))
    return Plan(thorough, context, window, lengths, chunk, sizes, limits, edges)
