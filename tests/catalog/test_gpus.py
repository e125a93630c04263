from collections import Counter

import pytest

from advisor.catalog.gpus import Architecture, Gpu, gpu_named, vendor_of
from advisor.catalog.store import Catalog
from advisor.errors import InputError
from advisor.probe.sources import named_node
from tests.support.nodes import codes


@pytest.mark.parametrize(
    ("names", "product", "arch"),
    [
        (["MI355X", "mi355x", "AMD Instinct MI355X", " amd_instinct_mi355_oam"], "MI355X", "gfx950"),
        (["h100", "H100-SXM", "NVIDIA H100 80GB HBM3", "nvidia-h100-80gb"], "H100 SXM", "sm90"),
        (["h100-pcie", "NVIDIA H100 PCIe"], "H100 PCIe", "sm90"),
        (["h20"], "H20", "sm90"),
        (["NVIDIA GH200 480GB"], "GH200", "sm90"),
        (["gb200"], "GB200", "sm100"),
        (["NVIDIA B300 SXM6 AC"], "B300", "sm103"),
        (["gfx950", "GFX950", "gfx950:sramecc+:xnack-"], None, "gfx950"),
        (["sm90", "SM_90", "sm90a"], None, "sm90"),
    ],
)
def test_names(db, names, product, arch):
    for name in names:
        node = named_node(db, name)
        assert (node.hardware(db).product, node.hardware(db).arch, len(node.gpus), node.findings) == (
            product,
            arch,
            4 if product == "GB200" else 8,
            (),
        )


def test_an_architecture_has_its_usual_compute_units_and_no_memory(db):
    hardware = named_node(db, "gfx942", 4).hardware(db)
    assert (hardware.count, hardware.compute_units, hardware.memory_mib) == (4, 304, None)


@pytest.mark.parametrize("name", ["a100", "MI210", "gfx90a", "sm80", "RTX 4090"])
def test_known_but_unsupported(db, name):
    node = named_node(db, name)
    assert (node.hardware(db), codes(node)) == (None, ["unsupported-architecture"])


@pytest.mark.parametrize(
    ("name", "message"),
    [("mi356x", "nearest: MI355X"), ("h1000", "H100"), ("", "unknown GPU"), ("AMD", "unknown GPU")],
)
def test_an_unknown_name_is_never_guessed(db, name, message):
    with pytest.raises(InputError, match=message):
        named_node(db, name)


def test_no_name_or_id_belongs_to_two_products(db):
    gpus = db.all(Gpu)
    assert {gpu.arch for gpu in gpus} <= set(db.index(Architecture))
    assert all(gpu_named(db, name) is gpu for gpu in gpus for name in (gpu.name, *gpu.aliases))
    ids = Counter(
        (vendor_of(db, gpu), each) for gpu in gpus for each in gpu.device_ids + gpu.virtual_device_ids
    )
    assert max(ids.values()) == 1


def test_a_site_adds_a_gpu_without_code(tmp_path):
    (tmp_path / "gpus.yaml").write_text(
        "gpus: [{name: X1, arch: gfx950, memory_mib: 1000, evidence: [pci-ids]}]"
    )
    db = Catalog([tmp_path])
    assert named_node(db, "x1").hardware(db).memory_mib == 1000
