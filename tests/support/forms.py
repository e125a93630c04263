"""One synthetic launch in every form that advisor reads, and what a reader must make of it."""

from pathlib import Path

from advisor.catalog.inventory import release_inventory
from advisor.launch.arguments.reading import read_launch

FOLDER = Path(__file__).parents[1] / "fixtures" / "launches"
ENV_FILE = FOLDER / "server.env"
CONFIG = "config.yaml"
SHELL = ("serve.sh", "paste.txt", "docker.sh")
MANIFESTS = ("compose.yaml", "compose-lists.yaml", "deployment.yaml", "pod-shell.yaml", "pod.json")
FORMS = (*SHELL, *MANIFESTS, CONFIG)

MODEL = "deepseek-ai/DeepSeek-V4.1-Flash"
SECRETS = ("hf_MadeUpToken0123456789abcdef", "opensesame42")
RELEASE = "0.32.0"  # the one that has all of its names
GIVEN = {
    "--model": MODEL,
    "--tensor-parallel-size": 4,
    "--block-size": 128,
    "--attention-config": {"indexer_kv_dtype": "mxfp4"},
    "--attention-config.indexer_kv_dtype": "mxfp4",
    "--api-key": ["opensesame42"],
    "VLLM_ROCM_USE_AITER": True,
    "VLLM_ROCM_MONO_DECODE": True,
}


def text_of(form):
    return (FOLDER / form).read_text()


def env_files(form):
    return [ENV_FILE] if form == CONFIG else []


def given(db, source, release=RELEASE):
    """What vLLM gets from the source's only launch."""
    (launch,) = source.launches
    reading = read_launch(db, launch, release_inventory(db, "vllm", release))
    return {name: item.value for name, item in reading.given.items()}
