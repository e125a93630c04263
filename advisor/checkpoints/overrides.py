"""A checkpoint as it is once a launch has changed keys of its config.json, as with --hf-overrides."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from advisor.catalog.models import Checkpoint
from advisor.catalog.store import Catalog
from advisor.checkpoints.config import from_config
from advisor.checkpoints.files import read_config
from advisor.checkpoints.writing import config_for
from advisor.errors import AdvisorError


def read_overrides(given: object) -> dict[str, Any]:
    """SGLang takes its overrides as text. What is not a JSON object overrides nothing."""
    try:
        given = json.loads(given) if isinstance(given, str) else given
    except (ValueError, RecursionError):
        return {}
    return given if isinstance(given, dict) else {}


def overridden(db: Catalog, checkpoint: Checkpoint, overrides: dict[str, Any]) -> Checkpoint:
    """With the geometry that the overrides give it. It stays as it is if they describe no known model."""
    path = Path(checkpoint.folder or "", "config.json")
    nested = read_overrides(overrides.get("text_config"))
    try:
        config = read_config(path) if checkpoint.folder else config_for(db, checkpoint)
        text = {**config.get("text_config", config), **overrides, **nested}
        changed = {**config, "text_config": text} if "text_config" in config else text
        before, after = (from_config(db, each, path, checkpoint).geometry for each in (config, changed))
    except AdvisorError:
        return checkpoint
    if changes := {name: value for name, value in after if value != getattr(before, name)}:
        # The files' size no longer tells what is loaded.
        return replace(checkpoint, geometry=checkpoint.geometry.model_copy(update=changes), disk_bytes=None)
    return checkpoint
