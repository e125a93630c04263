"""GPU architectures and products, and finding one by PCI id or by name."""

import re

from pydantic import PositiveInt, StrictStr

from advisor.catalog.evidence import Sources
from advisor.catalog.store import Catalog, Entry

# Words that vendors' tools put around a product's name without making it another product.
_FILLER = frozenset(["amd", "instinct", "oam", "vf", "hf", "accelerator", "nvidia", "tesla"])
# AMD's partition modes by the devices that each makes of a GPU. CPX makes one of every die.
_PARTITIONS = {"SPX": 1, "DPX": 2, "TPX": 3, "QPX": 4}


class Architecture(Entry):
    section = "architectures"
    name: str  # gfx950, sm90
    vendor: str
    supported: bool
    capability: StrictStr | None = None  # as torch reports it
    generation: str | None = None  # nvidia-smi's name for it, unless another architecture shares that
    compute_units: int | None = None  # of its commonest product; assumed when only the architecture is named
    cores_per_compute_unit: int | None = None  # NVML counts only cores
    gpus_per_node: PositiveInt = 8  # assumed where nothing says how many a node has
    evidence: Sources


class Gpu(Entry):
    section = "gpus"
    name: str  # the product
    arch: str
    aliases: tuple[str, ...] = ()
    device_ids: tuple[int, ...] = ()
    virtual_device_ids: tuple[int, ...] = ()  # SR-IOV virtual functions
    compute_units: int | None = None
    dies: int | None = None  # AMD's XCDs, the units that a partition mode shares out
    memory_mib: int | None = None  # as the driver reports it, which is less than the nominal size
    memory_mib_by_alias: dict[str, int] = {}  # noqa: RUF012 (pydantic copies it)
    shares_host_memory: bool = False
    bandwidth_gbs: int | None = None
    gpus_per_node: PositiveInt | None = None  # if it differs from the architecture's
    evidence: Sources

    def memory_when_named(self, name: str | None) -> int | None:
        """Some products come in several sizes that only the name tells apart."""
        sizes = {_words(alias): size for alias, size in self.memory_mib_by_alias.items()}
        return sizes.get(_words(name or ""), self.memory_mib)

    def partitions_in(self, mode: str | None) -> int | None:
        return self.dies if mode == "CPX" else _PARTITIONS.get(mode or "")

    def partition_with(self, compute_units: int) -> str | None:
        """The mode in which a device of this product has so many compute units."""
        if not (self.dies and self.compute_units):
            return None
        parts = round(self.compute_units / compute_units)
        return next((mode for mode in ("CPX", *_PARTITIONS) if self.partitions_in(mode) == parts), None)


def is_supported(db: Catalog, arch: str | None) -> bool:
    entry = db.index(Architecture).get(arch or "")
    return entry is not None and entry.supported


def gpus_per_node(db: Catalog, arch: str, product: str | None) -> int:
    """How many GPUs a node of this kind usually has."""
    gpu = db.index(Gpu).get(product or "")
    return (gpu and gpu.gpus_per_node) or db.index(Architecture)[arch].gpus_per_node


def architecture_named(db: Catalog, name: str) -> Architecture | None:
    """Takes `gfx942:sramecc+:xnack-`, `SM90` and `sm_90a` as well."""
    plain = re.sub(r"[\s_-]", "", name.lower().partition(":")[0])
    known = db.index(Architecture)
    return known.get(plain) or (known.get(plain.rstrip("af")) if plain.startswith("sm") else None)


def gpu_with_id(db: Catalog, vendor: str, device_id: int) -> Gpu | None:
    for gpu in db.all(Gpu):
        if device_id in gpu.device_ids + gpu.virtual_device_ids and vendor_of(db, gpu) == vendor:
            return gpu
    return None


def gpu_named(db: Catalog, name: str) -> Gpu | None:
    """Whole names only: H20 is part of H200, and H200 of GH200."""
    wanted = "".join(_words(name))  # the engines' recipes write rtx5090
    return next((gpu for gpu in db.all(Gpu) if wanted in map("".join, _spellings(gpu))), None)


def gpu_mentioned(db: Catalog, name: str) -> Gpu | None:
    """A product whose name is a word of `name`. It gives the architecture of a variant that is not listed."""
    words = set(_words(name))
    return next((gpu for gpu in db.all(Gpu) if any(words >= set(known) for known in _spellings(gpu))), None)


def vendor_of(db: Catalog, gpu: Gpu) -> str | None:
    arch = db.index(Architecture).get(gpu.arch)
    return arch.vendor if arch else None


def _spellings(gpu: Gpu) -> list[tuple[str, ...]]:
    return [_words(name) for name in (gpu.name, *gpu.aliases, *gpu.memory_mib_by_alias)]


def _words(name: str) -> tuple[str, ...]:
    return tuple(word for word in re.findall(r"[a-z0-9]+", name.lower()) if word not in _FILLER)
