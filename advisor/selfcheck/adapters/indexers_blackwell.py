"""DeepGEMM's indexer kernels on Blackwell, which take other scales and schedules than on Hopper."""

from dataclasses import replace

import torch

from advisor.selfcheck.adapters import KernelCall
from advisor.selfcheck.adapters.caches import no_rotation
from advisor.selfcheck.adapters.indexers import Indexer, Paged
from advisor.selfcheck.child.step import Step


def _units(device: torch.device) -> int:
    return int(torch.cuda.get_device_properties(device).multi_processor_count)


class Vllm(Indexer):
    def query(self, step: Step) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
        """Values, packed scales and weights. Even an FP8 query has scales here, which are all 1."""
        if self.kernel.dtype == "mxfp4":
            positions, table = no_rotation(step.rows, self.bench.device)
            quantize = self.helper("quantizer")
            (values, scales), weights = quantize(
                positions, step.q, table, step.weights.bfloat16(), 1.0, 1.0, use_fp4=True
            )
            return values.view(torch.int8), scales, weights
        values = step.q.to(self.fp8)
        scales, weights = self.helper("scales")(values, None, step.weights, torch.float32)
        return values, scales, weights


class VllmPrefill(Vllm):
    def bind(self, step: Step) -> KernelCall:
        assert self.cache.extra is not None
        values, scales, weights = self.query(step)
        starts = (step.sequence * self.context).int()
        keys = (self.cache.data.flatten(0, 1), self.cache.extra.flatten())
        return KernelCall(
            self.call((values, scales), keys, weights, starts, starts + step.visible, self.context)
        )


class VllmDecode(Vllm):
    def bind(self, step: Step) -> KernelCall:
        values, scales, weights = self.query(step)
        lengths = step.visible[:, None]
        requests = torch.arange(step.rows, dtype=torch.int32, device=lengths.device)
        call = self.call(
            (values[:, None], scales[:, None]),
            self.cache.data[:, :, None],
            weights,
            lengths,
            self.cache.table[step.sequence],
            self.helper("schedule")(lengths, self.page, _units(lengths.device), indices=requests),
            self.context,
            indices=requests,
        )
        return KernelCall(call)


class SglangFp8(Paged):
    """SGLang gives this kernel at most a row for each multiprocessor at a time."""

    def bind(self, step: Step) -> KernelCall:
        calls, step = [], replace(step, visible=step.visible.clamp(min=1))
        for rows in torch.arange(step.rows, device=self.bench.device).split(_units(self.bench.device)):
            fields = {name: getattr(step, name)[rows] for name in ("sequence", "visible", "q", "weights")}
            calls.append(super().bind(replace(step, **fields)).call)
        return KernelCall(lambda: [call() for call in calls], torch.cat)


class SglangFp4(Indexer):
    """V4 calls DeepGEMM itself. V4.1 has a wrapper, whose logits may be bf16."""

    def bind(self, step: Step) -> KernelCall:
        values, scales = self.helper("quantizer")(step.q)
        size = (step.rows, 1, self.shape.index_heads)
        lengths = step.visible.clamp(min=1)[:, None]  # SGLang's padding rows have one key
        clean_logits = () if self.function.takes("deep_gemm_metadata") else (False,)
        call = self.call(
            (values.view(*size, -1), scales.view(size)),
            self.cache.data[:, :, None],
            step.weights,
            lengths,
            self.cache.table[step.sequence],
            self.helper("schedule")(lengths, self.page, _units(lengths.device)),
            self.context,
            *clean_logits,
        )
        return KernelCall(call, lambda logits: logits.float())
