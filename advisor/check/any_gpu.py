"""A launch that was seen from outside, in a log or on a server, and that may have run on any GPU."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from advisor.catalog.gpus import Architecture
from advisor.catalog.store import Catalog
from advisor.check.checker import LaunchChecker
from advisor.check.run import check
from advisor.findings import Finding
from advisor.launch.model import Word
from advisor.launch.sources import Source
from advisor.rules.certainty import mark_uncertain
from advisor.target.request import Request


def possible_gpus(db: Catalog, request: Request, vendor: object = None) -> list[str]:
    """The one in `request`, or else each covered architecture of the vendor."""
    covered = (each for each in db.all(Architecture) if each.supported and vendor in (None, each.vendor))
    return [request.gpu] if request.gpu else [each.name for each in covered]


class GpuTrials:
    """The findings that `bears` keeps, on each GPU that is tried."""

    def __init__(
        self,
        db: Catalog,
        request: Request,
        source: Source,
        bears: Callable[[Finding], bool],
        unseen_words: Sequence[Word] = (),
    ) -> None:
        self.db, self.request, self.source, self.bears = db, request, source, bears
        # Not all of its variables are shown, and what is installed here says nothing of it.
        source.launches = tuple(
            replace(each, args=(*each.args, *unseen_words), env_complete=False, image="the image")
            for each in source.launches[:1]
        )
        self._by_gpu: dict[str, dict[str, Finding]] = {}

    def try_on(self, gpu: str) -> LaunchChecker:
        checker = LaunchChecker(self.db, replace(self.request, gpu=gpu))
        findings = check(checker, self.source).findings
        self._by_gpu[gpu] = {each.code: each for each in findings if self.bears(each)}
        return checker

    def on_all(self) -> Iterator[Finding]:
        return (finding for finding, gpus in self._merged() if len(gpus) == len(self._by_gpu))

    def on_some(self) -> Iterator[Finding]:
        """The others, as notes that name their GPUs."""
        for finding, gpus in self._merged():
            if len(gpus) < len(self._by_gpu):
                yield mark_uncertain(self.db, finding, "log-lacks-gpu", ["the GPU"], gpus=" or ".join(gpus))

    def _merged(self) -> Iterator[tuple[Finding, list[str]]]:
        for code, finding in {
            k: each for found in self._by_gpu.values() for k, each in found.items()
        }.items():
            yield finding, [gpu for gpu, found in self._by_gpu.items() if code in found]
