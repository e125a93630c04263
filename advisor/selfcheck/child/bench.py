"""One device: its memory limit, its clock and its ceilings.

A time is the median of 15 calls on the GPU's clock, with the cache flushed. Its rate is compared with what
this GPU just reached on a large bf16 product or copy. A GPU with under 4 GiB free is not opened, and
otherwise the checks take at most half of what is free.
"""

import gc
import statistics
import time
from collections.abc import Callable

import torch

from advisor.selfcheck.child.binding import Unavailable
from advisor.selfcheck.protocol import GIB, MEMORY_SHARE, Ceiling, too_little_memory

_SAMPLES = 15
_FLUSH_BYTES = 256 << 20  # as large as the largest last-level cache
_FAR_BYTES = 7 * GIB  # two caches that each reach past 2 GiB, and the inputs
_FARTHEST_BYTES = 13 * GIB  # the same past 4 GiB, at the largest stride
_CYCLES_PER_SECOND = 3e9  # more than any GPU's clock
_MATRIX = 4096


class Bench:
    def __init__(self, device: str, arch: str, seed: int) -> None:
        self.device = torch.device(device)
        self.arch = arch
        self.seed = seed
        self.is_gpu = self.device.type == "cuda"  # ROCm's torch calls it that too
        self.reaches_far = True  # whether there is room for cache offsets past 2 GiB
        self.reaches_farthest = True  # and past 4 GiB
        self.ceiling = None
        if self.is_gpu:
            self._open()
            self.ceiling = self._measure_ceiling()

    def _open(self) -> None:
        if (self.device.index or 0) >= torch.cuda.device_count():
            raise Unavailable(f"torch {torch.__version__} sees {torch.cuda.device_count()} GPUs.")
        torch.cuda.set_device(self.device)
        properties = torch.cuda.get_device_properties(self.device)
        arch = f"sm{properties.major}{properties.minor}"
        if torch.version.hip:
            arch = properties.gcnArchName.partition(":")[0]
        if arch != self.arch:
            raise Unavailable(f"torch's device {self.device.index} is {arch}, not {self.arch}.")
        free, total = torch.cuda.mem_get_info()
        if complaint := too_little_memory(free):
            raise Unavailable(complaint)
        torch.cuda.set_per_process_memory_fraction(free * MEMORY_SHARE / total)
        self.reaches_far = free * MEMORY_SHARE >= _FAR_BYTES
        self.reaches_farthest = free * MEMORY_SHARE >= _FARTHEST_BYTES
        torch.backends.cuda.matmul.allow_tf32 = False  # the references are float32
        self._flush = torch.randint(1 << 30, (_FLUSH_BYTES // 4,), dtype=torch.int32, device=self.device)

    def _measure_ceiling(self) -> Ceiling:
        source = self._flush.repeat(2)
        target = torch.empty_like(source)
        copy_us, _ = self.time(lambda: target.copy_(source))
        matrix = torch.randn(_MATRIX, _MATRIX, dtype=torch.bfloat16, device=self.device)
        product_us, _ = self.time(lambda: matrix @ matrix.T)
        return Ceiling(gb_per_s=2 * source.nbytes / copy_us / 1e3, tflops=2 * _MATRIX**3 / product_us / 1e6)

    def make_current(self) -> None:
        """A new thread starts on GPU 0."""
        if self.is_gpu:
            torch.cuda.set_device(self.device)

    def reseed(self) -> None:
        """So that a job gets the same inputs on every GPU, whatever ran before it."""
        torch.manual_seed(self.seed)

    def time(self, call: Callable[[], object]) -> tuple[float, float]:
        """The median microseconds that `call` keeps the device busy, and their interquartile range."""
        if not self.is_gpu:
            return _host_seconds(call) * 1e6, 0.0
        call()
        torch.cuda.synchronize()
        launch = _host_seconds(call)
        spans = []
        for _ in range(_SAMPLES):
            start, end = (torch.cuda.Event(enable_timing=True) for _ in range(2))
            # The GPU is held back until the host has queued the whole call, so launching is not counted.
            torch.cuda._sleep(int((2 * launch + 2e-4) * _CYCLES_PER_SECOND))
            self._flush.max()  # as in a server, where other layers have been through the cache since
            start.record()
            call()
            end.record()
            end.synchronize()
            spans.append(start.elapsed_time(end) * 1e3)
        low, median, high = statistics.quantiles(spans, n=4)
        return median, high - low

    def recover(self) -> bool:
        """Give back the last job's memory. False if the device can no longer be used."""
        gc.collect(1)
        try:
            if self.is_gpu:
                torch.cuda.synchronize()
                torch.cuda.empty_cache()
        except RuntimeError:
            return False
        return True


def _host_seconds(call: Callable[[], object]) -> float:
    start = time.perf_counter()
    call()
    return time.perf_counter() - start
