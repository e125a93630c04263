"""MiniMax's block-sparse attention, and the kernels that select its blocks for [rows, heads, picks]."""

from typing import Any

import torch

from advisor.selfcheck.adapters import Adapter, KernelCall
from advisor.selfcheck.child.inputs import SEQUENCES
from advisor.selfcheck.child.step import Step

# The newest block is always attended to, and the first has no such privilege.
FORCED = {"init_blocks": 0, "local_blocks": 1}


class Attention(Adapter):
    def picks(self, step: Step) -> torch.Tensor:
        return step.picks.repeat(self.shape.kv_heads, 1, 1)


class Vllm(Attention):
    def launch(self, step: Step, **arguments: Any) -> KernelCall:
        out = self.output(*step.q.shape)
        call = self.call(
            q=step.q,
            topk_idx=self.picks(step),
            num_kv_heads=self.shape.kv_heads,
            sm_scale=step.scale,
            output=out,
            **arguments,
        )
        return KernelCall(call, lambda _: out)

    @property
    def by_head(self) -> torch.Tensor:
        return self.cache.data.unflatten(2, (self.shape.kv_heads, -1)).transpose(1, 2)


class VllmDecode(Vllm):
    def bind(self, step: Step) -> KernelCall:
        table = self.cache.table[step.sequence]
        return self.launch(
            step, kv_cache=self.by_head, block_table=table, seq_lens=step.visible, decode_query_len=1
        )


class VllmPrefill(Vllm):
    def bind(self, step: Step) -> KernelCall:
        starts, lengths, before = self.runs(step)
        return self.launch(
            step,
            kv_cache=self.by_head,
            block_table=self.cache.table,
            cu_seqlens_q=starts,
            seq_lens=lengths,
            prefix_lens=before,
            max_query_len=step.rows // SEQUENCES,
        )


class VllmAiter(Vllm):
    def bind(self, step: Step) -> KernelCall:
        assert self.cache.extra is not None
        heads, dim, lanes = self.shape.kv_heads, self.shape.head_dim, 16 // self.cache.data.itemsize
        one = torch.ones((), device=self.bench.device)
        rows = {"block_table": self.cache.table[step.sequence], "seq_lens": step.visible}
        if self.function.takes("query_req_id"):
            rows = {
                "block_table": self.cache.table,
                "query_req_id": step.sequence.int(),
                "query_abs_pos": step.visible - 1,
            }
        return self.launch(
            step,
            k_cache=self.cache.data.view(-1, heads, dim // lanes, 16, lanes),
            v_cache=self.cache.extra.view(-1, heads, 16 // lanes, dim, lanes),
            k_scale=one,
            v_scale=one,
            **rows,
        )


class Sglang(Attention):
    def launch(self, step: Step, **arguments: Any) -> KernelCall:
        assert self.cache.extra is not None
        by_head = (-1, self.shape.kv_heads, self.shape.head_dim)
        call = self.call(
            q=step.q,
            sink=None,
            k_cache=self.cache.data.view(by_head),
            v_cache=self.cache.extra.view(by_head),
            req_to_token=self.cache.slots.int(),
            topk_idx=self.picks(step),
            sm_scale=step.scale,
            **self.function.accepted(page_size=self.page),
            **arguments,
        )
        return KernelCall(call)


class SglangDecode(Sglang):
    def bind(self, step: Step) -> KernelCall:
        return self.launch(step, seq_lens=step.visible, slot_ids=step.sequence, block_size=self.shape.block)


class SglangPrefill(Sglang):
    def bind(self, step: Step) -> KernelCall:
        starts, lengths, before = self.runs(step)
        return self.launch(
            step,
            slot_ids=step.sequence.unique(),
            block_size_q=1,
            block_size_k=self.shape.block,
            cu_seqlens=starts,
            seq_lens=lengths,
            prefix_lens=before,
            max_seqlen_q=step.rows // SEQUENCES,
            cu_seqblocks_q=starts,
            max_seqblock_q=step.rows // SEQUENCES,
        )


class SglangMsaPrefill(Attention):
    def bind(self, step: Step) -> KernelCall:
        assert self.cache.extra is not None
        by_head = (-1, self.shape.kv_heads, self.shape.head_dim)
        starts, lengths, before = self.runs(step)
        picks = self.picks(step)
        ascending = picks.where(
            picks >= 0, torch.iinfo(picks.dtype).max
        ).argsort()  # as its indexer lists them
        call = self.call(
            q=step.q,
            k_cache=self.cache.data.view(by_head),
            v_cache=self.cache.extra.view(by_head),
            topk_idx=picks.gather(2, ascending),
            req_to_token=self.cache.slots.int(),
            slot_ids=step.sequence.unique(),
            cu_seqlens=starts,
            seq_lens=lengths,
            prefix_lens=before,
            block_size_k=self.shape.block,
            sm_scale=step.scale,
        )
        return KernelCall(call)


class VllmSelection(Adapter):
    def bind(self, step: Step) -> KernelCall:
        call = self.call(
            idx_q=step.q.to(self.cache.data.dtype),
            index_kv_cache=self.cache.data,
            block_table=self.cache.table[step.sequence],
            seq_lens=step.visible,
            max_seq_len=self.shape.context,
            topk=self.shape.picks,
            num_kv_heads=self.shape.index_heads,
            decode_query_len=1,
            max_decode_query_len=1,
            out=self.output(self.shape.index_heads, step.rows, self.shape.picks, dtype=torch.int32),
            **FORCED,
        )
        return KernelCall(call, lambda picks: picks.transpose(0, 1))


class VllmAiterSelection(Adapter):
    """One kernel scores the blocks. A second selects, and lists their pages of 16, which are not judged."""

    def bind(self, step: Step) -> KernelCall:
        shape, table = self.shape, self.cache.table[step.sequence]
        # The second reads a power of two of whole strips of 64 scores.
        width = max(64, 1 << (shape.context // shape.block - 1).bit_length())
        scores = self.output(shape.index_heads, step.rows, width, dtype=torch.float32)
        out = self.output(shape.index_heads, step.rows, shape.picks, dtype=torch.int32)
        lists, pages = step.rows * shape.kv_heads, shape.block // 16
        rows = {"block_table": table, "seq_lens": step.visible, "query_len": 1, "max_seq_len": shape.context}
        score = self.helper("scorer").bind(step.q.to(self.fp8), self.cache.data, scores, **rows, **FORCED)
        select = self.call(
            scores,
            out,
            **rows,
            sparse_bt=self.output(lists, shape.picks * pages, dtype=torch.int32),
            sparse_ctx=self.output(lists, dtype=torch.int32),
            block_size=shape.block,
            num_kv_heads=shape.kv_heads,
            pages_per_block=pages,
        )
        return KernelCall(lambda: (score(), select()), lambda _: out.transpose(0, 1))


class SglangSelection(Adapter):
    def bind(self, step: Step) -> KernelCall:
        call = self.call(
            q=step.q,
            sink=None,
            k_cache=self.cache.data.flatten(0, 1)[:, None],
            v_cache=None,
            req_to_token=self.cache.slots.int(),
            seq_lens=step.visible,
            max_seqlen=self.shape.context,
            slot_ids=step.sequence,
            block_size=self.shape.block,
            topk=self.shape.picks,
            disable_index_value=True,
            page_size=self.page,
            **FORCED,
        )
        return KernelCall(call, lambda returned: returned[1].transpose(0, 1))
