"""What a file says of its own target: the GPU, the node's size, the model and the release.

An option always beats the file, and the file beats this machine.
"""

import functools
from collections.abc import Iterator, Sequence
from dataclasses import replace

from advisor.catalog.gpus import gpu_mentioned, gpu_named
from advisor.catalog.notices import notice, say
from advisor.catalog.store import Catalog
from advisor.errors import InputError
from advisor.findings import Finding
from advisor.launch.inputs import NoLaunch
from advisor.launch.model import Launch, Word, at
from advisor.probe.node import Node
from advisor.probe.sources import named_node
from advisor.target.request import Request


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

    def vendor_of(self, launch: Launch) -> str | None:
        hardware = self.node_of(launch).hardware(self.db)
        return hardware.vendor if hardware else None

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
            raise NoLaunch(
                f"{launches[0].file} has no launch for {hardware.product or hardware.arch}. "
                f"It has some for {products}."
            )
        return kin

    def notes(self, launch: Launch, model: Word | None) -> Iterator[Finding]:
        """Where each part of the target came from, if the file says more than a command and an image do."""
        db, request = self.db, self.request
        gpu = replace(launch.gpu, text=self._product(launch.gpu.text)) if launch.gpu else None
        hardware = self.node.hardware(db) if self.node_is_given else None
        if gpu and hardware and hardware.product not in (None, gpu.text):
            yield at(gpu.span, notice(db, "file-gpu-overruled", stated=gpu.text, given=hardware.product))
        release_is_given = request.engine_version or request.engine_path or request.python
        taken = {
            "gpu": None if self.node_is_given else gpu,
            "gpus": launch.gpus_source,
            "model": model,
            "release": None if release_is_given else launch.release_source,
        }
        for part, word in taken.items():
            if (gpu or model) and word and word.span:
                what = say(db, f"file-gives-{part}", {"value": word.text})
                yield at(word.span, notice(db, "taken-from-file", what=what))
