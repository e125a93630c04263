"""The parts from which a config.json is written for a checkpoint that is not on disk."""

from typing import Any, Literal

from pydantic import Field

from advisor.catalog.evidence import Sources
from advisor.catalog.store import Entry

Trait = Literal["family", "model", "quantization", "dense_quantization", "draft_method"]


class ConfigPart(Entry):
    section = "config_parts"
    later_wins = True
    name: str
    applies_to: dict[Trait, tuple[str, ...]] = Field({})  # empty: every checkpoint
    file: str = "config.json"
    keys: dict[str, Any] = Field({})
    text: dict[str, Any] = Field({})  # the language model's keys: under `text_config` if there is one
    evidence: Sources
