"""Synthetic output in each tool's layout."""

import contextlib
import json
import re
import time

import pytest

from advisor.errors import InputError
from advisor.probe.live.replies import TOPOLOGY
from advisor.probe.sources import node_from_file
from tests.support.nodes import FIXTURES, MI355X, codes, kfd_files
from tests.support.pastes import DISGUISES

# Physical GPUs, then each device's architecture, product, partition, compute units and MiB.
READINGS = {
    "nvidia-smi-q.txt": (2, [("sm90", "H200", None, None, 143771), ("sm90", "H200", "MIG", 32, 33280)]),
    "nvidia-smi-q.xml": (2, [("sm103", "B300", None, None, 275040), ("sm90", "H100 SXM", "MIG", 60, 40448)]),
    "nvidia-smi-L.txt": (
        2,
        [
            ("sm90", "H20", None, None, None),
            *[("sm90", "H100 NVL", f"MIG {profile}", None, None) for profile in ("3g.47gb", "1g.12gb")],
        ],
    ),
    "nvidia-smi.csv": (2, [("sm90", "H100 PCIe", None, None, 81559), ("sm100", None, None, None, None)]),
    "nvidia-smi-noheader.csv": (2, [("sm90", "H200", None, None, None)] * 2),
    "nvidia-smi-table.txt": (2, [("sm90", "H100 SXM", None, None, 81559)] * 2),
    "amd-smi-rocm6.json": (1, [("gfx942", "MI300X", "DPX", None, memory) for memory in (98296, None)]),
    "amd-smi-rocm7.json": (1, [("gfx950", "MI355X", "SPX", 256, 294592)]),
    "amd-smi.txt": (1, [("gfx950", "MI355X", "SPX", 256, 294896)]),
    "rocminfo.txt": (1, [("gfx942", "MI308X", "SPX", 80, 196592)]),
    "rocm-smi-table.txt": (1, [("gfx950", "MI350X", "DPX", None, None)] * 2),
    "rocm-smi.json": (1, [("gfx942", "MI325X", None, None, 262128)]),
    "rocm-smi.csv": (2, [("gfx942", "MI300X", None, None, 196592)] * 2),
    "collect-env-rocm.txt": (2, [("gfx950", "MI355X", None, None, None)] * 2),
    "collect-env-cuda.txt": (2, [("sm90", "GH200", None, None, None)] * 2),
    "check-env.txt": (2, [("gfx950", None, None, None, None)] * 2),
}


def sample(name):
    return (FIXTURES / "synthetic" / name).read_text()


@pytest.fixture(scope="module")
def read(db, tmp_path_factory):
    path = tmp_path_factory.mktemp("pastes") / "paste"

    def read(content):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return node_from_file(db, path)

    return read


@pytest.mark.parametrize("name", READINGS)
def test_each_kind_is_known_by_content(read, name):
    node = read(sample(name))
    devices = [(g.arch, g.product, g.partition, g.compute_units, g.memory_mib) for g in node.gpus]
    assert (node.physical_gpus, devices) == READINGS[name]


@pytest.mark.parametrize("disguise", DISGUISES)
@pytest.mark.parametrize("name", READINGS)
def test_copying_changes_nothing(read, name, disguise):
    assert read(DISGUISES[disguise](sample(name))) == read(sample(name))


@pytest.mark.parametrize(
    ("name", "size"),
    [
        ("rocm-smi-table.txt", (128, 147448)),
        ("collect-env-cuda.txt", (None, 147456)),
        ("check-env.txt", (256, None)),
    ],
)
def test_planning_fills_what_a_paste_lacks_and_says_so(db, read, name, size):
    node = read(sample(name))
    assert (node.hardware(db).compute_units, node.hardware(db).memory_mib) == size
    assert "does not give the memory" in node.findings[0].message


@pytest.mark.parametrize(
    ("name", "engine", "links"),
    [
        ("collect-env-rocm.txt", ("vllm", "0.33.1.dev5+gabc1234"), 2),
        ("collect-env-cuda.txt", ("vllm", "0.34.0"), 1),
        ("check-env.txt", ("sglang", "0.5.22"), None),
    ],
)
def test_an_engines_report_gives_its_version_and_the_links(read, name, engine, links):
    node = read(sample(name))
    assert ([(each.name, each.version) for each in node.engines], node.link_group_size) == ([engine], links)


@pytest.mark.parametrize("tool", ["amd-smi.txt", "amd-smi-rocm7.json"])
def test_a_thread_gives_the_fullest_gpus_and_the_engine(read, tool):
    node = read(sample("check-env.txt") + '{"port": 8000}\n{"cut": \n' + sample(tool))
    assert (node.gpus[0].product, node.engines[0].version) == ("MI355X", "0.5.22")


def test_a_report_without_a_count_is_planned_as_a_usual_node(db, read):
    node = read("GPU models and configuration : AMD Instinct MI300X VF (gfx942:sramecc+:xnack-)\n")
    assert (node.physical_gpus, node.hardware(db).count, node.gpus[0].virtual) == (None, 8, True)
    assert "the number of GPUs" in node.findings[0].message


def test_an_excerpt_says_how_many_gpus_it_leaves_out(read):
    node = read(sample("nvidia-smi-q.txt").replace(": 2\n", ": 8\n"))
    assert node.physical_gpus == 8 and "6 of the node's GPUs" in node.findings[0].message


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("nvidia-smi-q.txt", r"(Version +: \S+)", r"\1 [Deprecated; will be removed in CUDA 14.0]"),
        ("nvidia-smi-table.txt", r"Driver (Version.*CUDA) Version", r"KMD \1 UMD Version"),
    ],
)
def test_versions_as_drivers_from_610_spell_them(read, name, old, new):
    text, changes = re.subn(old, new, sample(name))
    assert changes and (read(text).driver, read(text).runtime) == ("570.1.01", "CUDA 12.8")


@pytest.mark.parametrize(("name", "product"), [("L40S", "L40S"), ("H200", None)])
def test_a_name_counts_beside_an_unknown_id_only_if_the_product_has_no_ids(read, name, product):
    assert read(f"name, pci.device_id\nNVIDIA {name}, 0xFFFF10DE\n").gpus[0].product == product


@pytest.mark.parametrize("prefix", ["", "topology/", f"/{TOPOLOGY}/"])
def test_a_kfd_tree_as_a_map_of_paths(read, prefix):
    tree = {path.replace(f"{TOPOLOGY}/", prefix): text for path, text in kfd_files([MI355X] * 2).items()}
    assert [(gpu.product, gpu.memory_mib) for gpu in read(json.dumps(tree)).gpus] == [("MI355X", 294896)] * 2


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (", ", ";"),
        (", ", "\t"),
        (r" ?([^,\n]+)", r'"\1"'),
        ("memory.total", "Memory.Total"),
        ("\n", "\n,,,\n"),
    ],
)
def test_a_query_that_passed_through_a_spreadsheet(read, old, new):
    assert read(re.sub(old, new, sample("nvidia-smi.csv"))) == read(sample("nvidia-smi.csv"))


def test_memory_in_use(read):
    assert codes(read(sample("nvidia-smi-table.txt"))) == ["gpu-memory-in-use"]


@pytest.mark.parametrize(
    ("text", "arch"),
    [
        ("ROCM available: True\nGPU 0: AMD Radeon Graphics\nGPU 0 Compute Capability: 9.0\n", "gfx90a"),
        ("CUDA available: True\nGPU 0: NVIDIA Graphics Device\nGPU 0 Compute Capability: 9.0\n", "sm90"),
        ("GPU 0: NVIDIA H800 NVL (UUID: GPU-0)\n", "sm90"),
        ("GPU 00000000:1A:00.0\nProduct Architecture : Hopper\nDevice Id : 0xFFFF10DE\n", "sm90"),
    ],
)
def test_an_unknown_product_keeps_its_architecture(read, text, arch):
    assert [(gpu.arch, gpu.product) for gpu in read(text).gpus] == [(arch, None)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("Dear all,\nmy GPU is slow\n", "is not a snapshot"),
        ('{"model_type": "llama"}', "is not a snapshot"),
        ("\x7fELF\0\0", "not a text file"),
        ("NVIDIA-SMI has failed because it couldn't communicate with the NVIDIA driver.", "only the error"),
        ("GPU 0: NVIDIA Z9000 (UUID: GPU-0)\n", "'NVIDIA Z9000' is not a known GPU"),
        ("memory.total [MiB]\n81559 MiB\n", "no GPU's name, device id or architecture"),
        ('[{"gpu": 0, "asic": {"market_name": "N/A", "device_id": "N/A"}}]', "no GPU's name"),
        ("GPU models and configuration : Could not collect\nvLLM Version : 0.35.0\n", "lists no GPU"),
        (sample("rocminfo.txt").partition("Agent 2")[0], "lists no GPU"),
        (sample("nvidia-smi-q.xml")[:500], "cut short"),
        (sample("amd-smi-rocm7.json")[:90], "not valid JSON"),
        ('<!DOCTYPE a [<!ENTITY x "y">]>\n<nvidia_smi_log>&x;</nvidia_smi_log>', "undefined entity"),
    ],
)
def test_what_is_missing_is_named(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize(
    "line",
    [
        '{"a": ',
        "{}\n",
        '{"a": 1}\n',
        "\n",
        " ",
        "GPU 0: NVIDIA H20\n",
        "GPU1 X NV1\n",
        "| 0 On ",
        "GPU[0] : ",
        "Agent 1\n",
        "0,",
    ],
)
def test_long_repetitive_input_is_dealt_with_quickly(read, line):
    """Sixteen times the text may take 16 times as long, and not 256 times, however fast the machine is."""

    def seconds(count):
        start = time.process_time()
        with contextlib.suppress(InputError):
            read("| NVIDIA-SMI \n" + line * count)
        return time.process_time() - start

    assert seconds(16_000) < 64 * seconds(1_000) + 0.1
