"""Work that is shared between forked copies of this process."""

import multiprocessing
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import Any, TypeVar

T = TypeVar("T")
R = TypeVar("R")
_work: list[Callable[[Any], Any]] = []  # in a copy: what it is to do


def map_forked(work: Callable[[T], R], items: Sequence[T], processes: int) -> list[R]:
    """The copies inherit `work` with all that it refers to. Only the items and the results are pickled."""
    context = multiprocessing.get_context("fork")
    with ProcessPoolExecutor(processes, context, _work.append, (work,)) as pool:
        return list(pool.map(_do, items, chunksize=2))


def _do(item: Any) -> Any:
    return _work[0](item)
