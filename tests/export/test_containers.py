import csv
import io
import json
import os
import re
import shutil
import subprocess

import pytest
import yaml

from advisor.errors import InputError
from advisor.export import export
from tests.support.launches import AWKWARD, ENV, NVIDIA, SGLANG, advice, record

TARGETS = [{}, NVIDIA, SGLANG, {**SGLANG, **NVIDIA}]


@pytest.fixture(params=AWKWARD)
def checkpoint(request, tmp_path):
    folder = tmp_path.resolve() / request.param
    folder.mkdir()
    return str(folder)


def docker_argv(db, given, folder, image=None, **environ):
    return record("docker", export(db, given, "docker", image).text, folder, **environ)[0]


def values(argv, option):
    return [argv[index + 1] for index, word in enumerate(argv) if word == option]


def mounts(argv):
    return [next(csv.reader(io.StringIO(mount, newline=""))) for mount in values(argv, "--mount")]


@pytest.fixture(scope="session")
def compose_config():
    """What Compose itself makes of a file. `config` needs no daemon."""
    command = [shutil.which("docker-compose")] if shutil.which("docker-compose") else ["docker", "compose"]
    if not shutil.which(command[0]) or subprocess.run([*command, "version"], capture_output=True).returncode:
        pytest.skip("neither `docker-compose` nor `docker compose` is on PATH")

    def read(text, folder, **environ):
        (folder / "compose.yaml").write_text(text, encoding="utf-8")
        environ = {"PATH": os.environ["PATH"], "HOME": os.environ["HOME"], **environ}
        line = [*command, "--project-name", "test", "config", "--format", "json"]
        done = subprocess.run(line, cwd=folder, env=environ, capture_output=True, text=True)
        assert (done.returncode, done.stderr) == (0, "")
        # Its output is a Compose file again, with each dollar sign doubled.
        (service,) = json.loads(done.stdout.replace("$$", "$"))["services"].values()
        return service

    return read


def pod_of(text):
    return next(yaml.safe_load_all(text))["spec"]["template"]["spec"]


@pytest.mark.parametrize(
    ("target", "image"),
    [
        ({}, "vllm/vllm-openai-rocm:v0.35.0"),
        ({"engine_version": "0.32.0+rocm723", "release": "0.32.0"}, "vllm/vllm-openai-rocm:v0.32.0"),
        (NVIDIA, "vllm/vllm-openai:v0.35.0"),
        (SGLANG, "lmsysorg/sglang:v1.0.1-rocm10-mi35x"),
        ({**SGLANG, "arch": "gfx942"}, "lmsysorg/sglang:v1.0.1-rocm10-mi30x"),
        ({**SGLANG, **NVIDIA}, "lmsysorg/sglang:v1.0.1"),
    ],
)
def test_the_image_follows_engine_gpu_and_release(db, target, image):
    assert pod_of(export(db, advice(**target), "kubernetes").text)["containers"][0]["image"] == image


@pytest.mark.parametrize(
    "target",
    [
        *({"engine_version": text} for text in ("0.35.1.dev4+gabc", "0.99.0", "main")),
        {**SGLANG, "arch": "gfx1250"},
    ],
)
def test_no_tag_is_made_up(db, target, tmp_path):
    with pytest.raises(InputError, match="name one with --image"):
        export(db, advice(**target), "docker")
    assert "localhost:5000/mine:1" in docker_argv(db, advice(**target), tmp_path, "localhost:5000/mine:1")


@pytest.mark.parametrize("image", ["", "--privileged", "a b", "$IMAGE", "a\n"])
def test_an_image_must_be_a_reference(db, image):
    with pytest.raises(InputError, match="not an image reference"):
        export(db, advice(), "docker", image)


def test_docker_on_amd(db, tmp_path):
    argv = docker_argv(db, advice(), tmp_path, HF_TOKEN="secret")
    assert values(argv, "--device") == ["/dev/kfd", "/dev/dri"]
    assert values(argv, "--group-add") == ["video"]
    assert values(argv, "--ipc") == ["host"]
    assert values(argv, "--env") == ["HF_TOKEN", *(f"{name}={value}" for name, value in ENV.items())]
    assert values(argv, "--volume")[-1] == "vllm-compile-cache:/root/.cache/vllm"
    assert argv[argv.index("--entrypoint") + 1 :] == [
        "vllm",
        "vllm/vllm-openai-rocm:v0.35.0",
        *advice().command[1:],
    ]
    assert not {"--gpus", "--mount"} & set(argv)


def test_docker_on_nvidia_grants_every_rank_a_gpu(db, tmp_path):
    argv = docker_argv(db, advice(data_parallel=2, **NVIDIA), tmp_path)
    assert values(argv, "--gpus") == ["8"]
    assert "--device" not in argv


CACHES = [
    ({}, "~/.cache/huggingface", "~/.cache/huggingface/hub"),
    ({"XDG_CACHE_HOME": "/x"}, "/x/huggingface", "/x/huggingface/hub"),
    ({"XDG_CACHE_HOME": "/x", "HF_HOME": "/hf"}, "/hf", "/hf/hub"),
    ({"HF_HOME": "/hf", "HF_HUB_CACHE": "/big"}, "/hf", "/big"),
]


@pytest.mark.parametrize(("environ", "home", "hub"), CACHES)
def test_docker_shares_the_downloads_wherever_the_host_keeps_them(db, tmp_path, environ, home, hub):
    volumes = values(docker_argv(db, advice(), tmp_path, **environ), "--volume")
    home, hub = (path.replace("~", "/home/some one") for path in (home, hub))
    assert volumes[:2] == [f"{home}:/root/.cache/huggingface", f"{hub}:/root/.cache/huggingface/hub"]


@pytest.mark.parametrize(("environ", "home", "hub"), CACHES)
def test_compose_does_too(db, compose_config, tmp_path, environ, home, hub):
    service = compose_config(export(db, advice(), "compose").text, tmp_path, **environ)
    assert [each["source"] for each in service["volumes"][:2]] == list(map(os.path.expanduser, (home, hub)))


@pytest.mark.parametrize("words", [["--port", "8001"], ["--seed", "1", "--port=8001"]])
def test_docker_refuses_a_port_that_it_would_not_publish(db, words):
    line = ["bash", "-c", export(db, advice(), "docker").text, "run.sh", *words]
    done = subprocess.run(line, capture_output=True, text=True, env={"PATH": os.defpath})
    assert (done.returncode, "publishes port 8000" in done.stderr) == (2, True)


def test_sglang_can_be_reached_from_outside_its_container(db, tmp_path):
    argv = docker_argv(db, advice(**SGLANG), tmp_path)
    assert values(argv, "--host") == ["0.0.0.0"]
    assert values(argv, "--publish") == ["127.0.0.1:30000:30000"]


def test_docker_mounts_a_local_checkpoint(db, checkpoint, tmp_path):
    argv = docker_argv(db, advice(model=checkpoint), tmp_path)
    assert mounts(argv) == [["type=bind", f"source={checkpoint}", f"target={checkpoint}", "readonly"]]
    assert values(argv, "serve") == [checkpoint]


def test_what_a_checkpoint_links_to_is_mounted_too(db, tmp_path, monkeypatch):
    root = tmp_path.resolve()
    snapshot = root / "snapshots" / "abc"
    snapshot.mkdir(parents=True)
    (root / "blobs").mkdir()
    for target in ("blobs/1", "blobs/2", "elsewhere.json"):
        (root / target).touch()
        (snapshot / target.replace("/", "-")).symlink_to(f"../../{target}")
    (snapshot / "broken").symlink_to("missing")
    (snapshot / "loop").symlink_to("loop")
    monkeypatch.chdir(root)
    argv = docker_argv(db, advice(model="snapshots/abc"), tmp_path)
    sources = [mount[1].removeprefix("source=") for mount in mounts(argv)]
    assert sources == [str(snapshot), str(root / "blobs"), str(root / "elsewhere.json")]
    assert values(argv, "serve") == [str(snapshot)]


@pytest.mark.parametrize("target", TARGETS)
def test_compose_takes_the_file(db, target, compose_config, tmp_path):
    given = advice(**target)
    service = compose_config(export(db, given, "compose").text, tmp_path, HF_TOKEN="secret")
    assert [*service["entrypoint"], *service["command"]][: len(given.command)] == list(given.command)
    assert service["environment"] == {**ENV, "HF_TOKEN": "secret"}
    assert service["volumes"][0]["source"] == f"{os.environ['HOME']}/.cache/huggingface"
    assert service["ipc"] == "host"
    if given.target.vendor == "amd":
        assert [device["source"] for device in service["devices"]] == ["/dev/kfd", "/dev/dri"]
    else:
        assert service["deploy"]["resources"]["reservations"]["devices"][0]["count"] == 4


def test_compose_keeps_a_path_as_text(db, checkpoint, compose_config, tmp_path):
    text = export(db, advice(model=checkpoint, env={"ODD": checkpoint}), "compose").text
    service = compose_config(text, tmp_path)
    mount = service["volumes"][0]
    assert {service["command"][0], service["environment"]["ODD"], mount["source"], mount["target"]} == {
        checkpoint
    }


@pytest.mark.parametrize("target", TARGETS)
def test_the_manifest_fits_the_kubernetes_schema(db, target, tmp_path):
    import kubernetes_validate

    documents = list(yaml.safe_load_all(export(db, advice(model=str(tmp_path), **target), "kubernetes").text))
    assert [document["kind"] for document in documents] == ["Deployment", "Service"]
    for document in documents:
        kubernetes_validate.validate(document, kubernetes_validate.latest_version(), strict=True)
        assert re.fullmatch("[a-z]([-a-z0-9]{0,61}[a-z0-9])?", document["metadata"]["name"])


@pytest.mark.parametrize(("target", "resource"), [({}, "amd.com/gpu"), (NVIDIA, "nvidia.com/gpu")])
def test_the_pod_has_gpus_shared_memory_and_time_to_load(db, target, resource):
    pod = pod_of(export(db, advice(**target), "kubernetes").text)
    (engine,) = pod["containers"]
    assert engine["resources"] == {"limits": {resource: 4}, "requests": {"cpu": 16, "memory": "128Gi"}}
    assert {"name": "shm", "mountPath": "/dev/shm"} in engine["volumeMounts"]
    assert {"name": "shm", "emptyDir": {"medium": "Memory"}} in pod["volumes"]
    assert engine["startupProbe"]["periodSeconds"] * engine["startupProbe"]["failureThreshold"] >= 3600
    assert pod["enableServiceLinks"] is False


def test_kubernetes_keeps_a_path_as_text(db, checkpoint):
    pod = pod_of(export(db, advice(model=checkpoint, env={"ODD": checkpoint}), "kubernetes").text)
    (engine,) = pod["containers"]
    for word in (engine["args"][0], engine["env"][1]["value"]):
        # The kubelet's expansion: $$ is a dollar sign, and $(NAME) a variable.
        assert re.sub(r"\$\$|\$\(\w+\)", lambda match: "$" * (match[0] == "$$"), word) == checkpoint
    assert engine["volumeMounts"][-1]["mountPath"] == pod["volumes"][-1]["hostPath"]["path"] == checkpoint
