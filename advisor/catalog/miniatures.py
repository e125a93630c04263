"""What `rehearse` needs on a GPU: how a model is made small, and how each engine's server is run and read."""

from re import Pattern
from typing import Any

from pydantic import Field, PositiveInt

from advisor.catalog.conditions import Condition, Value
from advisor.catalog.evidence import Sources
from advisor.catalog.store import Entry, Record


class ConfigCut(Record):
    """How to cut down one file of a checkpoint.

    Keys are those of `text_config` where there is one. A dot leads into an object, and a key that the
    config lacks is passed over.
    """

    layer_count: str = "num_hidden_layers"
    per_layer: tuple[str, ...] = ()  # one item for each layer, and then perhaps for the draft's layers
    layer_numbers: tuple[str, ...] = ()  # lists of layers, from which those that were cut are removed
    last_layers: tuple[str, ...] = ()  # lists of layers that count from the end of the model
    pattern: dict[str, Any] = Field({})  # values that lay out `layers` layers, where cutting a list would not
    heads: tuple[str, ...] = ()  # divided over the attention's ranks
    repeated_heads: tuple[str, ...] = ()  # the same, but every rank has at least one
    dense_widths: tuple[str, ...] = ()
    expert_widths: tuple[str, ...] = ()
    expert_counts: tuple[str, ...] = ()
    tables: dict[str, Any] = Field({})  # smaller sizes for look-up tables
    vocabulary_sizes: tuple[str, ...] = ()  # keys that must equal the size of the made-up vocabulary


class LeastHeads(Record):
    """An engine that pads a rank's heads to this count, but would not pad those of one GPU alone."""

    when: Condition
    count: PositiveInt


class MiniatureRule(Entry, ConfigCut):
    """How to cut down a config.json and the files beside it. The first rule that holds counts."""

    section = "miniatures"
    key = None
    when: Condition
    layers: PositiveInt  # the fewest that hold every kind of layer
    least_heads: LeastHeads | None = None
    geometry: dict[str, int] = Field({})  # figures of those layers that config.json does not state
    other_configs: dict[str, ConfigCut] = Field({})  # by file name, where the checkpoint has that file
    empty_files: tuple[str, ...] = ()  # the engines read the other configs only where these exist
    separate_drafts: tuple[str, ...] = ()  # draft methods with a checkpoint in a folder of the model's
    markers: tuple[str, ...] = ()  # tokens that the engines' parsers and chat encoders look for at start-up
    tokens: dict[str, str] = Field({})  # tokens that must have the id which this key gives
    evidence: Sources


class ServerChange(Entry):
    """A way in which the rehearsed launch differs from the real one. Every entry that holds counts."""

    section = "server_changes"
    key = None
    later_wins = True
    when: Condition = Field({})
    unless_given: tuple[str, ...] = ()  # globs, as in `drop`: a launch with one of these is left as it is
    drop: tuple[str, ...] = ()  # globs over flags, JSON keys and variables
    force: dict[str, Value] = Field({})  # these replace what the launch gives
    default: dict[str, Value] = Field({})  # these yield to the launch and to the environment
    why: str = ""  # empty for what has no bearing on whether the launch starts
    evidence: Sources


class Server(Entry):
    """How an engine's server is started, and what its log tells of its progress and its memory."""

    section = "rehearsal_servers"
    key = "engine"
    engine: str
    command: tuple[str, ...]  # what follows the interpreter; the model's folder comes next
    stages: dict[str, Pattern[str]]  # in order, each with the lines that show that the engine is in it
    ready: Pattern[str]
    readings: dict[str, Pattern[str]]  # the first group is the number, and the last such line counts
    totals: dict[str, Pattern[str]] = Field({})  # the same, but the lines add up
    out_of_memory: Pattern[str]
    installation: Pattern[str]  # errors that the engine raises, but that no change of the launch would mend
    crash: Pattern[str]  # errors of a kernel or of the GPU, which the engine only passes on
    evidence: Sources
