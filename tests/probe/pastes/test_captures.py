"""Real output from other people's nodes, against the reading that its index gives."""

import json

from advisor.probe.live.replies import TOPOLOGY
from advisor.probe.sources import live_node, node_from_file
from tests.support.nodes import write_tree
from tests.support.pastes import DISGUISES


def one_or_all(values):
    distinct = list(dict.fromkeys(values))
    return distinct[0] if len(distinct) == 1 else distinct


def reading(node, expected):
    def each(field):
        return one_or_all(getattr(gpu, field) for gpu in node.gpus)

    sliced = any(gpu.sliced for gpu in node.gpus)
    found = {
        "arch": each("arch"),
        "product": each("product"),
        "device_id": each("device_id"),
        "reported_name": each("name"),
        "compute_units": each("compute_units"),
        "compute_partition": each("partition"),
        "memory_partition": each("memory_partition"),
        "virtual_function": each("virtual"),
        "vram_mib": each("memory_mib"),
        "vram_mib_values": sorted({gpu.memory_mib or 0 for gpu in node.gpus}),
        "gpu_count": node.physical_gpus if sliced else len(node.gpus),
        "physical_gpu_count": node.physical_gpus,
        "fully_connected": node.link_group_size == len(node.gpus),
        "driver": node.driver,
        "rocm": (node.runtime or "").removeprefix("ROCm "),
        "vllm": None,
        "sglang": None,
    } | {engine.name: engine.version for engine in node.engines}
    if expected.get("gpu_count", 0) is None:  # an excerpt that does not show that it is one
        del found["gpu_count"]
    return {key: value for key, value in found.items() if key in expected}


def captures(corpus):
    index = json.loads((corpus / "captures/index.json").read_text())
    assert index
    return [(corpus / "captures" / entry["file"], entry) for entry in index]


def test_every_capture_reads_as_its_index_says(db, corpus):
    for path, entry in captures(corpus):
        node, expected = node_from_file(db, path), entry["expected"]
        assert {"file": path.name} | expected | reading(node, expected) == {"file": path.name} | expected
        slices = [gpu.partition for gpu in node.gpus if gpu.sliced]
        if not expected.get("mig_devices"):
            assert slices == [], path
        elif entry["format"] == "nvidia-smi-L":
            assert slices == [f"MIG {profile}" for profile in expected["mig_devices"]], path
        elif entry["format"] == "nvidia-smi-q":
            assert len(slices) == len(expected["mig_devices"]), path
        else:
            assert "does not give the MIG slices" in node.findings[0].message, path


def test_copying_a_capture_changes_nothing(db, corpus, tmp_path):
    for path, _ in captures(corpus):
        if path.stat().st_size < 50_000:
            node = node_from_file(db, path)
            for name, disguise in DISGUISES.items():
                (tmp_path / "paste").write_bytes(disguise(path.read_text()))
                assert node_from_file(db, tmp_path / "paste") == node, (path, name)


def test_kfd_captures_read_the_same_from_disk(db, corpus, tmp_path):
    for path, entry in captures(corpus):
        if entry["format"] == "kfd-tree-json":
            write_tree(tmp_path / path.stem / TOPOLOGY, json.loads(path.read_text()))
            assert live_node(db, tmp_path / path.stem).gpus == node_from_file(db, path).gpus
