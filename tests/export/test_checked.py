"""What `export` writes, `check` accepts."""

import pytest

from advisor import api
from advisor.export import export
from tests.support.configs import write_checkpoint
from tests.support.launches import AWKWARD

FILES = {"shell": "serve.sh", "docker": "run.sh", "compose": "compose.yaml", "kubernetes": "pod.yaml"}
TARGETS = [
    ("deepseek-v4.1-flash", "mi355x", "vllm", "0.32.0", {"concurrency": 8}),
    ("deepseek-v4.1-flash", "mi355x", "vllm", "0.35.0", {}),
    ("deepseek-v4.1-flash", "mi355x", "vllm", "0.35.0", {"concurrency": 64, "context": "128k"}),
    ("deepseek-v4.1-flash", "mi325x", "vllm", "0.33.0", {"tp": 4}),
    ("deepseek-v4.1-flash", "h100", "vllm", "0.34.0", {}),
    ("deepseek-v4.1-flash", "mi355x", "sglang", "1.0.1", {}),
    ("deepseek-v4-flash", "b200", "vllm", "0.35.0", {"tp": 1, "data_parallel": 4, "expert_parallel": True}),
    ("deepseek-v3.2", "h200", "sglang", "0.5.23", {}),
    ("glm-5.3", "h200", "vllm", "0.35.0", {}),
    ("glm-5.3-flash", "mi300x", "vllm", "0.35.0", {}),
    ("minimax-m3", "mi355x", "sglang", "0.5.22", {}),
    ("minimax-m3.1-flash", "h200", "vllm", "0.35.0", {}),
]


def checked(db, folder, advice, **target):
    """The verdict on each format that holds a command. An image's tag gives the release."""
    release = {"engine_version": advice.target.engine_version}
    for format, name in (FILES | {"config": "config.yaml", "env": "launch.env"}).items():
        (folder / name).write_text(export(db, advice, format).text, encoding="utf-8")
    for format, name in FILES.items():
        yield format, api.check(folder / name, **target, **(release if format == "shell" else {}))
    variables, engine = [folder / "launch.env"], advice.target.engine
    yield "config", api.check(folder / "config.yaml", env_files=variables, engine=engine, **target, **release)


@pytest.mark.parametrize(("model", "gpu", "engine", "release", "workload"), TARGETS)
def test_no_finding_is_above_a_note(db, tmp_path, model, gpu, engine, release, workload):
    advice = api.recommend(model, gpu=gpu, engine=engine, engine_version=release, **workload)
    for format, verdict in checked(db, tmp_path, advice, gpu=gpu, concurrency=workload.get("concurrency")):
        assert [(each.code, each.message) for each in verdict.findings if each.effect != "note"] == [], format
        (launch,) = verdict.launches
        assert (launch.engine_version, launch.tp) == (release, advice.target.tp), format
        decided = {name: each.value for name, each in advice.decisions.items()}
        if format in ("shell", "docker"):  # they end in "$@", which leaves the engine's defaults open
            assert launch.runs.items() <= decided.items(), format
        else:
            assert launch.runs == decided, format


def test_an_awkward_path_comes_back_as_the_same_checkpoint(db, tmp_path):
    folder = write_checkpoint(db, tmp_path.resolve() / "\n".join(AWKWARD[:3]), "deepseek-v4.1-flash")
    advice = api.recommend(folder.rename(folder.with_name("tuned")), gpu="mi355x", engine_version="0.35.0")
    for format, verdict in checked(db, tmp_path, advice, gpu="mi355x"):
        assert (verdict.launches[0].model, verdict.exit_status(strict=True)) == ("DeepSeek-V4.1-Flash", 0), (
            format
        )
