"""Sparse MLA kernels that only Blackwell has."""

from typing import Any

import torch

from advisor.selfcheck.adapters import KernelCall
from advisor.selfcheck.adapters.caches import no_rotation
from advisor.selfcheck.adapters.mla import Mla, TwoCaches
from advisor.selfcheck.child.step import Step

_Q_CHUNK, _OUT_CHUNK = 16, 32  # the mega kernels interleave the heads in pieces of so many dimensions
_GROUP = 8  # heads whose output is interleaved
_FP8_NAN = 0x7F


class TrtLlm(Mla):
    def bind(self, step: Step) -> KernelCall:
        (slots, counts), out = self.everything(step), self.blank(step)
        call = self.call(
            query=step.q.to(self.rows.dtype)[:, None],
            kv_cache=self.cache.data[:, None],
            workspace_buffer=torch.zeros(256 << 20, dtype=torch.uint8, device=out.device),
            qk_nope_head_dim=128,
            kv_lora_rank=self.shape.value_dim,
            qk_rope_head_dim=self.shape.head_dim - self.shape.value_dim,
            block_tables=slots[:, None],
            seq_lens=counts,
            max_seq_len=self.shape.picks,
            sparse_mla_top_k=self.shape.picks,
            bmm1_scale=step.scale,
            out=out[:, None],
        )
        return self.launch(step, call, out)


class FlashAttention4(Mla):
    """Every row is a sequence over the whole cache, from which the kernel gathers the picks."""

    def bind(self, step: Step) -> KernelCall:
        slots, counts = self.everything(step)
        (q_latent, q_rope), (latent, rope) = self.split(step.q), self.split(self.rows)
        starts = torch.arange(step.rows + 1, dtype=torch.int32, device=slots.device)
        call = self.call(
            q=q_rope,
            k=rope,
            v=latent,
            q_v=q_latent,
            max_seqlen_q=1,
            cu_seqlens_q=starts,
            max_seqlen_k=len(latent),
            cu_seqlens_k=torch.zeros_like(starts),
            seqused_k=torch.full_like(counts, len(latent)),
            gather_kv_indices=slots,
            gather_kv_valid_length=counts,
            softmax_scale=step.scale,
            causal=False,
        )
        return self.launch(step, call)


class Mega(Mla):
    """FlashMLA's fused kernels also rotate the query, which is cancelled, and answer in MXFP8."""

    def fused(self, step: Step, keys: torch.Tensor, slots: torch.Tensor, *further: Any) -> KernelCall:
        padded = self.query(step)
        q = padded.unflatten(2, (-1, _Q_CHUNK)).transpose(1, 2).reshape(padded.shape)
        groups = q.shape[1] // _GROUP
        out = self.helper("output")(step.rows, groups, q.device)
        out.data.view(torch.uint8).fill_(_FP8_NAN)  # FP8 cannot hold the usual poison
        positions, table = no_rotation(step.rows, q.device)
        call = self.call(
            *(q, keys, slots, step.scale, self.shape.value_dim, self.sink(step), *further),
            *(False, 0.0),  # no norm
            *(positions, False, table.shape[1], table),
            *(groups, _OUT_CHUNK, True, True, True),  # scales as packed powers of two, as DeepGEMM takes them
            *(out.data, out.scale),
        )

        def read(_: object) -> torch.Tensor:
            exponents = out.scale.contiguous().view(torch.uint8).float() - 127
            pieces = out.data.float().unflatten(2, (-1, _OUT_CHUNK)) * exponents.exp2()[..., None]
            by_head = pieces.unflatten(2, (-1, _GROUP)).transpose(2, 3)
            return by_head.reshape(q.shape)[:, : self.shape.heads]

        return KernelCall(call, read)


class MegaPrefill(Mega):
    def bind(self, step: Step) -> KernelCall:
        slots, counts = self.everything(step)
        return self.fused(step, self.rows, slots[:, None], counts)


class MegaDecode(Mega, TwoCaches):
    def bind(self, step: Step) -> KernelCall:
        picked, recent = self.picked(step), self.recent(step)
        window, cache = self.window.data[:, :, None], self.cache.data[:, :, None]
        return self.fused(step, window, recent.slots, recent.counts, cache, picked.slots, picked.counts)
