"""A launch as the worker is asked about it: with an imitated GPU, and a folder that holds its checkpoint."""

import json
import re
from collections.abc import Mapping
from dataclasses import field
from pathlib import Path, PurePosixPath
from typing import Any

from advisor.catalog.gpus import Architecture, Gpu
from advisor.catalog.store import Catalog
from advisor.checkpoints.files import cached_snapshot, is_file
from advisor.checkpoints.writing import files_for
from advisor.memory import estimate
from advisor.memory.inputs import memory_inputs
from advisor.rehearse.subject import Subject
from advisor.support.records import record
from advisor.support.secrets import is_secret_name

AMPLE_GPUS = 64  # where the node's count is not known, no launch is refused for it
AMPLE_HOST_MIB = 4 << 20
# These tell the worker's own interpreter and libraries where things are, so a launch does not set them.
OURS = ("PATH", "HOME", "TMP", "XDG_", "HF_", "HUGGING", "TRANSFORMERS_", "PYTHON", "OMP_", "LD_", "ADVISOR_")


@record
class Question:
    source: str  # the folder that holds the engine's package
    gpu: Mapping[str, Any]
    entry: tuple[str, ...]
    args: tuple[str, ...]
    env: Mapping[str, str]
    files: Mapping[str, str]  # texts, by their path in the working folder
    links: Mapping[str, str] = field(default_factory=dict)  # real folders whose data files are put there too
    pool_bytes: int | None = None  # for an engine that profiles its memory
    weights_bytes: int | None = None  # for one that sizes its pool from what is free
    until: str | None = None  # the last stage to run


def question_for(db: Catalog, subject: Subject) -> Question:
    # A checkpoint under its Hugging Face id in the working folder needs no change to the launch.
    word = subject.model.rstrip("/") or subject.model
    path = PurePosixPath(word)
    inside = not path.is_absolute() and path.name and not {"..", "~"} & set(path.parts)
    place = word if inside else f"checkpoint/{path.name.strip('.~') or 'model'}"

    def moved(text: str) -> str:
        if inside or not path.name.strip("."):
            return place if text == subject.model else text
        return text.replace(word, place)

    written = files_for(db, subject.checkpoint) if subject.checkpoint and not subject.folder else {}
    configs = {**written, "config.json": subject.config}
    return Question(
        source=str(subject.runtime.source),
        gpu=_gpu(db, subject),
        entry=subject.entry,
        args=tuple(map(moved, subject.args)),
        env={
            name: value
            for name, value in subject.env.items()
            if not (name.startswith(OURS) or is_secret_name(name))
        },
        files={name: moved(text) for name, text in subject.files.items()}
        | {f"{place}/{name}": json.dumps(config) for name, config in configs.items()},
        links=_cached_drafts(subject) | ({place: str(subject.folder)} if subject.folder else {}),
        **_memory(db, subject),
    )


def _cached_drafts(subject: Subject) -> dict[str, str]:
    """Other checkpoints that the launch names by their Hugging Face id, if they have been downloaded."""
    text = " ".join([*subject.args, *subject.files.values()])
    names = set(re.findall(r"(?<![\w/.-])\w[\w.-]*/\w[\w.-]*(?![\w/])", text)) - {subject.model}
    found = {
        name: Path(name) if is_file(Path(name, "config.json")) else cached_snapshot(name) for name in names
    }
    return {name: str(folder.absolute()) for name, folder in sorted(found.items()) if folder}


def _gpu(db: Catalog, subject: Subject) -> dict[str, Any]:
    hardware = subject.node.hardware(db)
    assert hardware
    architecture = db.index(Architecture)[hardware.arch]
    # For an architecture alone, its roomiest product: memory must not be the reason for a refusal.
    product = max(
        (each for each in db.all(Gpu) if each.arch == hardware.arch), key=lambda each: each.memory_mib or 0
    )
    maker = "AMD Instinct" if hardware.vendor == "amd" else "NVIDIA"
    return {
        "name": f"{maker} {hardware.product or product.name}",
        "vendor": hardware.vendor,
        "arch": hardware.arch,
        "capability": [int(number) for number in str(architecture.capability).split(".")],
        "compute_units": hardware.compute_units or architecture.compute_units,
        "memory_mib": hardware.memory_mib or product.memory_mib,
        "host_memory_mib": subject.facts.get("host_memory_mib") or AMPLE_HOST_MIB,
        "count": subject.gpus or AMPLE_GPUS,
    }


def _memory(db: Catalog, subject: Subject) -> dict[str, Any]:
    """The hopeful end of our estimate, so that the engine refuses only what cannot fit."""
    if subject.checkpoint is None:
        return {}
    fit = estimate(db, memory_inputs(subject.facts, subject.checkpoint))
    return {
        "pool_bytes": int(fit.pool.bytes.high) if fit.pool else None,
        "weights_bytes": int((fit.weights + fit.engram).low),
    }
