"""Compose files, Kubernetes manifests and the engines' own config files."""

import json

import pytest

from advisor.errors import InputError
from advisor.launch.model import SetVariable
from advisor.launch.sources import from_file

SERVICE = "services:\n  a:\n    image: vllm/vllm-openai:v0.35.0\n"
POD = "kind: Pod\nspec:\n  containers:\n    - image: vllm/vllm-openai:v0.35.0\n"


def test_compose_layers_its_variables(saved, seen):
    text = (
        SERVICE
        + """    command: m --tp ${TP} --a ${A:-1} --b $$B --c "${C}"
    env_file: [one, {path: two, format: raw}]
    environment: {VLLM_A: "3", VLLM_HOST: }
"""
    )
    files = {"compose.yaml": text, ".env": "TP=4", "one": "VLLM_A=1\nVLLM_B='2'", "two": "VLLM_C='2'"}
    assert seen(saved(files)) == [
        (
            ["m", "--tp", "4", "--a", "1", "--b", "$B", "--c", "${C}?"],
            {"VLLM_A": "3", "VLLM_B": "2", "VLLM_C": "'2'", "VLLM_HOST": "?"},
        )
    ]


def test_compose_anchors_and_extends(read, seen):
    text = """
x-base: &base
  image: vllm/vllm-openai
  environment: &env {VLLM_A: 1}
  deploy: {resources: {limits: {memory: 2g}, reservations: {devices: [{device_ids: ["0", "1"]}]}}}
services:
  a: {<<: *base, command: [a]}
  b: {extends: a, command: [b], environment: [VLLM_B=1]}
"""
    source = read(text, "compose.yaml")
    assert seen(source) == [(["a"], {"VLLM_A": "1"}), (["b"], {"VLLM_A": "1", "VLLM_B": "1"})]
    assert {(launch.gpus, launch.host_memory_mib) for launch in source.launches} == {(2, 2048)}


@pytest.mark.parametrize("rest", [" > log", " 2>&1 | tee log", " && echo --b", "; --b"])
def test_compose_ends_a_string_at_a_shell_operator(read, seen, rest):
    assert seen(read(SERVICE + f"    command: m --a '1|2'{rest}", "compose.yaml")) == [
        (["m", "--a", "1|2"], {})
    ]


def test_compose_runs_a_shell(read, seen):
    text = SERVICE + "    entrypoint: [sh, -c]\n    command:\n      - T=2; vllm serve m --tp $$T\n"
    assert seen(read(text, "compose.yaml")) == [(["m", "--tp", "2"], {})]


def test_a_custom_resource_with_a_frontend_and_a_worker(read, seen):
    text = """
kind: DynamoGraphDeployment
spec:
  envs: [{name: VLLM_A, value: "1"}]
  services:
    Frontend:
      extraPodSpec:
        mainContainer: {command: [python3, -m, dynamo.frontend], args: [--router-mode, kv]}
    Worker:
      resources:
        limits: {gpu: "4", memory: 512Gi}
      extraPodSpec:
        mainContainer:
          image: nvcr.io/nvidia/ai-dynamo/vllm-runtime:1.2.0
          command: [python3, -m, dynamo.vllm]
          args: [--model, m, --disaggregation-mode, decode]
"""
    source = read(text, "deploy.yaml")
    assert seen(source) == [(["--model", "m", "--disaggregation-mode", "decode"], {"VLLM_A": "1"})]
    (launch,) = source.launches
    assert (launch.wrapped, launch.gpus, launch.host_memory_mib) == (True, 4, 512 << 10)


def test_config_maps_and_secrets_in_the_same_file(read, seen):
    text = (
        POD
        + """      command: [bash, /scripts/run.sh]
      envFrom: [{configMapRef: {name: vars}}, {configMapRef: {name: elsewhere}}]
      env:
        - {name: VLLM_B, valueFrom: {configMapKeyRef: {name: vars, key: VLLM_A}}}
        - {name: VLLM_C, valueFrom: {secretKeyRef: {name: s, key: k}}}
---
{kind: ConfigMap, metadata: {name: vars}, data: {VLLM_A: "1"}}
---
{kind: ConfigMap, metadata: {name: scripts}, data: {run.sh: vllm serve m}}
---
{kind: Secret, stringData: {k: nameless-value}}
"""
    )
    source = read(text, "all.yaml")
    assert seen(source) == [(["m"], {"VLLM_A": "1", "VLLM_B": "1", "VLLM_C": "?"})]
    assert [found.code for found in source.findings] == ["input-not-read"]
    assert "nameless-value" not in source.mask(text)


def test_references_in_arguments_expand_as_in_the_kubelet(read, seen):
    text = POD + "      env: [{name: A, value: x}]\n      args: [$(A), $$(A), $(B), '${C}']\n"
    assert seen(read(text, "pod.yaml"))[0][0] == ["x", "$(A)", "$(B)?", "${C}?"]


@pytest.mark.parametrize(
    "text",
    [
        SERVICE + "    command: m\n",
        SERVICE + "    command: m\n    environment: []\n",
        SERVICE + "    command: m\n    environment: {}\n",
        SERVICE + "    environment:\n    command: m\n",
        "services: {a: {image: vllm/vllm-openai, command: m}}",
        POD + "      args: [m]\n",
        POD + "      args: [m]\n      env: []\n",
        POD + "      env:\n      args: [m]\n",
        "{kind: Pod, spec: {containers: [{image: vllm/vllm-openai, args: [m]}]}}",
    ],
)
def test_the_first_variable_comes_and_goes(read, seen, text):
    added = read(text, "a.yaml").edited({0: [SetVariable("VLLM_A", "1")]})
    assert seen(added) == [(["m"], {"VLLM_A": "1"})]
    assert seen(added.edited({0: [SetVariable("VLLM_A", None)]})) == [(["m"], {})]


def test_an_edit_that_would_change_another_service_is_left_out(read):
    text = SERVICE + "    command: a\n    environment: &e\n      VLLM_A: 1\n"
    text += "  b: {image: vllm/vllm-openai, command: b, environment: *e}\n"
    source, edit = read(text, "compose.yaml"), SetVariable("VLLM_A", "0")
    assert source.edited({0: [edit]}).text == text
    assert source.edited({0: [edit], 1: [edit]}).text == text.replace("VLLM_A: 1", "VLLM_A: 0")


@pytest.mark.parametrize(
    ("text", "options", "engine"),
    [
        ("model: m\nmax-model-len: 8k", {}, "vllm"),
        ("model-path: m\ntp-size: 4", {}, "sglang"),
        ("port: 80\ntrust-remote-code: true", {"engine": "sglang"}, "sglang"),
    ],
)
def test_a_config_file_is_told_by_its_keys(read, text, options, engine):
    (launch,) = read(text, "c.yaml", **options).launches
    assert (launch.engine, launch.from_config, launch.env_complete) == (engine, True, False)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (POD + "      args: {{ .Values.args }}", "helm template"),
        ("kind: Kustomization\nresources: [base]", "kubectl kustomize"),
        ("services:\n  a: [b\n", r"a.yaml:\d is not valid YAML"),
        ("a:\n         b:\n\t- c\n         d: 1", "it has tabs"),
        ("kind: Service", "found no launch"),
    ],
)
def test_what_is_not_yet_a_launch_says_why(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read(text, "a.yaml")


def test_json_may_escape_a_character_as_a_surrogate_pair(read, seen):
    text = json.dumps({"kind": "Pod", "spec": {"image": "vllm/vllm-openai", "args": ["m\U0001f680"]}})
    assert seen(read(text, "pod.json")) == [(["m\U0001f680"], {})]


@pytest.mark.parametrize(("own", "patched"), [("", True), ("    image: vllm/vllm-openai\n", False)])
def test_a_compose_override_builds_on_the_default_file(db, tmp_path, own, patched):
    base = (
        "    gpus: all\n    environment: {VLLM_A: 1}\n    volumes: ['./a.py:/lib/site-packages/vllm/a.py']\n"
    )
    (tmp_path / "compose.yaml").write_text(SERVICE + "    command: old\n" + base)
    (tmp_path / "two.yaml").write_text(
        f"services:\n  a:\n{own}    command: m -tp 2\n    volumes: ['./b:/b']\n"
    )
    (launch,) = from_file(db, tmp_path / "two.yaml").launches
    assert [word.text for word in launch.args] == ["m", "-tp", "2"]
    assert (launch.patched, "VLLM_A" in launch.env, not launch.without_gpus) == (patched,) * 3


KSERVE = """kind: {}
metadata: {{name: own}}
spec: {{containers: [{{image: vllm/vllm-openai, args: [--model=m]}}]}}
---
kind: {}
metadata: {{name: own}}
spec: {{predictor: {{model: {{runtime: {}, args: [-tp, "3"]}}}}}}
"""


@pytest.mark.parametrize(
    ("kinds", "advice"),
    [
        (("servingruntime", "InferenceService"), "'servingruntime'.*Write ServingRuntime or"),
        (("ServingRuntime", "InferenceServce"), "'InferenceServce'.*Write InferenceService"),
    ],
)
def test_a_misspelt_kserve_kind_is_named(read, kinds, advice):
    with pytest.raises(InputError, match=advice):
        read(KSERVE.format(*kinds, "own"), "a.yaml")


def test_a_kserve_service_whose_runtime_is_elsewhere_is_not_lost_in_silence(read):
    source = read(KSERVE.format("ServingRuntime", "InferenceService", "other"), "a.yaml")
    assert [each.code for each in source.findings] == ["input-not-read"]
