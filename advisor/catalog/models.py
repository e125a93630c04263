"""The sparse-attention models, and one checkpoint of such a model."""

from pathlib import Path
from typing import Literal

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt

from advisor.catalog.evidence import Sources
from advisor.catalog.store import Entry, Record
from advisor.support.records import record

Quantization = Literal["bf16", "fp8", "mxfp8", "int8", "nvfp4", "mxfp4", "int4"]
DraftMethod = Literal["dspark", "mtp"]


class Geometry(Record):
    layers: PositiveInt
    hidden_size: PositiveInt
    vocab_size: PositiveInt
    heads: PositiveInt
    kv_heads: PositiveInt  # as the cache holds them: 1 for MLA
    head_dim: PositiveInt  # the attention kernel's d, rotary part included
    rope_dim: NonNegativeInt
    index_heads: PositiveInt
    index_dim: PositiveInt
    topk: PositiveInt  # cache rows that a query attends to
    topk_block: PositiveInt = 1  # they are selected in blocks of this many
    topk_frequency: PositiveInt | None = None  # layers to a selection; None if that is not a setting
    sliding_window: NonNegativeInt = 0
    # Cache rows that one token adds over all layers. A layer that pools four tokens adds 0.25.
    kv_rows: PositiveFloat
    index_rows: PositiveFloat
    linear_layers: NonNegativeInt = 0  # these keep a recurrent state in place of a cache
    dense_layers: NonNegativeInt = 0  # these have no routed experts
    experts: NonNegativeInt = 0  # routed experts in each of the other layers
    expert_size: NonNegativeInt = 0
    engram_values: NonNegativeInt = 0


class Model(Entry):
    section = "models"
    name: str
    title: str  # the name on Hugging Face, without organisation and tags
    family: str
    model_types: tuple[str, ...]  # `model_type` in config.json
    architectures: tuple[str, ...]
    checkpoints: tuple[str, ...] = Field(min_length=1)  # published ids; the short name means the first
    quantization: Quantization  # of the routed experts, when a checkpoint's name has no tag for it
    dense_quantization: Quantization = "bf16"  # of the other matrices, beside 4-bit experts
    tag_formats: dict[str, Quantization] = Field({})  # tags that mean another format for this model
    tag_dense_formats: dict[str, Quantization] = Field({})  # and those that tell of its other layers too
    max_context: PositiveInt
    draft_method: DraftMethod | None = None  # the draft head that ships with the weights
    draft_tokens: NonNegativeInt = 0
    dspark_tags: dict[str, PositiveInt] = Field({})  # tags of checkpoints with DSpark instead: draft tokens
    geometry: Geometry
    evidence: Sources

    @property
    def hf_id(self) -> str:
        return self.checkpoints[0]


class Tag(Entry):
    """A word that may follow a model's title in a checkpoint's name and still mean that model."""

    section = "checkpoint_tags"
    name: str
    quantization: Quantization | None = None
    dense_quantization: Quantization | None = None


@record
class Checkpoint:
    model: Model
    id: str  # what a command should serve
    quantization: Quantization | None  # of the routed experts, the bulk of the weights; None if unknown
    dense_quantization: Quantization | None
    geometry: Geometry
    max_context: int
    draft_method: DraftMethod | None
    draft_tokens: int  # the default draft length
    folder: Path | None = None  # where its config.json was read
    disk_bytes: int | None = None  # of its tensors, if they or their index are in that folder
    weight_block: int | None = None  # the side of the FP8 blocks in its config.json; 0 if it has none
