"""Sparse MLA kernels written for ROCm."""

from typing import Any

import torch

from advisor.selfcheck.adapters import KernelCall
from advisor.selfcheck.adapters.mla import Mla, TwoCaches, locate
from advisor.selfcheck.adapters.mla_cuda import FlashMlaDecode
from advisor.selfcheck.child import reference
from advisor.selfcheck.child.step import Step

_WORK = [
    "work_meta_data",
    "work_indptr",
    "work_info_set",
    "reduce_indptr",
    "reduce_final_map",
    "reduce_partial_map",
]
_KEYS_PER_SPLIT = 128
_SMALL_STEP, _SMALL_STEP_HEADS = 8, 16


class RocmPrefill(Mla):
    def operands(self, step: Step) -> dict[str, Any]:
        starts, slots = self.everything(step).ragged()
        rope = 64 if self.shape.window else self.shape.head_dim - self.shape.value_dim
        return {
            "q": self.query(step),
            "kv": self.rows,
            "scale": step.scale,
            "head_dim": self.shape.head_dim,
            "nope_head_dim": self.shape.head_dim - rope,
            "rope_head_dim": rope,
            "attn_sink": self.sink(step),
            "output": self.blank(step),
            "ragged_indices": slots,
            "ragged_indptr": starts,
        }

    def bind(self, step: Step) -> KernelCall:
        operands, (slots, counts) = self.operands(step), self.everything(step)
        return self.launch(step, self.call(**operands, indices=slots, topk_length=counts), operands["output"])


class RocmSplitDecode(RocmPrefill):
    """Decode over a bf16 cache. A step with enough rows to fill the GPU is left to the prefill kernel."""

    def bind(self, step: Step) -> KernelCall:
        operands = self.operands(step)
        splits = self.helper("splits")(*operands["q"].shape[:2], self.shape.picks)
        if splits > 1:
            call = self.call(**operands, num_splits=splits)
        else:
            call = self.helper("unsplit").bind(**operands, indices=None, topk_length=None)
        return self.launch(step, call, operands["output"])


class RocmDecode(TwoCaches):
    def bind(self, step: Step) -> KernelCall:
        picked, recent, out = self.picked(step), self.recent(step), self.blank(step)
        (picked_starts, picked_slots), (recent_starts, recent_slots) = picked.ragged(), recent.ragged()
        call = self.call(
            q=step.q,
            kv_cache=self.cache.data,
            swa_k_cache=self.window.data,
            swa_only=False,
            topk_indices=picked.slots,
            topk_lens=picked.counts,
            swa_indices=recent.slots,
            swa_lens=recent.counts,
            swa_ragged_indices=recent_slots,
            swa_ragged_indptr=recent_starts,
            topk_ragged_indices=picked_slots,
            topk_ragged_indptr=picked_starts,
            attn_sink=step.sink,
            scale=step.scale,
            head_dim=self.shape.head_dim,
            nope_head_dim=self.shape.head_dim - 64,
            rope_head_dim=64,
            output=out,
        )
        return self.launch(step, call, out)


class GluonV4(TwoCaches):
    def bind(self, step: Step) -> KernelCall:
        (picked_starts, picked_slots), out = self.picked(step).ragged(), self.blank(step)
        recent_starts, recent_slots = self.recent(step).ragged()
        call = self.call(
            q=step.q,
            kv_buffer=self.window.data,
            o=out,
            sm_scale=step.scale,
            kv_indptr=recent_starts,
            kv_indices=recent_slots,
            attn_sink=step.sink,
            extra_kv_buffer=self.cache.data,
            extra_kv_indptr=picked_starts,
            extra_kv_indices=picked_slots,
        )
        return self.launch(step, call, out)


class Aiter(Mla):
    """AITER's kernels over a plain cache: the Gluon one, and the assembly one that wants its work listed."""

    def bind(self, step: Step) -> KernelCall:
        (starts, slots), out = self.everything(step).ragged(), self.blank(step)
        one, last_pages = torch.ones(1, device=out.device), torch.ones_like(step.visible)
        queries = torch.arange(step.rows + 1, dtype=torch.int32, device=out.device)
        call = self.call(
            q=self.query(step).to(self.rows.dtype),
            kv_buffer=self.rows[:, None],
            o=out,
            sm_scale=step.scale,
            kv_indptr=starts,
            kv_indices=slots,
            q_scale=one,
            kv_scale=one,
            **self.function.accepted(
                qk_rope_head_dim=self.shape.head_dim - self.shape.value_dim,
                has_invalid=False,
                qo_indptr=queries,
                max_seqlen_qo=1,
                kv_last_page_lens=last_pages,
            ),
            **(
                self.work(queries, starts, last_pages, out.shape[1])
                if "schedule" in self.kernel.functions
                else {}
            ),
        )
        return self.launch(step, call, out)

    def work(
        self, queries: torch.Tensor, starts: torch.Tensor, last_pages: torch.Tensor, heads: int
    ) -> dict[str, torch.Tensor]:
        """How the rows are shared among the compute units. Without this, AITER takes another kernel."""
        dtype, schedule = self.rows.dtype, self.helper("schedule")
        sizes = self.helper("sizes")(len(last_pages), 1, heads, dtype, dtype, is_sparse=True, fast_mode=True)
        pointers, indptr, info, *reductions = buffers = [
            torch.empty(size, dtype=kind, device=starts.device) for size, kind in sizes
        ]
        schedule(
            *(queries, starts, last_pages, heads, 1, True, pointers, info, indptr, *reductions),
            page_size=1,
            kv_granularity=16,
            max_seqlen_qo=1,
            uni_seqlen_qo=1,
            fast_mode=True,
            max_split_per_batch=max(1, self.shape.picks // _KEYS_PER_SPLIT),
            **schedule.accepted(dtype_q=dtype, dtype_kv=dtype),
        )
        return dict(zip(_WORK, buffers, strict=True))


class SglangTwoSources(Mla):
    """SGLang's prefill over bf16 rows, to which the window's keys come in a tensor of their own."""

    def bind(self, step: Step) -> KernelCall:
        rows = self.rows[:, 0]
        starts, slots = locate(self.cache, step, step.picks).ragged()
        window = reference.window_positions(step, self.shape.window)
        recent_starts, recent_slots = locate(self.cache, step, window).ragged()
        used, places = recent_slots.unique(return_inverse=True)
        picked, recent = (slots, starts), (places.int(), recent_starts)
        if self.function.takes("csr"):  # OPUS
            call = self.call(step.q, rows, picked, step.sink, step.scale, rows[used], recent)
        else:
            call = self.call(step.q, rows, *picked, rows[used], *recent, step.sink, step.scale)
        return self.launch(step, call)


class SglangUnifiedDecode(Mla):
    def bind(self, step: Step) -> KernelCall:
        starts, slots = self.everything(step).ragged()
        return self.launch(step, self.call(step.q, self.rows[:, 0], slots, starts, step.sink, step.scale))


class SglangGluon(FlashMlaDecode):
    """AITER's Gluon kernel, and for a small step SGLang's own, which has the usual scale built in."""

    def bind(self, step: Step) -> KernelCall:
        if step.rows > _SMALL_STEP or self.shape.heads != _SMALL_STEP_HEADS:
            return super().bind(step)
        picked, recent = self.picked(step), self.recent(step)
        q = step.q[:, None] * (step.scale * self.shape.head_dim**0.5)
        window = (self.window.data[:, :, None], recent.slots[:, None], recent.counts)
        picks = (self.cache.data[:, :, None], picked.slots[:, None], picked.counts)
        return self.launch(step, self.helper("small").bind(q, *window, step.sink, *picks))


class SglangSparse(Mla):
    """SGLang's Triton kernels, which take the query in two parts, and its TileLang kernel."""

    def bind(self, step: Step) -> KernelCall:
        q = self.query(step).to(self.rows.dtype)
        latent, rope = self.split(q)
        queries = {"q": q} if self.function.takes("q") else {"q_nope": latent, "q_rope": rope}
        indices = self.everything(step).slots[:, None]
        return self.launch(step, self.call(**queries, kv=self.rows, indices=indices, sm_scale=step.scale))
