"""The top-k kernels that the engines take on ROCm."""

from typing import Any

import torch

from advisor.selfcheck.adapters import Adapter, KernelCall
from advisor.selfcheck.adapters.indexers import VllmPerRowTopK
from advisor.selfcheck.child.step import Step


class VllmAiterOrPerRow(VllmPerRowTopK):
    """AITER's kernel where vLLM's own gate chooses it, and otherwise vLLM's."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        gate, shape = self.helper("gate"), self.shape
        sizes = {"num_rows": shape.timed_rows, "max_valid_seq_len": shape.context}
        self.is_aiter = gate(
            is_prefill=False, compress_ratio=1, **sizes, **gate.accepted(topk_tokens=shape.picks)
        )
        if not self.is_aiter:
            self.function = self.helper("native")

    def bind(self, step: Step) -> KernelCall:
        if not self.is_aiter:
            return super().bind(step)
        out = self.output(step.rows, self.shape.picks, dtype=torch.int32)
        return KernelCall(self.call(step.scores, 1, step.visible, out, self.shape.picks), lambda _: out)


class VllmMxfp4(Adapter):
    """The MXFP4 indexer's own choice between the two, by the number of rows."""

    def bind(self, step: Step) -> KernelCall:
        out = self.output(step.rows, self.shape.picks, dtype=torch.int32)
        return KernelCall(self.call(step.scores, step.visible, out, self.shape.picks), lambda _: out)


class SglangFused(Adapter):
    """It also maps its picks to slots, so it gets a shuffled table, which is then undone."""

    def bind(self, step: Step) -> KernelCall:
        device = step.scores.device
        table = torch.randperm(step.scores.shape[1], device=device)
        call = self.call(
            score=step.scores,
            lengths=step.visible,
            page_table_size_1=table.int().repeat(step.rows, 1),
            cu_seqlens_q=torch.arange(step.rows + 1, dtype=torch.int32, device=device),
            topk=self.shape.picks,
        )
        return KernelCall(
            call, lambda out: table.argsort()[out.clamp(0, len(table) - 1)].where(out >= 0, out).int()
        )
