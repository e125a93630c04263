"""Which model a name, a Hugging Face id, a folder or a config.json means. Never uses the network.

A config on disk or in the local Hugging Face cache decides first. Otherwise the name must be a model's
title followed only by dates and known tags, so that GLM-5.3-Air is not taken for GLM-5.3. Models of one
geometry are told apart by the folder's name, and failing that the earlier one is assumed.
"""

import contextlib
import os
import re
from dataclasses import replace
from pathlib import Path

from advisor.catalog.families import Family, model_not_covered
from advisor.catalog.models import Checkpoint, Model, Tag
from advisor.catalog.store import Catalog
from advisor.checkpoints.files import cached_snapshot, disk_bytes, is_file, read_config
from advisor.errors import InputError, nearest


class UnknownModel(InputError):
    def __init__(self, problem: str) -> None:
        super().__init__(problem)
        self.problem = problem  # without the advice

    def __str__(self) -> str:
        return f"{self.problem}; for a fine-tune, give its folder or config.json; see `advisor list models`"


def identify(db: Catalog, name: str, folder: str | Path = ".") -> Checkpoint:
    """A config.json decides where there is one, else the name does. Relative paths start at `folder`."""
    path = Path(os.path.abspath(Path(folder, os.path.expanduser(name))))  # noqa: PTH100, PTH111 (links stay)
    config = path / "config.json" if not is_file(path) else path
    if name and is_file(config):
        return _from_files(db, config, str(config.parent), _from_name(db, str(config.parent)))
    name = re.sub(r"^https://(?:huggingface|hf)\.co/([^/]+/[^/]+).*", r"\1", name.strip())
    named = _from_name(db, name)
    hub_id = named.id if named else name
    if snapshot := cached_snapshot(hub_id):
        with contextlib.suppress(*[InputError] if named else []):  # a known name outlives a damaged cache
            return _from_files(db, snapshot / "config.json", hub_id, named)
    if named is None:
        raise _unknown(db, name, bool(name) and os.path.isdir(path))  # noqa: PTH112 (never raises)
    return named


def _from_files(db: Catalog, config: Path, served: str, named: Checkpoint | None) -> Checkpoint:
    from advisor.checkpoints.config import from_config

    checkpoint = from_config(db, read_config(config), config, named)
    return replace(checkpoint, id=served, folder=config.parent, disk_bytes=disk_bytes(config.parent))


def _from_name(db: Catalog, name: str) -> Checkpoint | None:
    models = db.all(Model)
    plain = "-".join(name.lower().split())
    served = next((model.hf_id for model in models if model.name.lower() == plain), None)
    published = (known for model in models for known in model.checkpoints)
    served = served or next((p for p in published if plain in (p.lower(), _stem(p))), name)
    stem = _stem(served)
    for model in models:
        head, title, tail = stem.partition(model.title.lower())
        if title and not head and tail[:1] in ("", "-"):
            words = re.sub(r"-(\d{4})-(\d\d)-(\d\d)\b", r"-\1\2\3", tail).split("-")[1:]
            if all(word in db.index(Tag) or re.fullmatch(r"\d{4}|\d{6}|\d{8}", word) for word in words):
                return _tagged(db, model, served, words)
    if model_ := next((model for model in models if served == model.hf_id), None):
        return _tagged(db, model_, served, [])  # a site's model, whose id need not hold its title
    return None


def _stem(name: str) -> str:
    """The part of an id or a path that names the checkpoint, also in the layouts of download caches."""
    path = re.sub(r"/snapshots/[^/]+$", "", name.lower().removesuffix("/config.json").rstrip("/"))
    return path.rpartition("/")[2].rpartition("--")[2].replace("___", ".").replace("_", "-")


def _tagged(db: Catalog, model: Model, served: str, words: list[str]) -> Checkpoint:
    tags = [db.index(Tag)[word] for word in words if word in db.index(Tag)]
    # In a name such as NVFP4-FP8 the narrower format is that of the experts.
    meant = (model.tag_formats.get(tag.name, tag.quantization) for tag in tags)
    formats = sorted(filter(None, meant), key=lambda name: "4" not in name)
    experts = formats[0] if formats else model.quantization
    dense = next(
        filter(None, (model.tag_dense_formats.get(t.name, t.dense_quantization) for t in tags)), None
    )
    dspark = next((model.dspark_tags[word] for word in words if word in model.dspark_tags), None)
    return Checkpoint(
        model=model,
        id=served,
        quantization=experts,
        dense_quantization=dense or (model.dense_quantization if "4" in experts else experts),
        geometry=model.geometry,
        max_context=model.max_context,
        draft_method="dspark" if dspark else model.draft_method,
        draft_tokens=dspark or model.draft_tokens,
    )


def _unknown(db: Catalog, name: str, is_folder: bool) -> InputError:
    stem = _stem("-".join(name.split())) + "-"
    for family in db.all(Family):
        if stem == f"{family.name}-" and not family.covered:
            return model_not_covered(db, next(iter(family.titles), family.name), family.name)
        for title in family.titles:
            if stem.startswith(_stem(title) + "-"):
                return model_not_covered(db, title, family.name)
    if is_folder:
        return UnknownModel(f"unknown model {name!r}, a folder with no config.json")
    close = nearest(_stem(name), db.index(Model), cutoff=0.6)
    return UnknownModel(f"unknown model {name!r}" + (f"; nearest: {', '.join(close)}" if close else ""))
