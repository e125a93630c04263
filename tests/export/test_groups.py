"""Exports of replicas, of servers that span nodes, and of prefill and decode servers."""

import functools
import json
import os
import shutil
import subprocess
import sys

import pytest
import yaml

from advisor import api
from advisor.export import export
from tests.support.advising import recommend

GLM = {"model": "glm-5.3", "gpu": "h200"}
PLANS = {
    "replicas": {"goal": "throughput", "concurrency": 256},
    "replicas-on-nodes": {
        "model": "deepseek-v4-flash",
        "gpu": "h200",
        "nodes": 2,
        "tp": 4,
        "concurrency": 64,
    },
    "stages": {**GLM, "nodes": 4, "tp": 8, "pipeline_parallel": 2, "concurrency": 32},
    "sglang-ranks": {**GLM, "version": "1.0.1", "nodes": 2, "tp": 16, "dp_attention": 16, "concurrency": 256},
    "sglang-attention-replicas": {
        "model": "deepseek-v4-flash",
        "gpu": "h200",
        "version": "1.0.1",
        "dp_attention": 4,
        "replicas": 2,
    },
    "sides": {"model": "deepseek-v4-flash", "gpu": "h200", "prefill": 2, "decode": 2, "concurrency": 32},
    "sglang-sides": {**GLM, "version": "1.0.1", "prefill": 1, "decode": 1, "concurrency": 32},
}
FILES = {
    "shell": "a.sh",
    "sbatch": "a.sbatch",
    "docker": "b.sh",
    "compose": "compose.yaml",
    "kubernetes": "a.yaml",
}
ADDRESSES = {f"NODE{number}": f"host{number}" for number in range(4)}
each_plan = pytest.mark.parametrize("name", PLANS)


@functools.cache
def planned(name):
    return recommend(**PLANS[name])


def shape(deployment):
    members = {(each.role, each.node_rank, each.replicas, each.gpus) for each in deployment.members}
    return deployment.layout, deployment.gpus_used, deployment.max_requests, members


@each_plan
@pytest.mark.parametrize("format", FILES)
def test_it_reads_back_as_the_same_deployment(db, tmp_path, name, format):
    advice, file = planned(name), tmp_path / FILES[format]
    file.write_text(export(db, advice, format).text)
    target = advice.target
    verdict = api.check(file, gpu=target.gpu, engine_version=target.release, concurrency=target.concurrency)
    assert [(each.code, each.message) for each in verdict.findings if each.effect != "note"] == []
    assert list(map(shape, verdict.deployments)) == [shape(advice.deployment)]


def started(script, folder, **environ):
    """What a script starts, with stand-ins for the programs."""
    name = "os.path.basename(sys.argv[0])"
    record = f"import json, os, sys\nprint(json.dumps([[{name}, *sys.argv[1:]], dict(os.environ)]))"
    programs = dict.fromkeys(
        ["vllm", "sglang", "vllm-router", "python3", "docker"], f"#!{sys.executable} -IS\n{record}\n"
    )
    programs["scontrol"] = "#!/bin/sh\nprintf 'host%s\\n' 0 1 2 3\n"
    programs["srun"] = '#!/bin/sh\nexport ON=${5#*=}\nshift 5\nexec "$@"\n'
    for name, text in programs.items():
        (folder / name).write_text(text)
        (folder / name).chmod(0o755)
    line = ["bash", "-c", script.replace("wait -n", "wait")]
    done = subprocess.run(
        line, env={"PATH": f"{folder}:{os.defpath}", **environ}, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (0, "")
    return [json.loads(line) for line in done.stdout.splitlines()]


def filled(words):
    return [word.replace("$NODE", "host") for word in words]


@each_plan
def test_bash_starts_each_nodes_processes(db, tmp_path, name):
    deployment = planned(name).deployment
    script = export(db, planned(name), "shell").text
    for node in range(deployment.nodes_used):
        seen = started(script, tmp_path, NODE_RANK=str(node), **ADDRESSES)
        own = [each for each in deployment.processes if each.node == node]
        commands = [each.command for each in own] + [deployment.router] * bool(deployment.router and not node)
        assert sorted(argv for argv, _ in seen) == sorted(map(filled, commands))
        masks = [env.get("HIP_VISIBLE_DEVICES") or env.get("CUDA_VISIBLE_DEVICES") for _, env in seen]
        assert set(filter(None, masks)) == {",".join(map(str, each.devices)) for each in own if each.devices}


def test_a_node_without_its_rank_or_the_heads_address_starts_nothing(db):
    script = export(db, planned("stages"), "shell").text
    for environ, named in ((ADDRESSES, "NODE_RANK"), ({"NODE_RANK": "1"}, "NODE0")):
        done = subprocess.run(
            ["bash", "-c", script], env={"PATH": os.defpath, **environ}, capture_output=True, text=True
        )
        assert done.returncode and named in done.stderr


def test_sbatch_puts_each_process_on_its_node(db, tmp_path):
    advice = planned("stages")
    script = export(db, advice, "sbatch").text
    assert "#SBATCH --nodes=4\n" in script and "#SBATCH --gpus-per-node=8\n" in script
    expected = {f"host{each.node}": filled(each.command) for each in advice.deployment.processes}
    assert {env["ON"]: argv for argv, env in started(script, tmp_path)} == expected


@each_plan
@pytest.mark.skipif(not shutil.which("docker-compose"), reason="docker-compose is not on PATH")
def test_compose_takes_the_file(db, tmp_path, name):
    (tmp_path / "compose.yaml").write_text(export(db, planned(name), "compose").text)
    line = ["docker-compose", "--project-name", "test", "--profile", "*", "config", "--format", "json"]
    environ = {"PATH": os.environ["PATH"], "HOME": os.environ["HOME"], **ADDRESSES}
    done = subprocess.run(line, cwd=tmp_path, env=environ, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    services = json.loads(done.stdout)["services"].values()
    deployment = planned(name).deployment
    assert len(services) == len(deployment.processes) + bool(deployment.router)
    assert not [word for each in services for word in each["command"] if "NODE" in word]


@each_plan
def test_each_pod_fits_the_schema_and_a_node(db, name):
    import kubernetes_validate

    gpus = 0
    for document in yaml.safe_load_all(export(db, planned(name), "kubernetes").text):
        spec, pods = document["spec"], []
        if group := spec.get("leaderWorkerTemplate"):
            pods = [group["leaderTemplate"], *[group["workerTemplate"]] * (group["size"] - 1)]
            metadata = document["metadata"]
            plain = [
                {"apiVersion": "v1", "kind": "PodTemplate", "metadata": metadata, "template": pod}
                for pod in pods
            ]
        else:
            pods, plain = [spec["template"]] if "template" in spec else [], [document]
        for each in plain:
            kubernetes_validate.validate(each, kubernetes_validate.latest_version(), strict=True)
        for pod in pods:
            (limit,) = pod["spec"]["containers"][0]["resources"].get("limits", {"none": 0}).values()
            assert limit <= 8
            gpus += limit * spec["replicas"]
    assert gpus == planned(name).deployment.gpus_used


@pytest.mark.parametrize("name", ["sides", "sglang-sides"])
def test_docker_and_compose_start_the_router_on_the_first_node(db, tmp_path, name):
    deployment = planned(name).deployment
    *_, service = yaml.safe_load(export(db, planned(name), "compose").text)["services"].values()
    words = [word.replace("${", "$").replace(":?is not set}", "") for word in service["command"]]
    assert (*service["entrypoint"], *words) == deployment.router
    assert (service["network_mode"], service.get("profiles", ["node0"])) == ("host", ["node0"])
    script = export(db, planned(name), "docker").text
    for node in range(deployment.nodes_used):
        seen = started(script, tmp_path, NODE_RANK=str(node), HOME="/home/user", **ADDRESSES)
        routers = [argv[argv.index(service["image"]) + 1 :] for argv, _ in seen if service["image"] in argv]
        assert routers == [filled(deployment.router[1:])] * (node == 0)


@pytest.mark.parametrize("name", ["sides", "sglang-sides"])
def test_the_routers_pod_names_every_sides_service_and_takes_the_users_port(db, name):
    advice = recommend(**PLANS[name], flags=["--port", "9000"])
    *sides, router, front = yaml.safe_load_all(export(db, advice, "kubernetes").text)
    args = router["spec"]["template"]["spec"]["containers"][0]["args"]
    services = [each for each in sides if each["kind"] == "Service"]
    urls = [f"http://{each['metadata']['name']}:{each['spec']['ports'][0]['port']}" for each in services]
    assert [word for word in args if word.startswith("http")] == urls
    assert " --host 0.0.0.0 --port 9000 --worker-startup-timeout-secs 7200 " in " ".join(args)
    assert front["spec"] == {
        "selector": router["metadata"]["labels"],
        "ports": [{"name": "http", "port": 9000}],
    }


def test_a_pod_asks_for_the_ram_that_the_launch_keeps_on_the_host(db):
    pod = next(yaml.safe_load_all(export(db, planned("replicas"), "kubernetes").text))["spec"]["template"][
        "spec"
    ]
    assert int(pod["containers"][0]["resources"]["requests"]["memory"].removesuffix("Gi")) > 183


@pytest.mark.parametrize("format", ["env", "config"])
def test_a_file_for_one_command_says_what_the_others_need(db, format):
    with pytest.raises(api.InputError, match="prefill and decode servers differ"):
        export(db, planned("sides"), format)
    exported = export(db, planned("stages"), format)
    assert exported.messages[-1] == '  node 1: --node-rank 1 --master-addr "$HEAD" --headless'
    assert not [line for line in exported.text.splitlines() if "HEAD" in line and not line.startswith("#")]
    assert "one of 4 servers" in export(db, planned("replicas"), format).messages[-1]


def test_an_images_tag_sets_the_engine_and_the_release():
    asked = {"gpu": "mi355x", "format": "docker", "concurrency": 4, "image": "vllm/vllm-openai-rocm:v0.32.0"}
    exported, advice = api.export("deepseek-v4.1-flash", **asked)
    assert advice.target.release == "0.32.0" and "VLLM_ROCM_MONO_DECODE=1" in exported.text
    for conflict in ({"engine_version": "0.35.0"}, {"engine": "sglang"}, {"gpu": "h200"}):
        with pytest.raises(api.InputError, match=r"v0\.32\.0"):
            api.export("deepseek-v4.1-flash", **asked | conflict)


@pytest.mark.parametrize("format", ["docker", "compose", "kubernetes"])
def test_the_users_own_port_is_followed(db, format):
    text = export(db, recommend(flags=["--port", "9000"]), format).text
    assert "9000" in text and "8000" not in text


def test_the_users_own_words_stay_text_beside_the_addresses(db, tmp_path):
    advice = recommend(**PLANS["stages"], flags=["--served-model-name", "$NODE0 `id`"])
    ((argv, _),) = started(export(db, advice, "shell").text, tmp_path, NODE_RANK="1", **ADDRESSES)
    assert argv[-1] == "$NODE0 `id`" and "host0" in argv
