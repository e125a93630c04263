"""A process that an input would start, with the places in which its words and variables are written."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from advisor.launch.model import GpuRequest, Offer, Role
from advisor.launch.text.slots import Slot
from advisor.launch.text.text import Text


class Arg(NamedTuple):
    value: Text
    slots: tuple[Slot, ...] = ()  # an array's element first, then the word that expands the array
    splits: bool = False

    @property
    def text(self) -> str:
        return self.value.text


class Variable(NamedTuple):
    value: Text | None  # None: known to be unset
    exported: bool | None = True  # None: in some branches only
    optional: bool = False  # may be unset
    items: tuple[Arg, ...] | None = None  # of an array
    written: Slot | None = None  # the NAME=VALUE that gave it this value
    definitions: tuple[Slot, ...] = ()  # all that has to go for it to be unset

    @property
    def certain(self) -> bool:
        return self.value is not None and self.value.known and self.exported is True and not self.optional


Environment = Mapping[str, Variable]
NO_VARIABLES: Environment = {}


class Mount(NamedTuple):
    """What lies at `target` comes from `source`: a path on the host, or a checkpoint that is downloaded."""

    source: Text
    target: Text


def origin(mounts: Iterable[Mount], path: Text) -> Text | None:
    """Where a path comes from, by the innermost of the mounts that hold it."""
    holding = (
        (len(target), each.source)
        for each in mounts
        if (target := each.target.text.rstrip("/")) and f"{path.text}/".startswith(f"{target}/")
    )
    length, source = max(holding, key=lambda pair: pair[0], default=(0, None))
    return source + path[length:] if source else None


class Container(NamedTuple):
    image: Text
    gpus: int | None = None
    memory_mib: int | None = None
    withheld: Environment = NO_VARIABLES  # the host's variables, which stay outside
    mounts: tuple[Mount, ...] = ()
    without_gpus: bool = False  # Docker or Compose is given nothing by which it could pass one in


class Process(NamedTuple):
    args: tuple[Arg, ...]
    env: Environment
    folder: str
    env_complete: bool = True
    homes: tuple[Slot, ...] = ()  # where a new variable may go, best first
    unsets: tuple[Slot, ...] = ()  # where a variable that is defined elsewhere can be unset
    stdin: Text | None = None
    container: Container | None = None
    unexported: Environment = NO_VARIABLES


class Setup(NamedTuple):
    """What a file says around a command. `Launch` explains the fields."""

    role: Role | None = None
    variant: str | None = None
    nodes: int | None = None
    gpu: Text | None = None
    gpus: Text | None = None  # that the server has on each node
    release: Text | None = None
    model_names: tuple[Text, ...] = ()
    follower: bool = False
    offer: Offer | None = None
    gpu_request: GpuRequest | None = None


# A recipe that names no image is still run in one, which may set variables.
UNNAMED_IMAGE = Text.unknown("the image")


def inherited(environ: Mapping[str, str]) -> dict[str, Variable]:
    return {name: Variable(Text.of(value)) for name, value in environ.items()}


def split_assignment(word: Text) -> tuple[str, Text | None]:
    """NAME=VALUE as its two parts; the value is None without an equals sign."""
    name, equals, _ = word.text.partition("=")
    return name, word[len(name) + 1 :] if equals else None
