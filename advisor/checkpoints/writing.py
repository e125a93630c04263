"""Writes the config.json of a checkpoint that is not on disk, from its geometry and capability_db."""

import itertools
from collections.abc import Mapping
from typing import Any

from advisor.catalog.config_parts import ConfigPart
from advisor.catalog.models import Checkpoint
from advisor.catalog.store import Catalog
from advisor.errors import InputError

Config = dict[str, Any]


def config_for(db: Catalog, checkpoint: Checkpoint) -> Config:
    return files_for(db, checkpoint)["config.json"]


def files_for(db: Catalog, checkpoint: Checkpoint) -> dict[str, Config]:
    """Each file's content by its path in the checkpoint's folder: config.json, and that of a draft in it."""
    model = checkpoint.model
    traits = {
        "family": model.family,
        "model": model.name,
        "quantization": checkpoint.quantization,
        "dense_quantization": model.dense_quantization,
        "draft_method": checkpoint.draft_method,
    }
    parts = [
        part
        for part in db.all(ConfigPart)
        if all(traits[trait] in values for trait, values in part.applies_to.items())
    ]
    values = dict(checkpoint.geometry) | {
        "architecture": model.architectures[0],
        "model_type": model.model_types[0],
        "max_context": checkpoint.max_context,
        "draft_tokens": checkpoint.draft_tokens,
    }
    files: dict[str, Config] = {}
    for part in parts:
        _merge(files.setdefault(part.file, {}), _filled(part.keys, values))
    for part in parts:
        _merge(files[part.file].get("text_config", files[part.file]), _filled(part.text, values))
    config = files.get("config.json", {})
    described = "quantization_config" in config or checkpoint.quantization == "bf16"
    if not described or not any(part.text and part.applies_to for part in parts):
        raise InputError(
            f"advisor cannot write a config.json for {checkpoint.id}; "
            "give --model the checkpoint's folder or its config.json"
        )
    return files


def _merge(into: Config, more: Config) -> None:
    for key, value in more.items():
        if isinstance(value, dict) and isinstance(into.get(key), dict):
            _merge(into[key], value)
        else:
            into[key] = value


def _filled(template: Any, values: Mapping[str, Any]) -> Any:
    if isinstance(template, str) and template.startswith("$"):
        if template[1:] not in values:
            raise InputError(f"config_parts: {template} is not part of a model's geometry")
        return values[template[1:]]
    if isinstance(template, list):
        return [_filled(item, values) for item in template]
    if not isinstance(template, dict):
        return template
    if "$in_every_layer" in template:
        names = template["$in_every_layer"]
        prefixes = [*map(template["prefix"].format, range(values["layers"])), *template.get("after", ())]
        return [*template.get("first", ()), *(prefix + name for prefix in prefixes for name in names)]
    if "$each_layer" in template:
        layers = itertools.chain(template.get("first", ()), itertools.cycle(template["$each_layer"]))
        return [*itertools.islice(layers, values["layers"]), *template.get("after", ())]
    return {key: _filled(value, values) for key, value in template.items()}
