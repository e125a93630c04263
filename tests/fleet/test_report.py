"""Reports on synthetic snapshots."""

import itertools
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


def test_a_host_that_answers_twice_leaves_the_count_in_doubt(report):
    result = report(node("n1"), node("n2"), node("N1"))
    assert (result.status, codes(result)) == (3, ["node-repeated"])
    assert "came from n1." in result.findings[0].message
    assert report(node(None), node(None)).status == 0
    assert report(node("n1", ray_id="1"), node("n1", ray_id="2")).status == 0


def srun(*outputs):
    """Imitates `srun --label`: pieces of at most 1,024 bytes, each labelled, with the tasks taking turns."""
    tasks = [
        [
            f"{rank:2}: " + line[start : start + 1024].removesuffix("\n") + "\n"
            for line in output.splitlines(True)
            for start in range(0, len(line), 1024)
        ]
        for rank, output in enumerate(outputs)
    ]
    return "".join(itertools.chain(*itertools.zip_longest(*tasks, fillvalue="")))


@pytest.mark.parametrize("indent", [2, None])
@pytest.mark.parametrize("length", [*range(1000, 1006), 4000])  # a line of just 1,024 bytes is among them
def test_lines_that_srun_cut_are_joined_again(db, tmp_path, length, indent):
    failed = [checks(None, status="fail")[0] | {"traceback": ("{ 0: " * 800)[:length]}]
    outputs = [
        lines(node(host), {"schema": 1, "checks": own}, indent=indent)
        for host, own in (("a", checks(5)), ("b", failed))
    ]
    (tmp_path / "log").write_text(srun(*outputs).replace("\n", "\r\n"), newline="")
    members = read_members(db, [tmp_path])
    assert [(each.name, each.checks[0].status) for each in members] == [("a", "pass"), ("b", "fail")]


def test_a_selfcheck_that_was_cut_short_is_no_further_node(db, tmp_path):
    output = lines(node("a"), {"schema": 1, "checks": checks(5)}, indent=2)
    (tmp_path / "log").write_text(srun(output[:-30]))
    (member,) = read_members(db, [tmp_path])
    assert (member.name, bool(member.node), member.absence.status) == ("a", True, "unreadable")


@pytest.mark.parametrize(("limit", "expected"), [(8 << 10, ["node-memory-limited"]), (2_000_000, [])])
def test_a_jobs_memory_limit_is_named_when_it_changes_the_launch(db, limit, expected):
    request = Request(model="deepseek-v4.1-flash", engine="sglang")
    members = members_of(db, [node("a", engines=[], host_memory_mib=3_000_000, host_memory_limit_mib=limit)])
    result = build_report(db, members, lambda each: advise(db, request, resolve_target(db, request, each)))
    assert codes(result) == expected


@pytest.mark.parametrize(
    ("host", "detail", "absent"),
    [("a", "Ray lists it as dead", 0), ("b", "Ray lists it as dead", 2), ("a", "it died during the run", 2)],
)
def test_a_host_that_has_joined_ray_again_is_not_dead(report, host, detail, absent):
    dead = {"schema": 1, "host": host, "absence": {"status": "dead", "detail": detail}}
    result = report(dead | {"ray_id": "1"}, dead | {"ray_id": "2"}, node("a", ray_id="3"))
    assert (len(result.members) - 1, result.status) == (absent, 3 if absent else 0)


@pytest.mark.parametrize(
    ("doubt", "other", "expected"),
    [
        ("untried", {}, "node-check-failed"),
        ("untried", {"driver": "6.14.0"}, "node-check-not-run"),
        ("compiling", {}, "node-check-not-run"),
    ],
)
def test_an_identical_node_that_passes_turns_a_mismatch_into_a_failure(report, doubt, other, expected):
    doubted = [checks(None, status="not-run")[0] | {"doubt": doubt}]
    result = report(node("a", checks=doubted), node("b", checks=checks(100), **other))
    assert [code for code in codes(result) if code.startswith("node-check")] == [expected]
