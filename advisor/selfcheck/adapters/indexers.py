"""Indexer kernels, which answer with [rows, context or more] logits, and top-k kernels over those."""

import torch

from advisor.selfcheck.adapters import Adapter, KernelCall
from advisor.selfcheck.adapters.caches import no_rotation
from advisor.selfcheck.child.inputs import SEQUENCES
from advisor.selfcheck.child.reference import below
from advisor.selfcheck.child.step import Step


class Indexer(Adapter):
    @property
    def context(self) -> int:
        return int(self.cache.slots.shape[1])

    def fp8_query(self, q: torch.Tensor) -> torch.Tensor | tuple[torch.Tensor, None]:
        """Where a function also takes MXFP4, a query comes with a place for its scales."""
        return (q.to(self.fp8), None) if "fp4" in self.function.name else q.to(self.fp8)

    def spread(self, compact: torch.Tensor, starts: torch.Tensor, lengths: torch.Tensor) -> torch.Tensor:
        """Candidates' logits moved to their keys' columns. `starts` is each candidate block's first key."""
        assert self.kernel.candidates
        block = self.kernel.candidates[1]
        keys = (starts.long()[..., None] + torch.arange(block, device=starts.device)).flatten(1)
        keys = keys.where(below(lengths, keys.shape[1]) & (keys >= 0) & (keys < self.context), self.context)
        return self.output(len(keys), self.context + 1, dtype=compact.dtype).scatter(1, keys, compact)


class Gathered(Indexer):
    """DeepGEMM's prefill kernel and its ROCm counterparts."""

    def bind(self, step: Step) -> KernelCall:
        assert self.cache.extra is not None
        starts = (step.sequence * self.context).int()
        keys = (self.cache.data.flatten(0, 1), self.cache.extra.flatten())
        extras = self.function.accepted(clean_logits=False, max_seqlen_k=self.context)
        cache = keys if self.function.takes("kv_scales") else (keys,)  # AITER takes them apart
        call = self.call(
            self.fp8_query(step.q), *cache, step.weights, starts, starts + step.visible, **extras
        )
        if "max_seqlen_k" in extras:  # then every row starts at column 0
            return KernelCall(call)
        columns = starts[:, None] + torch.arange(self.context, device=starts.device)
        return KernelCall(call, lambda logits: logits.gather(1, columns))


class Paged(Indexer):
    """DeepGEMM's decode kernel, and its ROCm counterparts, which have no schedule."""

    def bind(self, step: Step) -> KernelCall:
        lengths, schedule = step.visible, None
        if "schedule" in self.kernel.functions:
            lengths = lengths[:, None]
            units = torch.cuda.get_device_properties(self.bench.device).multi_processor_count
            schedule = self.helper("schedule")(lengths, self.page, units)
        call = self.call(
            self.fp8_query(step.q[:, None]),
            self.cache.data[:, :, None],
            step.weights,
            lengths,
            self.cache.table[step.sequence],
            schedule,
            self.context,
            **self.function.accepted(clean_logits=False),
        )
        return KernelCall(call)


class VllmTriton(Indexer):
    def bind(self, step: Step) -> KernelCall:
        call = self.call(
            q_fp8=self.fp8_query(step.q[:, None]),
            kv_cache_fp8=self.cache.data[:, :, None],
            weights=step.weights,
            context_lens=step.visible,
            block_tables=self.cache.table[step.sequence],
            max_model_len=self.context,
        )
        return KernelCall(call)


class HopperCandidates(Indexer):
    def bind(self, step: Step) -> KernelCall:
        assert self.kernel.candidates
        block = self.kernel.candidates[1]
        call = self.call(
            q_values=step.q.to(self.fp8),
            q_scales=None,
            k_cache=self.cache.data,
            weights=step.weights,
            lens=step.visible,
            block_table=self.cache.table[step.sequence],
            next_n=1,
            candidates=step.candidates,
            candidate_block_size=block,
        )
        return KernelCall(
            call, lambda returned: self.spread(returned[0], step.candidates * block, returned[1])
        )


class SglangAiter(Indexer):
    def bind(self, step: Step) -> KernelCall:
        schedule = {}
        if "schedule" in self.kernel.functions:
            schedule["persistent_schedule"] = self.helper("schedule")(step.visible, self.context)
        call = self.call(
            q_fp8=step.q.to(self.fp8),
            kv_cache_fp8=self.cache.data[:, :, None].view(self.fp8),
            weights=step.weights,
            seq_lens=step.visible,
            block_tables=self.cache.table[step.sequence],
            max_seq_len=self.context,
            preshuffle=self.helper("shuffled")(),
            kv_block_size=self.page,
            **schedule,
        )
        return KernelCall(call)


class VllmMxfp4(Indexer):
    def bind(self, step: Step) -> KernelCall:
        heads = self.shape.index_heads, self.shape.index_dim
        table = self.cache.table[step.sequence]
        rows = {"context_lens": step.visible, "block_table": table}
        if not self.kernel.candidates:
            schedule = self.helper("schedule")(step.visible, *heads, self.page, None, self.context)
            return self.score(step, (step.rows, 1), self.context, **rows, schedule=schedule)
        count, block = self.kernel.candidates
        gather, ends = self.helper("gather")(
            step.candidates, step.visible, table, self.cache.data[:, :, None], *heads, block
        )
        call, read = self.score(
            step, (step.rows, 1), count * block, **rows, row_ends=ends, use_gather=True, candidates=gather
        )
        return KernelCall(call, lambda returned: self.spread(read(returned), gather["positions"], ends))

    def score(self, step: Step, rows: tuple[int, ...], width: int, **arguments: object) -> KernelCall:
        positions, table = no_rotation(step.rows, self.bench.device)
        (values, scales), weights = self.helper("quantizer")(positions, step.q, table, step.weights, 1.0, 1.0)
        out, size = self.output(step.rows, width, dtype=torch.float32), (*rows, self.shape.index_heads, -1)
        call = self.call(
            values.view(size),
            scales.view(torch.uint8).view(size),
            self.cache.data[:, :, None],
            weights,
            max_model_len=width,
            out_logits=out,
            clean_logits=False,
            **arguments,
        )
        return KernelCall(call, lambda _: out)


class VllmMxfp4Prefill(VllmMxfp4):
    """The rows of all requests are packed, and a workgroup scores several of them."""

    def bind(self, step: Step) -> KernelCall:
        starts, lengths, _ = self.runs(step)
        return self.score(
            step,
            (step.rows,),
            self.context,
            context_lens=lengths,
            block_table=self.cache.table,
            row_ends=step.visible,
            query_start_loc=starts,
        )


class SglangFlyDsl(Indexer):
    def bind(self, step: Step) -> KernelCall:
        values, scales = self.helper("quantizer")(step.q)
        call = self.call(
            q_fp4=values,
            q_scale=scales,
            k_payload=self.cache.data,
            k_scale=self.cache.extra,
            weights=step.weights.bfloat16(),
            page_table=self.cache.table[step.sequence],
            c4_seq_lens=step.visible,
            weight_scale=1.0,
        )
        return KernelCall(call)


class SglangTritonFp4(Indexer):
    def bind(self, step: Step) -> KernelCall:
        common = {
            "q": step.q,
            "weights": step.weights,
            "lens": step.visible,
            "table": self.cache.data.flatten(1),
        }
        if self.function.takes("slots"):
            return KernelCall(self.call(**common, slots=self.cache.slots[step.sequence], page_size=self.page))
        table = self.cache.slots.int()
        return KernelCall(
            self.call(
                **common,
                req=step.sequence,
                req_table=table,
                page_size=self.page,
                max_len=self.context,
                ratio=1,
            )
        )


class SglangFlatFp4(Indexer):
    """V4.1's prefill through DeepGEMM, in tiles of rows. On Hopper the operands are first widened to FP8."""

    def bind(self, step: Step) -> KernelCall:
        assert self.cache.extra is not None
        values, scales = self.helper("quantizer")(step.q)
        tiles = self.call(
            q=(values.unflatten(0, step.q.shape[:2]), scales.view(step.q.shape[:2])),
            kv=(self.cache.data.flatten(0, 1), self.cache.extra.flatten()),
            weights=step.weights,
            starts=(step.sequence * self.context).int(),
            lengths=step.visible,
            context_lengths=[self.context] * SEQUENCES,
        )
        return KernelCall(lambda: list(tiles()), lambda done: torch.cat([logits for _, logits in done]))


class SglangTorch(Indexer):
    """V4.1's prefill on Hopper before that: a method that multiplies one request's keys in bf16."""

    def bind(self, step: Step) -> KernelCall:
        keys = self.cache.data.flatten(0, 1)[self.cache.slots]
        requests = zip(step.q.chunk(SEQUENCES), keys, step.weights.bfloat16().chunk(SEQUENCES), strict=True)
        calls = [self.call(None, *request) for request in requests]
        return KernelCall(lambda: [call() for call in calls], torch.cat)


class VllmTopK(Adapter):
    """Whichever of its CUDA kernels vLLM picks for the step."""

    def bind(self, step: Step) -> KernelCall:
        out = self.output(step.rows, self.shape.picks, dtype=torch.int32)
        call = self.call(
            self.helper("instance")("auto"),
            logits=step.scores,
            seq_lens=step.visible[:, None],
            next_n=1,
            topk_indices=out,
            topk_tokens=self.shape.picks,
            max_seq_len=self.shape.context,
        )
        return KernelCall(call, lambda _: out)


class VllmPerRowTopK(Adapter):
    def bind(self, step: Step) -> KernelCall:
        out = self.output(step.rows, self.shape.picks, dtype=torch.int32)
        call = self.call(
            logits=step.scores,
            next_n=1,
            seq_lens=step.visible,
            raw_topk_indices=out,
            num_rows=step.rows,
            stride0=step.scores.stride(0),
            stride1=step.scores.stride(1),
            topk_tokens=self.shape.picks,
        )
        return KernelCall(call, lambda _: out)


class SglangTopK(Adapter):
    def bind(self, step: Step) -> KernelCall:
        out, page = self.output(step.rows, self.shape.picks, dtype=torch.int32), self.kernel.pages[0]
        # The kernel also maps its picks to slots, so it gets a shuffled table, which is then undone.
        table = torch.randperm(-(-step.scores.shape[1] // page), device=out.device)
        call = self.call(
            scores=step.scores,
            seq_lens=step.visible,
            page_tables=table.int().repeat(step.rows, 1),
            out_page_indices=out,
            page_size=page,
            metadata=self.helper("schedule")(step.visible),
        )

        def read(_: None) -> torch.Tensor:
            pages = table.argsort()[(out // page).clamp(0, len(table) - 1)]
            return (pages * page + out % page).where(out >= 0, out).int()

        return KernelCall(call, read)


class PlainTopK(Adapter):
    """A function of the scores, the rows' lengths and the count."""

    def bind(self, step: Step) -> KernelCall:
        return KernelCall(self.call(step.scores, step.visible, self.shape.picks))
