"""What a file says of its own target: the GPU, the node's size, the model and the release.

An option always beats the file, and the file beats this machine.
"""

import functools
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from advisor.catalog.gpus import gpu_mentioned, gpu_named
from advisor.catalog.notices import notice, say
from advisor.catalog.store import Catalog
from advisor.checkpoints.identify import identify
from advisor.errors import InputError, NotCovered
from advisor.findings import Finding
from advisor.launch.arguments.reading import ParsedArguments
from advisor.launch.model import Launch, Word, at
from advisor.probe.node import Node
from advisor.probe.sources import named_node
from advisor.target.request import Request

SERVED_NAME = "--served-model-name"


class StatedTarget:
    def __init__(self, db: Catalog, request: Request, node: Node) -> None:
        """`node` is the one that the options give, or else this machine."""
        self.db, self.request, self.node = db, request, node
        self.node_is_given = any(
            option is not None for option in (request.gpu, request.node, request.sysroot)
        )
        self._named_node = functools.cache(self._find_node)

    def node_of(self, launch: Launch) -> Node:
        return self.node if self.node_is_given or not launch.gpu else self._named_node(launch.gpu.text)

    def _find_node(self, name: str) -> Node:
        try:
            node = named_node(self.db, self._product(name), self.request.gpus)
        except InputError:
            node = Node(source="name", findings=(notice(self.db, "file-gpu-unknown", name=name),))
        return replace(node, engines=self.node.engines)

    def _product(self, name: str) -> str:
        gpu = gpu_named(self.db, name) or gpu_mentioned(self.db, name)
        return gpu.name if gpu else name

    def chosen(self, launches: Sequence[Launch]) -> list[Launch]:
        """Of a file with launches for many GPUs: those for the given one, or else for each that it lists."""
        offers = [(self._product(each.gpu.text), each) for each in launches if each.offer and each.gpu]
        if not offers:
            return list(launches)
        hardware = self.node.hardware(self.db) if self.node_is_given else None
        if hardware is None:
            return [each for _, each in offers if each.offer == "listed"] or list(launches)
        if same := [each for product, each in offers if product == hardware.product]:
            return same
        # Only an architecture was given, or a product whose kernels are those of one in the file.
        kin = [
            each
            for product, each in offers
            if (gpu := gpu_named(self.db, product)) and gpu.arch == hardware.arch
        ]
        if not kin:
            products = ", ".join(dict.fromkeys(product for product, _ in offers))
            raise InputError(
                f"{launches[0].file} has no launch for {hardware.product or hardware.arch}. "
                f"It has some for {products}."
            )
        return kin

    def model_of(self, launch: Launch, reading: ParsedArguments) -> Word | None:
        """Another name that tells which model it is, where the command gives only a path that does not."""
        named = reading.model
        if self.request.model or (
            named and (self._is_known(named, launch) or re.fullmatch(r"[\w-][\w.-]*/[\w.-]+", named))
        ):
            return None
        served = reading.given.get(SERVED_NAME)
        values = (
            []
            if not (served and served.known)
            else served.value
            if isinstance(served.value, list)
            else [served.value]
        )
        names = [*launch.model_names, *(Word(str(value), span=served and served.span) for value in values)]
        return next((name for name in names if self._is_known(name.text, launch)), None)

    def _is_known(self, name: str, launch: Launch) -> bool:
        try:
            identify(self.db, name, launch.folder)
        except InputError as error:
            return isinstance(error, NotCovered)
        return True

    def notes(self, launch: Launch, model: Word | None) -> Iterator[Finding]:
        """Where each part of the target came from, if the file says more than a command and an image do."""
        hardware = self.node.hardware(self.db)
        if (
            launch.gpu
            and self.node_is_given
            and hardware
            and hardware.product not in (None, self._product(launch.gpu.text))
        ):
            stated = self._product(launch.gpu.text)
            yield at(
                launch.gpu.span, notice(self.db, "file-gpu-overruled", stated=stated, given=hardware.product)
            )
        request = self.request
        taken = {
            "gpu": None if self.node_is_given else launch.gpu,
            "gpus": launch.gpus_source,
            "model": model,
            "release": None
            if request.engine_version or request.engine_path or request.python
            else launch.release_source,
        }
        if not (launch.gpu or model):
            return
        for part, word in taken.items():
            if word and word.span:
                what = say(
                    self.db,
                    f"file-gives-{part}",
                    {"value": self._product(word.text) if part == "gpu" else word.text},
                )
                yield at(word.span, notice(self.db, "taken-from-file", what=what))
