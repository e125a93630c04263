"""Sparse MLA kernels written for ROCm."""

import torch

from advisor.selfcheck.adapters import KernelCall
from advisor.selfcheck.adapters.mla import Mla, TwoCaches
from advisor.selfcheck.child.step import Step


class RocmPrefill(Mla):
    def bind(self, step: Step) -> KernelCall:
        selection, out = self.everything(step), self.blank(step)
        starts, slots = selection.ragged()
        rope = 64 if self.shape.window else self.shape.head_dim - self.shape.value_dim
        call = self.call(
            q=step.q,
            kv=self.rows,
            indices=selection.slots,
            topk_length=selection.counts,
            scale=step.scale,
            head_dim=self.shape.head_dim,
            nope_head_dim=self.shape.head_dim - rope,
            rope_head_dim=rope,
            attn_sink=step.sink,
            output=out,
            ragged_indices=slots,
            ragged_indptr=starts,
        )
        return self.launch(step, call, out)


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
    """AITER's kernels over a plain cache: the Gluon one, and the older one that wants its rows listed."""

    def bind(self, step: Step) -> KernelCall:
        (starts, slots), out = self.everything(step).ragged(), self.blank(step)
        one = torch.ones(1, device=out.device)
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
                qo_indptr=torch.arange(step.rows + 1, dtype=torch.int32, device=out.device),
                max_seqlen_qo=1,
                kv_last_page_lens=torch.ones_like(step.visible),
            ),
        )
        return self.launch(step, call, out)


class SglangSparse(Mla):
    """SGLang's Triton kernels, which take the query in two parts, and its TileLang kernel."""

    def bind(self, step: Step) -> KernelCall:
        q = self.query(step).to(self.rows.dtype)
        latent, rope = self.split(q)
        queries = {"q": q} if self.function.takes("q") else {"q_nope": latent, "q_rope": rope}
        indices = self.everything(step).slots[:, None]
        return self.launch(step, self.call(**queries, kv=self.rows, indices=indices, sm_scale=step.scale))
