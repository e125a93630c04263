import pytest

from advisor.catalog.engines import match_image

IMAGE = "vllm/vllm-openai:v0.35.0"


@pytest.mark.parametrize(
    "command",
    [
        f"docker run --rm -itd -e VLLM_A=1 {IMAGE} m --a",
        f"sudo docker container run --env=VLLM_A=1 --name x {IMAGE} m --a",
        f"podman run -eVLLM_A=1 --entrypoint vllm {IMAGE} serve m --a",
        f"export VLLM_A=1\ndocker run -e VLLM_A --entrypoint '' {IMAGE} vllm serve m --a",
        f"docker run --entrypoint=/bin/bash {IMAGE} -c 'VLLM_A=1 vllm serve m --a'",
        f"docker run -i --entrypoint bash {IMAGE} <<'EOF'\nexport VLLM_A=1\nvllm serve m --a\nEOF",
        f"OPTIONS=(-e VLLM_A=0 -e VLLM_A=1)\ndocker run $GPUS ${{OPTIONS[@]}} {IMAGE} m --a",
        "docker exec -e VLLM_A=1 box vllm serve m --a",
    ],
)
def test_ways_to_start_a_container(read, seen, command):
    assert seen(read(command)) == [(["m", "--a"], {"VLLM_A": "1"})]


def test_an_unknown_image_is_told_by_its_flags(read):
    (launch,) = read("docker run registry.example/serving:7 --model m --max-model-len 8k").launches
    assert (launch.engine, launch.image_version) == ("vllm", None)


def test_the_hosts_exports_stay_outside(read):
    (launch,) = read(f"export VLLM_ROCM_USE_AITER=1\ndocker run {IMAGE} m").launches
    assert launch.env == {}
    assert [(found.code, found.line) for found in launch.findings] == [("variable-not-passed", 1)]


def test_an_env_file_is_read_in_dockers_dialect(saved, seen):
    lines = '# note\nVLLM_A=1\nVLLM_B="1"\nVLLM_C=1\nexport VLLM_D=1\n'
    source = saved({"run.sh": f"docker run -e VLLM_C=2 --env-file env {IMAGE} m", "env": lines})
    assert seen(source)[0][1] == {"VLLM_A": "1", "VLLM_B": '"1"', "VLLM_C": "2", "VLLM_D": "1"}
    assert [(found.code, found.line) for found in source.findings] == [
        ("env-file-quotes-kept", 3),
        ("env-file-refused", 5),
    ]


@pytest.mark.parametrize("codec", ["utf-8-sig", "utf-16"])
def test_a_named_env_file_may_come_from_windows(saved, seen, codec):
    source = saved({"run.sh": f"docker run --env-file env {IMAGE} m", "env": "VLLM_A=1\r\n".encode(codec)})
    assert seen(source)[0][1] == {"VLLM_A": "1"}


@pytest.mark.parametrize(
    ("options", "gpus", "memory_mib"),
    [
        ("--gpus all", None, None),
        ("--gpus 4 -m 512g", 4, 524288),
        ("""--gpus '"device=0,1"' --memory=1.5GB""", 2, 1536),
        ("--device /dev/kfd --device /dev/dri/renderD128", 1, None),
        ("--device /dev/kfd --device /dev/dri", None, None),
    ],
)
def test_what_the_container_is_granted(read, options, gpus, memory_mib):
    (launch,) = read(f"docker run {options} {IMAGE} m").launches
    assert (launch.gpus, launch.host_memory_mib) == (gpus, memory_mib)


@pytest.mark.parametrize(
    ("image", "engine", "version"),
    [
        ("docker.io/vllm/vllm-openai-rocm:v0.35.0", "vllm", "0.35.0"),
        ("mirror.example:5000/vllm/vllm-openai:v0.33.0-cu130@sha256:ab", "vllm", "0.33.0"),
        ("vllm/vllm-openai-rocm:nightly-rocm100", "vllm", None),
        ("vllm/vllm-openai@sha256:ab", "vllm", None),
        ("nvcr.io/nvidia/ai-dynamo/vllm-runtime:1.2.0", "vllm", None),
        ("lmsysorg/sglang:v0.5.23-rocm10-mi35x", "sglang", "0.5.23"),
        ("rocm/sgl-dev:v0.5.22-rocm10-mi35x-20261020", "sglang", "0.5.22.dev20261020"),
        ("lmsysorg/sglang:latest", "sglang", None),
    ],
)
def test_a_release_in_the_tag_gives_the_version(db, image, engine, version):
    match = match_image(db, image)
    assert (match.engine.name, match.version) == (engine, version)
