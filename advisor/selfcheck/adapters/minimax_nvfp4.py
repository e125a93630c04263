"""SGLang's gfx950 kernels for MiniMax-M3.1's NVFP4 cache. The one for prefill reads plain caches too."""

from typing import Any

import torch

from advisor.selfcheck.adapters import Adapter, KernelCall
from advisor.selfcheck.adapters.caches import as_nvfp4
from advisor.selfcheck.adapters.minimax import FORCED, Attention
from advisor.selfcheck.child.binding import Unavailable
from advisor.selfcheck.child.step import Step


class Nvfp4(Attention):
    def operands(self, step: Step) -> dict[str, Any]:
        k, v = (as_nvfp4(self, pool) for pool in (self.cache.data, self.cache.extra))
        return {"q": step.q, "k_cache": k, "v_cache": v}

    def require(self, need: str, **arguments: Any) -> None:
        """Ask the engine's own gate first: what it refuses is no fault of the GPU."""
        if not self.helper("gate")(**arguments):
            other = (
                "has no other for an NVFP4 cache" if self.kernel.dtype == "nvfp4" else "takes a Triton one"
            )
            raise Unavailable(f"SGLang refuses this kernel here, and {other}. It needs {need}.")


class Decode(Nvfp4):
    def bind(self, step: Step) -> KernelCall:
        operands = {**self.operands(step), "topk_idx": self.picks(step), "block_size": self.shape.block}
        self.require("a Triton whose Gluon has gfx950's matrix instructions", **operands)
        call = self.call(
            **operands,
            sink=None,
            req_to_token=self.cache.slots.int(),
            seq_lens=step.visible,
            slot_ids=step.sequence,
            sm_scale=step.scale,
            page_size=self.page,
        )
        return KernelCall(call)


class Prefill(Nvfp4):
    def bind(self, step: Step) -> KernelCall:
        starts, lengths, before = self.runs(step)
        operands = {**self.operands(step), "block_size_k": self.shape.block, "seq_lens_cpu": lengths.cpu()}
        need = f"AITER's Gluon attention and one KV head a rank, and this launch has {self.shape.kv_heads}"
        self.require(need, **operands, sink=None)
        call = self.call(
            **operands,
            topk_idx=self.picks(step),
            req_to_token=self.cache.slots.int(),
            req_pool_indices=step.sequence.unique(),
            cu_seqlens=starts,
            seq_lens=lengths,
            prefix_lens=before,
            sm_scale=step.scale,
        )
        return KernelCall(call)


class PlainPrefill(Prefill):
    def operands(self, step: Step) -> dict[str, Any]:
        assert self.cache.extra is not None
        by_head = (-1, self.shape.kv_heads, self.shape.head_dim)
        return {
            "q": step.q,
            "k_cache": self.cache.data.view(by_head),
            "v_cache": self.cache.extra.view(by_head),
        }


class Selection(Adapter):
    """Only the kernel that verifies drafts reads this cache, so each row becomes a request of equal rows."""

    def bind(self, step: Step) -> KernelCall:
        drafts = self.kernel.options["num_draft"]
        out = self.output(self.shape.index_heads, step.rows * drafts, self.shape.picks, dtype=torch.int32)
        call = self.call(
            q=step.q.repeat_interleave(drafts, 0),
            k_cache=as_nvfp4(self, self.cache.data),
            req_to_token=self.cache.slots.int(),
            seq_lens=step.visible.repeat_interleave(drafts),
            max_seqlen=self.shape.context,
            slot_ids=step.sequence.repeat_interleave(drafts),
            block_size=self.shape.block,
            topk=self.shape.picks,
            sm_scale=None,
            q_scale=None,
            k_scale=None,
            topk_idx_out=out,
            page_size=self.page,
            **FORCED,
        )
        rows = torch.arange(step.rows, device=out.device)
        judged = rows * drafts + rows % drafts  # each place in a request has its turn
        return KernelCall(call, lambda _: out[:, judged].transpose(0, 1))
