"""advisor's own Triton kernels."""

import torch

from advisor.selfcheck.adapters import Adapter, KernelCall
from advisor.selfcheck.adapters.caches import quantize, scatter
from advisor.selfcheck.builtin.cache import Rows, encode
from advisor.selfcheck.child import reference
from advisor.selfcheck.child.inputs import Cache, Pages
from advisor.selfcheck.child.step import Step


class Builtin(Adapter):
    def encode(self, rows: torch.Tensor) -> Rows:
        if self.kernel.dtype == "fp8":
            return Rows(*quantize(rows, self.fp8))
        return encode(rows, "mxfp4" if self.kernel.dtype == "mxfp4" else "bf16")

    def write(self, keys: torch.Tensor, page: int, **options: bool) -> Cache:
        values, scales = self.encode(keys.flatten(0, 1))
        cache = Pages(page, keys.shape[1], self.far, keys.device).allocate(values[0].nbytes)
        scatter(cache.data, cache.slots, values)
        cache = cache._replace(data=cache.data.view(values.dtype))
        if scales is None:
            return cache
        paged = scales.new_zeros(len(cache.data), page, scales.shape[1])
        scatter(paged, cache.slots, scales)
        return cache._replace(extra=paged)


class Attention(Builtin):
    def bind(self, step: Step) -> KernelCall:
        call = self.call(
            step.q,
            Rows(self.cache.data, self.cache.extra),
            self.cache.table[step.sequence],
            reference.attended(step, self.shape).int(),
            step.scale,
            sink=step.sink,
            out=self.output(step.rows, self.shape.heads, self.shape.value_dim),
        )
        return KernelCall(call)


class Indexer(Builtin):
    def bind(self, step: Step) -> KernelCall:
        call = self.call(
            self.encode(step.q),
            step.weights,
            Rows(self.cache.data, self.cache.extra),
            self.cache.table[step.sequence],
            step.visible,
            out=self.output(step.rows, self.cache.slots.shape[1], dtype=torch.float32),
        )
        return KernelCall(call)
