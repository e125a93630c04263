"""Reports on synthetic snapshots."""

import json

import pytest

from advisor.errors import InputError
from advisor.fleet.members import members_of, read_members
from advisor.fleet.report import build_report
from advisor.recommend.planning import advise
from advisor.target.request import Request
from advisor.target.resolve import resolve_target
from tests.support.nodes import FIXTURES, codes

SNAPSHOT = json.loads((FIXTURES / "synthetic/snapshot-schema-1.json").read_text()) | {"findings": []}
ENGINE = SNAPSHOT["engines"][0]
NO_GPU = {"gpus": [], "physical_gpus": 0}


def node(host, gpu=(), **fields):
    return SNAPSHOT | {"host": host, "gpus": [each | dict(gpu) for each in SNAPSHOT["gpus"]]} | fields


def checks(*times, status="pass"):
    return [
        {"name": "sparse-decode", "device": device, "status": status, "time_us": time}
        for device, time in enumerate(times)
    ]


@pytest.fixture
def report(db):
    request = Request(model="deepseek-v4.1-flash")
    return lambda *documents: build_report(
        db, members_of(db, documents), lambda each: advise(db, request, resolve_target(db, request, each))
    )


def test_what_does_not_matter_makes_no_group(report):
    result = report(
        node("a"),
        node(
            "b",
            {"memory_mib": 294880, "memory_used_mib": 283, "pci_address": "0001:00:00.0"},
            host_memory_mib=3_000_000,
        ),
        node("c", engines=[ENGINE | {"path": "/elsewhere"}]),
    )
    assert ([group.names for group in result.groups], result.odd, result.status) == ([("a", "b", "c")], {}, 0)
    assert result.groups[0].advice.target.engine_version == "0.33.0"


@pytest.mark.parametrize(
    ("odd", "traits"),
    [
        (node("x", {"product": "MI350X"}), ["product"]),
        (node("x", gpus=SNAPSHOT["gpus"][:7]), ["gpu_count"]),
        (node("x", {"partition": "DPX", "compute_units": 128}), ["partition", "compute_units"]),
        (node("x", driver="6.14.0"), ["driver"]),
        (node("x", link_group_size=4), ["links"]),
        (node("x", engines=[ENGINE | {"version": "0.33.0+patched"}]), ["engine"]),
        (node("x", engines=[ENGINE | {"packages": {"aiter": "0.2.0"}}]), ["packages"]),
        (node("x", engines=[ENGINE | {"source": ENGINE["source"] | {"changed": {}}}]), ["engine_source"]),
        (node("x", **NO_GPU), ["problem", "gpu_count"]),
        (node("x", checks=checks(100, 160)), ["kernel_speed"]),
    ],
)
def test_the_odd_node_is_named_with_how_it_differs(report, odd, traits):
    result = report(odd, node("a", checks=checks(100, 104)), node("b", checks=checks(110, 99)))
    assert {name: [each.trait for each in differences] for name, differences in result.odd.items()} == {
        "x": traits
    }
    assert result.status == 1 and result.findings[0].message.startswith("On x, ")


def test_each_group_has_its_own_recommendation(report):
    older = {"arch": "gfx942", "product": "MI325X", "compute_units": 304, "memory_mib": 262128}
    groups = report(
        node("a"), node("b"), node("c", older), node("d", {"arch": "gfx90a", "product": "MI210"})
    ).groups
    assert [group.advice and group.advice.decisions["indexer_dtype"].value for group in groups] == [
        "mxfp4",
        "fp8",
        None,
    ]
    assert codes(groups[2]) == ["unsupported-architecture"]


def test_speed_is_compared_only_between_identical_nodes(report):
    result = report(
        node("a", checks=checks(100)),
        node("b", checks=checks(100)),
        node("c", {"product": "MI350X"}, checks=checks(300)),
    )
    assert "node-slow" not in codes(result)


@pytest.mark.parametrize(
    ("other", "status", "expected"),
    [
        (node("b", checks=checks(None, status="fail")), 1, ["node-check-failed"]),
        (node("b", checks=checks(None, status="not-run")), 3, ["node-check-not-run"]),
        (node("b", checks=[*checks(100), {"name": "extra", "status": "not-run", "needed": False}]), 0, []),
        ({"schema": 1, "host": "b", "absence": {"status": "dead"}}, 3, ["node-gave-no-result"]),
        (node("b", schema=2), 3, ["node-gave-no-result"]),
        (node("b", head=True, **NO_GPU), 0, []),
    ],
)
def test_statuses(report, other, status, expected):
    result = report(node("a", checks=checks(100)), other)
    assert (result.status, codes(result), result.groups[0].names[0]) == (status, expected, "a")


def test_a_cluster_with_no_gpus_is_not_fine(report):
    assert report(node("a", **NO_GPU), node("b", head=True, **NO_GPU)).status == 1


def lines(*documents, **style):
    return "".join(json.dumps(document, **style) + "\n" for document in documents)


def labelled(template):
    streams = [lines(node(None), indent=2).splitlines(True)] * 2
    return "srun: job 7 queued\n" + "".join(
        template.format(label) + line
        for pair in zip(*streams, strict=True)
        for label, line in zip("ab", pair, strict=True)
    )


@pytest.mark.parametrize(
    "files",
    [
        {"a.json": lines(node(None), indent=2), "b.json": lines(node(None))},
        {"all": lines(node("a"), node("b"))},
        {"all": ("$ srun ...\n```\n" + lines(node("a"), node("b"), indent=2) + "```").replace("\n", "\r\n")},
        {"all": json.dumps([node("a"), node("b")], indent=1)},
        {"all": json.dumps({"schema": 1, "nodes": [node("a"), node("b")]}, indent=2)},
        {"all": labelled("{}: ")},
    ],
)
def test_however_the_snapshots_were_gathered(db, tmp_path, files):
    for name, text in files.items():
        (tmp_path / name).write_text(text, newline="")
    assert [(each.name, len(each.node.gpus)) for each in read_members(db, [tmp_path])] == [("a", 8), ("b", 8)]


def test_checks_find_their_node(db, tmp_path):
    result = {"schema": 1, "checks": checks(5)}
    (tmp_path / "a.out").write_text(lines(node("a"), result, indent=2))
    (tmp_path / "b.json").write_text(lines(node("b.cluster")))
    (tmp_path / "b.checks").write_text(lines(result))
    assert [(each.name, len(each.checks)) for each in read_members(db, [tmp_path])] == [
        ("a", 1),
        ("b.cluster", 1),
    ]


def test_a_damaged_line_or_file_loses_no_other_node(db, tmp_path):
    (tmp_path / "all").write_text(
        lines(node("a")) + lines(node("b"))[:300] + "\n" + lines(node("a"), node("c", gpus=3))
    )
    (tmp_path / "silent.json").touch()
    assert [(each.name, bool(each.node)) for each in read_members(db, [tmp_path])] == [
        ("a (all:1)", True),
        ("all", False),
        ("a (all:3)", True),
        ("c", False),
        ("silent", False),
    ]
    with pytest.raises(InputError, match="holds no snapshot"):
        read_members(db, [tmp_path / "silent.json"])
