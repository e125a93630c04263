"""Sparse MLA on Hopper. FlashMLA serves Blackwell too."""

import torch

from advisor.selfcheck.adapters import KernelCall
from advisor.selfcheck.adapters.mla import Mla, TwoCaches
from advisor.selfcheck.child.step import Step


class FlashMlaSparse(Mla):
    def bind(self, step: Step) -> KernelCall:
        slots, counts = self.everything(step)
        call = self.call(
            q=self.query(step),
            kv=self.rows,
            indices=slots[:, None],
            sm_scale=step.scale,
            attn_sink=self.sink(step),
            topk_length=counts,
            **self.function.accepted(out=self.blank(step)),
        )
        return self.launch(step, call)


class FlashMlaDecode(TwoCaches):
    """Also SGLang's ROCm kernels, which stand behind the same arguments."""

    def bind(self, step: Step) -> KernelCall:
        picked = self.picked(step)
        caches = {"k_cache": self.cache.data[:, :, None], "indices": picked.slots[:, None]}
        if self.shape.window:
            recent = self.recent(step)
            caches = {
                "k_cache": self.window.data[:, :, None],
                "indices": recent.slots[:, None],
                "topk_length": recent.counts,
                "extra_k_cache": caches["k_cache"],
                "extra_indices_in_kvcache": caches["indices"],
                "extra_topk_length": picked.counts,
            }
        call = self.call(
            q=self.query(step)[:, None],
            block_table=None,
            cache_seqlens=None,
            head_dim_v=self.shape.value_dim,
            tile_scheduler_metadata=self.helper("schedule")()[0]
            if "schedule" in self.kernel.functions
            else None,
            softmax_scale=step.scale,
            is_fp8_kvcache=True,
            attn_sink=self.sink(step),
            **caches,
            **self.function.accepted(out=self.blank(step)[:, None]),
        )
        return self.launch(step, call)


class HopperCute(TwoCaches):
    def bind(self, step: Step) -> KernelCall:
        picked, recent, out = self.picked(step), self.recent(step), self.blank(step)
        call = self.call(
            q=step.q,
            swa_cache=self.window.data,
            swa_indices=recent.slots,
            swa_lens=recent.counts,
            compressed_cache=self.cache.data,
            compressed_indices=picked.slots,
            compressed_lens=picked.counts,
            sink=step.sink,
            scale=step.scale,
            positions=None,
            cos_sin_cache=None,
            out=out,
            v4_records=True,
        )
        return self.launch(step, call, out)


class FlashAttention(Mla):
    """FlashAttention 3, to which every pick is a page of one key."""

    def bind(self, step: Step) -> KernelCall:
        slots, counts = self.everything(step)
        (q_latent, q_rope), (latent, rope) = self.split(step.q), self.split(self.rows[:, None])
        if not rope.shape[-1]:  # the kernel needs a rotary part, and a query of zeros cancels it
            q_rope, rope = torch.zeros_like(q_latent[..., :64]), latent[..., :64]
        call = self.call(
            q=q_rope,
            cu_seqlens_q=torch.arange(step.rows + 1, dtype=torch.int32, device=slots.device),
            max_seqlen_q=1,
            softmax_scale=step.scale,
            causal=True,
            **(
                {
                    "k_cache": rope,
                    "v_cache": latent,
                    "qv": q_latent,
                    "page_table": slots,
                    "cache_seqlens": counts,
                }
                if self.function.takes("page_table")  # SGLang's
                else {"k": rope, "v": latent, "q_v": q_latent, "block_table": slots, "seqused_k": counts}
            ),
            **self.function.accepted(max_seqlen_k=slots.shape[1]),
        )
        return self.launch(step, call)


class FlashInfer(Mla):
    """FlashInfer's planned MLA kernel, to which every pick is a page of one key."""

    def bind(self, step: Step) -> KernelCall:
        selection = self.everything(step)
        starts, slots = selection.ragged()
        workspace = torch.empty(128 << 20, dtype=torch.uint8, device=slots.device)
        wrapper = self.helper("instance")(workspace, backend="fa3")
        self.helper("schedule")(
            wrapper,
            torch.arange(step.rows + 1, dtype=torch.int32),
            starts.cpu(),
            slots,
            selection.counts.cpu(),
            self.shape.heads,
            self.shape.value_dim,
            self.shape.head_dim - self.shape.value_dim,
            1,
            False,
            step.scale,
            q_data_type=torch.bfloat16,
            kv_data_type=self.rows.dtype,
        )
        scales = {"ckv_scale": 1.0, "kpe_scale": 1.0} if self.kernel.dtype == "fp8" else {}
        return self.launch(step, self.call(wrapper, *self.split(step.q), *self.split(self.rows), **scales))
