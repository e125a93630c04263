"""The command that each tool makes of its file, and what the file says around that command."""

import json
import os
import shlex
from pathlib import Path

import pytest
import yaml

from advisor import api
from advisor.errors import InputError, NotCovered
from advisor.launch.model import ReplaceArgs
from advisor.launch.sources import from_file
from tests.support.nodes import codes

SAMPLES = Path(__file__).parent / "samples"
GLM = "zai-org/GLM-5.2-FP8"
NIXL = """--kv-transfer-config '{"kv_connector": "NixlConnector", "kv_role": "kv_both"}'"""
HYBRID = "--data-parallel-size-local 8 --data-parallel-hybrid-lb --data-parallel-size 16 --block-size 48"
EAGER = "--tensor-parallel-size 8 --block-size 48 --enforce-eager"
RAY = (
    f"VLLM_A=1 {GLM} --distributed-executor-backend ray --tensor-parallel-size 8 --pipeline-parallel-size 2 "
    "--block-size 48 --no-enable-prefix-caching"
)
# Each launch's own variables and its arguments.
COMMANDS = {
    "srt-first.yaml": [
        "SGLANG_A=top SGLANG_B=role --model-path /model --disaggregation-mode prefill --tp-size 4 "
        "--page-size 48 --trust-remote-code",
        "SGLANG_A=top --model-path /model --disaggregation-mode decode --nnodes 2 --node-rank 0 --tp-size 8 "
        "--cuda-graph-bs-decode 1 2",
    ],
    "srt-second.yaml": [
        f"{GLM} --tensor-parallel-size 8 --block-size 48",
        f"{GLM} {EAGER} --pipeline-parallel-size 1 --cudagraph-capture-sizes 1 2",
        f"{GLM} --nnodes 2 --node-rank 0 {EAGER} --pipeline-parallel-size 2 --cudagraph-capture-sizes 1 2",
    ],
    "srt-sweep.yaml": [
        f"""--model {GLM} {NIXL} {HYBRID} --speculative-config '{{"num_speculative_tokens":{drafts}}}'"""
        for drafts in (1, 3)
    ],
    "vllm-recipe.yaml": [
        f"VLLM_A=base {GLM} --block-size 48 --enable-expert-parallel --tensor-parallel-size 8 "
        "--kv-cache-dtype fp8 --reasoning-parser glm45",
        f"VLLM_A=amd {GLM} --kv-cache-dtype auto --block-size 48 --enable-expert-parallel "
        "--tensor-parallel-size 8 --reasoning-parser glm45",
    ],
    "sglang-recipe.json": [
        "SGLANG_A=line SGLANG_B=env --model-path zai-org/GLM-5.3 --tp 8 --page-size 48",
        "--model-path zai-org/GLM-5.3 --tp 4",
    ],
    "sglang-cookbook.yaml": [
        "SGLANG_A=1 --model-path zai-org/GLM-5-FP8 --tp-size 8 --ep-size 8 --page-size 48"
    ],
    "aim.yaml": [
        f"VLLM_A=1 --model {GLM} --tensor_parallel_size 8 --block-size 48 --no-async-scheduling "
        """--compilation-config '{"mode": 0}'"""
    ],
    "ray-serve.yaml": [RAY],
    "ray-service.yaml": [RAY],
    "production-stack.yaml": [
        f"VLLM_A=1 {GLM} --tensor-parallel-size 8 --no-enable-prefix-caching --block-size 48"
    ],
    "modelservice.yaml": [
        "/model-cache --tensor-parallel-size 8 --block-size 48",
        "/model-cache -dp 16 -dpl 8",
    ],
    "dynamo.yaml": ["--model nvidia/GLM-5.2-NVFP4 -tp 8 --block-size 48"],
    "leader-worker-set.yaml": [f"{GLM} -tp 16 --nnodes 2", f"{GLM} -tp 16 --node-rank 1 --block-size 48"],
    "kserve-llm.yaml": [
        "/mnt/models --tensor-parallel-size 8",
        "/mnt/models --data-parallel-size 16 --data-parallel-size-local 8 --enable-expert-parallel "
        """--block-size 48 -cc '{"mode": 0}' --enforce-eager""",
    ],
    "kserve-runtime.yaml": ["--model=/mnt/models -tp 8 --block-size 48"],
    "ome.yaml": ["--model-path $(MODEL_PATH) --tp 16 --page-size 48", "--model-path $(MODEL_PATH) --tp 16"],
    "job.sbatch": [f"{GLM} -tp 8 -pp 2 --nnodes 2 --block-size 48"],
    "vllm.service": [f"'VLLM_A=a b' {GLM} -tp 8 --served-model-name 'a b' --block-size 48"],
    "Dockerfile.sample": [f"VLLM_A=1 'VLLM_B=a b' 'VLLM_C=1 and more' {GLM} -tp 8 --block-size 48"],
}
# Each server's role, variant, GPU, model, release, data-parallel size, expert parallelism and nodes.
SERVERS = {
    "srt-first.yaml": [
        ("prefill", None, "GB300", "GLM-5", "0.5.22", 1, False, 1),
        ("decode", None, "GB300", "GLM-5", "0.5.22", 1, False, 2),
    ],
    "srt-second.yaml": [
        ("serve", variant, "H200", "GLM-5.2", "0.34.0", 1, False, nodes)
        for variant, nodes in [
            ("override_graphs", 1),
            ("zip_override_wide[0]", 1),
            ("zip_override_wide[1]", 2),
        ]
    ],
    "srt-sweep.yaml": [
        ("serve", f"block=48 drafts={drafts}", "B200", "GLM-5.2", "0.34.0", 16, False, 2) for drafts in (1, 3)
    ],
    "vllm-recipe.yaml": [
        ("serve", "single_node_tep", "H200", "GLM-5.2", "0.34.0", 1, True, 1),
        ("serve", "single_node_tep", "MI355X", "GLM-5.2", None, 1, True, 1),
    ],
    "sglang-cookbook.yaml": [("serve", "wide", "H200", "GLM-5", None, 1, True, 1)],
    "aim.yaml": [("serve", None, "MI325X", "GLM-5.2", None, 1, False, 1)],
    "ray-service.yaml": [("serve", None, "H200", "GLM-5.2", None, 1, False, 2)],
    "production-stack.yaml": [("serve", None, "H200", "GLM-5.2", "0.34.0", 1, False, 1)],
    "modelservice.yaml": [
        ("prefill", None, None, "GLM-5.2", "0.34.0", 1, False, 1),
        ("decode", None, None, "GLM-5.2", "0.34.0", 16, False, 2),
    ],
    "dynamo.yaml": [("decode", None, "GB200", "GLM-5.2", None, 1, False, 2)],
    "leader-worker-set.yaml": [("serve", None, None, "GLM-5.2", "0.34.0", 1, False, 2)],
    "kserve-llm.yaml": [
        ("prefill", None, None, "GLM-5.2", None, 1, False, 1),
        ("decode", None, None, "GLM-5.2", None, 16, True, 2),
    ],
    "kserve-runtime.yaml": [("serve", None, None, "GLM-5.2", "0.34.0", 1, False, 1)],
    "ome.yaml": [("serve", None, None, None, None, 1, False, 2)],
    "job.sbatch": [("serve", None, "H200", "GLM-5.2", "0.34.0", 1, False, 2)],
    "Dockerfile.sample": [("serve", None, None, "GLM-5.2", "0.34.0", 1, False, 1)],
}
WRITABLE = {"dynamo.yaml", "leader-worker-set.yaml", "ome.yaml", "job.sbatch"}


def commands(source):
    return [
        [f"{name}={word.text}" for name, word in launch.env.items() if name.startswith(("VLLM_", "SGLANG_"))]
        + [word.text for word in launch.args]
        for launch in source.launches
        if launch.offer != "allowed"
    ]


def sample(name, old="", new=""):
    text = (SAMPLES / name).read_text()
    assert old in text
    return text.replace(old, new)


@pytest.mark.parametrize("name", COMMANDS)
def test_the_command_is_the_one_that_the_tool_builds(db, name):
    assert commands(from_file(db, SAMPLES / name)) == [shlex.split(line) for line in COMMANDS[name]]


@pytest.mark.parametrize("name", COMMANDS)
def test_a_file_from_windows_reads_alike(db, saved, name):
    windows = saved({name: sample(name, "\n", "\r\n").encode("utf-16")})
    assert commands(windows) == commands(from_file(db, SAMPLES / name))


@pytest.mark.parametrize("name", COMMANDS)
def test_a_value_points_at_where_it_is_written(db, name):
    words = [word for launch in from_file(db, SAMPLES / name).launches for word in launch.args]
    lines = sample(name).split("\n")
    spans = [word.span for word in words if word.text == "48"]
    assert {lines[span.line - 1][span.column - 1 : span.end_column - 1] for span in spans} == {"48"}


@pytest.mark.parametrize("name", COMMANDS)
def test_a_file_from_which_a_tool_builds_the_command_is_never_rewritten(db, name):
    source = from_file(db, SAMPLES / name)
    end = len(source.launches[0].args)
    edited = source.edited({0: [ReplaceArgs(end, end, ("--added",))]})
    assert ("--added" in edited.text, not edited.skipped) == (name in WRITABLE,) * 2


@pytest.mark.parametrize("name", SERVERS)
def test_the_file_gives_the_target_and_the_layout(name):
    expected = SERVERS[name]
    verdict = api.check(SAMPLES / name, gpu=None if expected[0][2] else "h20")
    keys = ("role", "variant", "gpu", "model", "engine_version", "dp", "expert_parallel", "nodes")
    assert len(verdict.launches) == len(expected)
    for launch, values in zip(verdict.launches, expected, strict=True):
        wanted = dict(zip(keys, values, strict=True))
        wanted["gpu"] = wanted["gpu"] or "H20"
        wanted["engine_version"] = wanted["engine_version"] or launch.engine_version
        assert {key: getattr(launch, key) for key in keys} == wanted
    assert "too-few-gpus" not in codes(verdict)


def test_a_note_says_which_line_gave_each_part_of_the_target():
    notes = [
        each for each in api.check(SAMPLES / "srt-first.yaml").findings if each.code == "taken-from-file"
    ]
    assert [(each.line, each.message.split(", ")[1]) for each in notes] == [
        (2, "nvidia/GLM-5-NVFP4"),
        (4, "0.5.22"),
        (5, "4"),
        (6, "GB300"),
    ]


def test_options_beat_the_file():
    verdict = api.check(SAMPLES / "srt-first.yaml", gpu="b200", model="glm-5.2", engine_version="0.5.23")
    assert {(each.gpu, each.model, each.engine_version) for each in verdict.launches} == {
        ("B200", "GLM-5.2", "0.5.23")
    }
    assert "file-gpu-overruled" in codes(verdict)


def test_a_gpu_that_is_not_known_is_not_replaced_by_this_machines():
    verdict = api.check(sample("aim.yaml", "MI325X", "MI999").replace("48", "64"))
    assert ("file-gpu-unknown" in codes(verdict), verdict.launches[0].arch, verdict.exit_status()) == (
        True,
        None,
        3,
    )


def test_a_finding_that_variants_share_is_reported_once():
    verdict = api.check(sample("srt-second.yaml", "block-size: 48", "block-size: big"))
    assert [each.line for each in verdict.findings if each.code == "value-invalid"] == [12]


def test_a_workers_fault_is_reported_though_it_is_no_launch_of_its_own():
    verdict = api.check(sample("leader-worker-set.yaml", '"48"', "big"), gpu="h200")
    assert [each.line for each in verdict.launches[0].findings if each.code == "value-invalid"] == [14]


def test_a_worker_gets_only_the_gpus_that_the_recipe_reserves():
    assert "too-few-gpus" in codes(
        api.check(sample("srt-second.yaml", "      nodes: 1\n", "      gpus: 4\n"))
    )


@pytest.mark.parametrize(("gpu", "sizes"), [("mi355x", [4]), ("gfx950", [4]), ("h100", [8]), (None, [8, 4])])
def test_a_menu_is_judged_for_the_given_gpu_or_else_for_each(gpu, sizes):
    assert [each.tp for each in api.check(SAMPLES / "sglang-recipe.json", gpu=gpu).launches] == sizes


@pytest.mark.parametrize(("strategy", "layout"), [("tep", (16, 1, 2)), ("dep", (1, 16, 2))])
def test_a_vllm_recipe_takes_two_nodes_where_one_is_too_small(strategy, layout):
    text = sample("vllm-recipe.yaml", "[single_node_tp,", f"[multi_node_{strategy},")
    (launch,) = api.check(text, gpu="h100").launches
    assert (launch.variant, (launch.tp, launch.dp, launch.nodes)) == (f"multi_node_{strategy}", layout)


def test_a_menu_without_the_gpu_says_which_it_has():
    with pytest.raises(InputError, match=r"no launch for B200\. It has some for H200, MI355X"):
        api.check(SAMPLES / "sglang-recipe.json", gpu="b200")


def test_fix_says_that_it_leaves_a_recipe_alone():
    text = sample("aim.yaml", "{VLLM_A: ", "{SGLANG_USE_AITER: ")
    verdict = api.check(text, fix=True)
    assert (verdict.corrected, verdict.fixed, "file-not-rewritten" in codes(verdict)) == (text, (), True)


def test_a_sweep_gives_a_switch_its_value_as_a_word(read):
    text = sample("srt-sweep.yaml", 'block-size: "{block}"', 'enforce-eager: "{block}"').replace(
        "[48]", "[false]"
    )
    source = read(text, "a.yaml")
    assert "--enforce-eager False" in " ".join(commands(source)[0])
    assert [each.code for each in source.findings] == ["switch-given-as-text"]


@pytest.mark.parametrize(
    ("name", "old", "new", "error", "cause"),
    [
        (
            "srt-sweep.yaml",
            "[48]",
            f"{[*range(300)]}\n  more: {[*range(10_000)]}",
            InputError,
            "limit of 512 jobs",
        ),
        ("srt-second.yaml", "nodes: [1, 2]", "nodes: [1, 2, 3]", InputError, "a.yaml:16: srt-slurm refuses"),
        ("srt-sweep.yaml", "type: vllm", "type: trtllm", NotCovered, "TensorRT-LLM is not covered"),
        ("aim.yaml", "engine: vllm", "engine: atom", NotCovered, "ATOM is not covered"),
    ],
    ids=["sweep", "zip", "trtllm", "atom"],
)
def test_a_recipe_that_cannot_be_judged_says_why(read, name, old, new, error, cause):
    with pytest.raises(error, match=cause):
        read(sample(name, old, new), "a.yaml")


def test_a_values_file_may_hold_parts_of_a_template(read):
    text = sample("modelservice.yaml", "pvc://weights/glm", "hf://{{ .Values.modelArtifacts.name }}")
    args = read(text.replace('"48"', '"{{ .Values.size }}"'), "a.yaml").launches[0].args
    assert (args[0].text, args[0].known, args[-1].known) == (GLM, True, False)


def test_a_units_env_file_beats_its_environment(saved, tmp_path):
    unit = sample("vllm.service", "; a comment", f"EnvironmentFile=-{tmp_path}/env")
    assert commands(saved({"a.service": unit, "env": "SIZES=-tp 2\n"}))[0][2:4] == ["-tp", "2"]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ('ENV N=2\nENTRYPOINT ["vllm", "serve"]\nCMD ["m", "$N"]', ["m", "$N"]),
        ('ENV N=2\nENTRYPOINT vllm serve m $N\nCMD ["dropped"]', ["m", "2"]),
        ('CMD ["old"]\nFROM first\nENTRYPOINT ["vllm", "serve", "m"]', ["m"]),
        ('COPY run.sh /app/start.sh\nENTRYPOINT ["/app/start.sh"]\nCMD ["-tp", "2"]', ["copied", "-tp", "2"]),
        ("CMD vllm serve m\nRUN <<EOF\nCMD vllm serve other\nEOF", ["m"]),
    ],
)
def test_a_dockerfiles_entry_point_and_command(saved, lines, expected):
    source = saved(
        {"Dockerfile": f"FROM python AS first\n{lines}\n", "run.sh": 'exec vllm serve copied "$@"'}
    )
    assert commands(source) == [expected]


ENTRY = """services:
  a:
    image: vllm/vllm-openai
    volumes: [./run.sh:/opt/entrypoint.sh:ro]
    entrypoint: [/opt/entrypoint.sh]
    command: [m, --block-size, "64"]
"""


def test_a_mounted_entry_script_is_followed(saved):
    source = saved({"compose.yaml": ENTRY, "run.sh": 'export VLLM_A=1\nexec vllm serve "$@"'})
    assert commands(source) == [["VLLM_A=1", "m", "--block-size", "64"]]


def test_an_entry_script_that_cannot_be_read_passes_its_flags_to_the_images_engine(saved):
    source = saved({"compose.yaml": ENTRY})
    assert commands(source) == [["m", "--block-size", "64"]]
    assert [each.code for each in source.findings] == ["input-not-read"]
    assert not source.launches[0].env_complete


def damaged(value):
    """The value with each of its parts in turn replaced by something of another shape."""
    yield from (None, "", "x y", 0, True, [], [None], {}, {"a": 1})
    parts = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, part in parts:
        for other in damaged(part):
            changed = value.copy()
            changed[key] = other
            yield changed


@pytest.mark.parametrize("name", [name for name in COMMANDS if name.endswith((".yaml", ".json"))])
def test_a_value_of_the_wrong_shape_is_read_or_refused(read, name):
    *others, last = yaml.safe_load_all(sample(name))
    outcomes = set()
    for document in list(damaged(last))[:: 1 if "ADVISOR_FUZZ" in os.environ else 4]:
        try:
            outcomes.add(bool(read("\n---\n".join(map(json.dumps, [*others, document])), name).launches))
        except InputError:
            outcomes.add(False)
    assert True in outcomes


def test_a_secret_in_a_sweep_is_not_shown_in_the_variants_name():
    text = sample("srt-sweep.yaml", 'block-size: "{block}"', 'api-key: "{block}"').replace(
        "[48]", "[s3samE-open]"
    )
    assert "s3samE" not in repr(api.check(text))
