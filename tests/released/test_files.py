"""Files that version 0.1.0 wrote or accepted open whole, and give the same answers."""

import ast
import json
from pathlib import Path

import pytest
import yaml

import advisor
from advisor import api
from tests.released import observe
from tests.selfcheck.stand_in import interpreter, rule

EXPECTED = json.loads(observe.EXPECTED.read_text())


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return observe.prepare(tmp_path_factory.mktemp("released"))


@pytest.fixture(scope="module")
def runs(scratch):
    done = {}
    return lambda line: done.get(line) or done.setdefault(line, observe.run(line, scratch))


@pytest.mark.parametrize("line", [line for line, answers in EXPECTED["answers"].items() if answers])
def test_the_answers_are_the_same(runs, line):
    expected, now = EXPECTED["answers"][line], runs(line)[1]
    assert {path: now.get(path) for path in expected} == expected


def test_every_command_keeps_its_json_keys_and_their_types(runs):
    now = set().union(*(runs(line)[0] for line in observe.RUNS))
    assert sorted(set(EXPECTED["json"]) - now) == []


def test_a_sites_container_settings_reach_the_export(scratch):
    line = f"export {observe.V41} --gpu ex500 {observe.SITE} --format kubernetes"
    status, text = observe.advisor(line, scratch)
    assert status == 0
    assert [
        each for each in ("example/vllm:", "example/gpu", "/site-health", "8100") if each not in text
    ] == []


def test_a_sites_kernel_adapter_is_the_one_that_runs(scratch):
    python = interpreter(scratch / "site", rule("fail", kernel="site-attention"))
    line = f"selfcheck --tp 8 --python {python} --kernels builtin {observe.SITE} --json"
    checks = json.loads(observe.advisor(line, scratch)[1])["checks"]
    (decode,) = (check for check in checks if check["name"] == "attention-decode")
    assert decode["adapters"] == ["site-attention"]
    assert decode["status"] != "pass" and decode["reason"].startswith("As scripted.")


def test_a_name_from_a_sites_release_is_known_only_with_that_site():
    def doubted(**options):
        verdict = api.check(observe.FILES / "renamed.sh", gpu="mi355x", **options)
        return any("VLLM_EXAMPLE_SWITCH" in f"{each.name} {each.message}" for each in verdict.findings)

    assert (doubted(), doubted(sites=[observe.FILES / "site-with-release"])) == (True, False)


def test_a_site_keeps_its_setting_for_a_flag_that_has_since_got_a_built_in_one(db, tmp_path):
    newer = sorted(observe.spellings(db) - set(EXPECTED["spellings"])) or ["vllm --port"]
    dialects = [
        {"engine": engine, "settings": {f"site_{number}": {"names": [name]}}}
        for number, (engine, name) in enumerate(map(str.split, newer))
    ]
    (tmp_path / "site.yaml").write_text(yaml.safe_dump({"dialects": dialects}))
    with_site, without = (api.recommend("glm-5.2", gpu="h200", sites=sites) for sites in ([tmp_path], []))
    assert with_site.command == without.command


def test_the_code_that_a_sites_selfcheck_entry_may_name_is_still_there():
    """It is read and not imported, because it needs torch."""

    def exists(path):
        module, name = path.split(":")
        file = Path(advisor.__file__).parents[1].joinpath(*module.split(".")).with_suffix(".py")
        nodes = ast.walk(ast.parse(file.read_text())) if file.is_file() else ()
        return any(name in (getattr(node, "name", None), getattr(node, "id", None)) for node in nodes)

    assert [path for path in EXPECTED["code"] if not exists(path)] == []
