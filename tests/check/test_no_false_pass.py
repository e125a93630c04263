"""Launches that never reach their engine, each beside the nearest one that does. The files are synthetic."""

import pytest
import yaml

from advisor import api

MODEL = "deepseek-ai/DeepSeek-V4.1-Flash"
SERVE = f"vllm serve {MODEL} -tp 4"
ROCM, CUDA = "vllm/vllm-openai-rocm:v0.35.0", "vllm/vllm-openai:v0.35.0"


def found(text, gpu="mi355x"):
    return api.check(text, gpu=gpu, engine_version="0.35.0").findings


def serious(text, gpu="mi355x"):
    return [each.code for each in found(text, gpu) if each.serious]


def script(body):
    return f"#!/bin/bash\nexport VLLM_ROCM_USE_AITER=1\n{body}\n"


def pod(spec=None, **changes):
    container = {
        "name": "server",
        "image": ROCM,
        "args": [MODEL, "-tp", "4"],
        "env": [{"name": "VLLM_ROCM_USE_AITER", "value": "1"}],
        "resources": {"limits": {"amd.com/gpu": 4}},
    }
    spec = {"containers": [container | changes], **(spec or {})}
    return yaml.safe_dump({"apiVersion": "v1", "kind": "Pod", "spec": spec})


def docker(words):
    return script(f"docker run -e VLLM_ROCM_USE_AITER=1 {words}")


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (script(f'exec vllm serve {MODEL} -tp 3 "$@"'), "heads-not-divisible"),
        (script(f"if true; then\n{SERVE}"), "script-syntax-error"),
        (script(f"echo (TP 4)\n{SERVE}"), "script-syntax-error"),
        (script(f"for n in 1; do\n  {SERVE}\nfi"), "script-syntax-error"),
        (script(SERVE + ' -sc {"method":"dspark","num_speculative_tokens":5}'), "json-invalid"),
        (docker(f"{ROCM} {SERVE}"), "entry-point-repeated"),
        (docker(f"{ROCM} bash -c '{SERVE}'"), "entry-point-repeated"),
        (docker(f"{CUDA} {MODEL} -tp 4"), "image-for-other-vendor"),
        (pod(resources={}), "pod-has-no-gpu"),
        (pod(resources={"limits": {"amd.com/gpu": 0}}), "pod-has-no-gpu"),
        (pod(resources={"limits": {"nvidia.com/gpu": 4}}), "pod-asks-other-vendor"),
        (pod(args=[MODEL, "-tp", 4]), "pod-needs-strings"),
        (pod(env=[{"name": "VLLM_ROCM_USE_AITER", "value": True}]), "pod-needs-strings"),
    ],
)
def test_one_cause_gives_one_serious_finding(text, code):
    assert serious(text) == [code]


@pytest.mark.parametrize(
    "text",
    [
        script(f'{SERVE} "$@"'),
        script(f'vllm serve {MODEL} -tp 3 "$@" $EXTRA'),
        script(f"shopt -s extglob\nrm -f !(keep)\n{SERVE}"),
        docker(f"--entrypoint '' {ROCM} {SERVE}"),
        docker(f"example.org/ours/server:1 {SERVE}"),
        pod(),
        pod(resources={"claims": [{"name": "gpus"}]}),
    ],
)
def test_its_neighbour_passes(text):
    assert serious(text) == []


@pytest.mark.parametrize(
    ("text", "gpu", "code"),
    [
        (script(f"{SERVE}\necho (done)"), "mi355x", "script-syntax-error"),
        (pod(resources={}, securityContext={"privileged": True}), "mi355x", "pod-has-no-gpu"),
        (pod(resources={}, image=CUDA), "h200", "pod-has-no-gpu"),
    ],
)
def test_what_may_still_start_is_a_possible_problem(text, gpu, code):
    assert [(each.effect, each.impact) for each in found(text, gpu) if each.code == code] == [
        ("note", "fails")
    ]


def test_the_syntax_check_runs_nothing_and_quotes_nothing(tmp_path):
    findings = found(script(f"touch {tmp_path}/ran\necho hunter2hunter2 (x)\n{SERVE}"))
    assert "script-syntax-error" in {each.code for each in findings}
    assert not list(tmp_path.iterdir()) and "hunter2" not in repr(findings)


def test_the_output_says_that_the_arguments_count_as_empty():
    assert "arguments-taken-as-empty" in {each.code for each in found(script(f'{SERVE} "$@"'))}


def test_a_launch_with_an_unseen_part_is_not_fully_judged():
    verdicts = (api.check(script(f"{SERVE} {tail}"), gpu="mi355x") for tail in ("", "$EXTRA"))
    assert [verdict.fully_judged for verdict in verdicts] == [True, False]
