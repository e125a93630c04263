"""What the parent asks of a child process, and what it hears back. Standard library only."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

Status = Literal["pass", "fail", "not-run"]
Source = Literal["engine", "builtin"]

GIB = 1 << 30
MEMORY_SHARE = 0.5  # of a GPU's free memory: the most that a child may take
LEAST_FREE = 4 * GIB
FAR, FARTHEST = 2 * GIB, 4 * GIB  # where signed and unsigned 32-bit byte offsets wrap
TIMEOUT = 300.0  # for one check. AITER compiles some kernels on first use, which takes minutes


@dataclass(frozen=True)
class Shape:
    """One rank's share of a layer, and the steps to run it at."""

    heads: int
    kv_heads: int
    head_dim: int
    value_dim: int
    picks: int  # how many keys, or blocks of keys, a row selects
    block: int  # keys to a pick
    window: int  # the latest keys, which a row attends to as well; such layers also have a sink
    index_heads: int
    index_dim: int
    decode_rows: tuple[int, ...]
    timed_rows: int
    prefill_rows: int = 1024
    context: int = 32768
    prefill_context: int = 8192


@dataclass(frozen=True)
class Kernel:
    """An adapter with all that it needs to call one kernel."""

    name: str
    adapter: str  # module:class
    # By purpose ("kernel", "writer"...), each as module:name in every place where a release has kept it.
    functions: Mapping[str, tuple[str, ...]]
    tolerance: float
    cache: str | None = None  # the function in adapters/caches.py that fills it
    gathered: bool = False  # the engine copies the keys out of their pages for this kernel
    under_2_gib: bool = False  # the engine refuses a larger cache
    dtype: str = "bf16"
    pages: tuple[int, ...] = (64,)  # every page size that the engine gives it; the first is timed
    window_page: int = 64
    head_multiple: int = 1  # the engine pads the query heads to this
    candidates: tuple[int, int] | None = None  # it scores only so many blocks a row, of so many keys each
    options: Mapping[str, Any] = field(default_factory=dict)  # further arguments, as they are
    leaves_out: str = ""  # the kernels that the launch also runs in this role
    reach: int = FARTHEST  # the cache has rows past this many bytes
    interleaved: bool = False  # in a server, other layers' pages lie between this one's
    stride: int | None = None  # the bytes from page to page there, if they are known


@dataclass(frozen=True)
class Build:
    """One call of an engine's function that compiles a module."""

    builder: str  # module:name
    arguments: Mapping[str, Any]
    entry_points: tuple[str, ...] = ()  # these are compiled side by side, in place of the whole module


@dataclass(frozen=True)
class Job:
    name: str
    source: Source
    routine: str  # a key of child.main.ROUTINES
    shape: Shape
    kernels: tuple[Kernel, ...] = ()
    arguments: Mapping[str, Any] = field(default_factory=dict)  # for the routine
    needed: bool = True  # whether leaving it out makes the whole run inconclusive
    beyond_launch: str = ""  # why a failure would not affect the launch, if it would not
    obstacle: str = ""  # why it cannot run, where that is known in advance

    @property
    def function(self) -> str | None:
        """The kernels' usual names, for a job that never got as far as finding them."""
        return " + ".join(dotted(kernel.functions["kernel"][0]) for kernel in self.kernels) or None


@dataclass(frozen=True)
class Session:
    """One child's work."""

    device: str | None  # as torch names it; None for work that opens no GPU
    arch: str
    jobs: tuple[Job, ...]
    seed: int = 0
    engine_path: str | None = None


@dataclass(frozen=True)
class Outcome:
    status: Status
    reason: str
    function: str | None = None
    error: float | None = None
    tolerance: float | None = None
    time_us: float | None = None
    noise_us: float | None = None  # the interquartile range of the samples
    flops: float | None = None
    bytes: float | None = None  # the fewest that the call can move
    traceback: str | None = None
    timed_out: bool = False
    started: bool = True  # False if the process was lost before it came to this job


@dataclass(frozen=True)
class Ceiling:
    """What a GPU reached on a large copy and a large bf16 matrix product."""

    gb_per_s: float
    tflops: float


def dotted(path: str) -> str:
    return path.replace(":", ".")


def too_little_memory(free: int) -> str | None:
    if free >= LEAST_FREE:
        return None
    return (
        f"Only {free / GIB:.1f} GiB of this GPU's memory is free, and selfcheck starts only with "
        f"{LEAST_FREE // GIB} GiB so that it cannot starve another process. Stop that process and run again."
    )
