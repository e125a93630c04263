"""Adapters: each turns a step's plain tensors into one kernel's arguments, as its engine would.

capability_db/selfcheck/ says which adapter serves which decision, and where each release keeps the functions.
"""

import functools
from collections.abc import Callable
from typing import Any, NamedTuple

import torch

from advisor.selfcheck.child import inputs
from advisor.selfcheck.child.bench import Bench
from advisor.selfcheck.child.binding import Function, Unavailable, load
from advisor.selfcheck.child.inputs import SEQUENCES, Cache, Pages, Placement
from advisor.selfcheck.child.step import Step
from advisor.selfcheck.protocol import FAR, FARTHEST, Kernel, Shape

Call = Callable[[], Any]


class KernelCall(NamedTuple):
    call: Call  # what is timed
    read: Callable[[Any], torch.Tensor] = lambda returned: returned  # the answer, shaped as the reference's

    def answer(self, size: int, dtype: torch.dtype, device: torch.device) -> torch.Tensor:
        # A kernel that allocates its own output is likely to be handed this block next.
        inputs.poisoned(size, dtype=dtype, device=device)
        return self.read(self.call())


class Adapter:
    cache: Cache

    def __init__(self, kernel: Kernel, shape: Shape, bench: Bench, far: bool = True) -> None:
        self.kernel = kernel
        self.shape = shape
        self.bench = bench
        self.paged = kernel.cache is not None and not kernel.gathered
        self.far = None
        if far and self.paged and bench.reaches_far and not kernel.under_2_gib:
            self.far = Placement(kernel.reach, kernel.stride) if bench.reaches_farthest else Placement(FAR)
        self.own_writer = False
        self.function = self.helper("kernel")
        if "supported" in kernel.functions:
            answer = self.helper("supported")()
            supported, why = answer if isinstance(answer, tuple) else (answer, "its library is missing")
            if not supported:
                raise Unavailable(f"The engine says that it cannot run {self.function.name}: {why}")
        if "workspace" in kernel.functions:
            self.helper("workspace")(device=bench.device)

    def helper(self, purpose: str) -> Function:
        return Function(self.kernel.functions[purpose])

    @functools.cached_property
    def fp8(self) -> torch.dtype:
        return torch.float8_e4m3fnuz if self.bench.arch == "gfx942" else torch.float8_e4m3fn

    @property
    def row_bytes(self) -> int:
        parts = [part for part in (self.cache.data, self.cache.extra) if part is not None]
        return int(sum(part[0].nbytes for part in parts)) // self.page

    def store(self, keys: torch.Tensor, page: int) -> None:
        """Put `keys` [sequences, context, width] where `bind` will point the kernel."""
        vars(self).pop("cache", None)  # one pool at a time
        self.page = page
        self.cache = self.write(keys, page)

    def write(self, keys: torch.Tensor, page: int, **options: bool) -> Cache:
        writer: Callable[..., Cache] = load(f"{__name__}.caches:{self.kernel.cache}")
        return writer(self, keys.flatten(0, 1), Pages(page, keys.shape[1], self.far, keys.device), **options)

    def bind(self, step: Step) -> KernelCall:
        raise NotImplementedError

    def call(self, /, *positional: Any, **named: Any) -> Call:
        return self.function.bind(*positional, **named, **self.kernel.options)

    def output(self, *size: int, dtype: torch.dtype = torch.bfloat16) -> torch.Tensor:
        return inputs.poisoned(*size, dtype=dtype, device=self.bench.device)

    def runs(self, step: Step) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
        """Where each sequence's prefill rows start, its length, and its length before them."""
        starts = torch.arange(SEQUENCES + 1, device=self.bench.device) * (step.rows // SEQUENCES)
        return starts.int(), step.visible[starts[1:] - 1], step.visible[starts[:-1]] - 1

    def remarks(self) -> list[str]:
        """What a pass does not cover."""
        remarks = []
        if self.kernel.under_2_gib:
            remarks.append("The engine keeps this cache under 2 GiB, so no offset past that was tried.")
        elif self.paged and not self.far:
            remarks.append("Too little memory was free to try offsets past 2 GiB.")
        elif self.far and not self.bench.reaches_farthest and self.kernel.reach == FARTHEST:
            remarks.append("Too little memory was free to try offsets past 4 GiB, or the engine's stride.")
        if self.paged and self.kernel.interleaved and not self.kernel.stride:
            remarks.append(
                "In a server other layers' pages lie between these, and that stride was not tried."
            )
        if self.kernel.leaves_out:
            remarks.append(self.kernel.leaves_out)
        if self.own_writer:
            remarks.append("The engine's cache writer is not installed, so advisor filled the cache.")
        return remarks


def open_adapter(kernel: Kernel, shape: Shape, bench: Bench, far: bool = True) -> Adapter:
    try:
        kind: type[Adapter] = load(kernel.adapter)
    except ImportError as error:
        raise Unavailable(f"Cannot load {kernel.adapter}: {error}.") from error
    return kind(kernel, shape, bench, far)
