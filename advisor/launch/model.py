"""A launch as its author wrote it, whatever kind of file it stood in, and edits to it."""

from collections.abc import Mapping
from dataclasses import field, replace
from typing import Literal

from advisor.findings import Finding, Span
from advisor.support.records import record

Role = Literal["serve", "prefill", "decode"]
# Of a launch in a file that offers one for each GPU: whether the file lists this GPU, or only allows it.
Offer = Literal["listed", "allowed"]


class Placed:
    """Something that may stand in a file."""

    span: Span | None

    @property
    def file(self) -> str | None:
        return self.span.file if self.span else None

    @property
    def line(self) -> int | None:
        return self.span.line if self.span else None


def at(span: Span | None, finding: Finding) -> Finding:
    """The finding, pointing at that place."""
    return replace(finding, file=span.file, line=span.line, span=span) if span else finding


@record
class Word(Placed):
    """An argument or a variable's value, after the shell or container runtime has expanded it."""

    text: str  # where not `known`, the parts that could not be resolved stand as written
    known: bool = True
    splits: bool = False  # not known, and may expand to any number of words, like an unquoted $EXTRA
    span: Span | None = None
    optional: bool = False  # a variable that is not known, and may not be set at all

    @property
    def is_callers(self) -> bool:
        """Whether it stands for the arguments that the script itself is given."""
        return self.splits and self.text == "$@"


@record
class Place:
    """Where a launch runs, and how it stands to the earlier ones of its input, which are named by number."""

    input: str = ""
    number: int = 0
    beside: frozenset[int] = frozenset()  # they certainly run at the same time
    instead_of: frozenset[int] = frozenset()  # they may not be started when this one is
    detached: bool = False  # the script goes on while it runs
    host: str | None = ""  # empty where the input itself is run; None if that is not known
    published: tuple[int, ...] | None = None  # the host's ports, if it has a network of its own
    devices: tuple[str, ...] | None = ()  # the host's GPUs that it is given; empty for all, None if not known
    replicas: int = 1  # of this launch
    sharing: int | None = None  # how many servers share the load, once its deployment is known


@record
class GpuRequest(Placed):
    """What a pod's container asks Kubernetes for."""

    resource: str | None  # such as amd.com/gpu; None if it asks for no GPU
    span: Span | None = None
    doubtful: bool = False  # it may get GPUs in another way


@record
class Launch(Placed):
    engine: str
    args: tuple[Word, ...]  # what follows the entry point, such as `vllm serve`
    env: Mapping[str, Word] = field(default_factory=dict)
    entry: str = ""  # the entry point as capability_db names it
    wrapped: bool = False  # the entry point is a wrapper that has flags of its own
    from_config: bool = False  # `args` are the keys of a --config file: `key: false` stands as --no-key
    env_complete: bool = True  # False when something unread, other than the image, may set more
    image: str | None = None  # in a container, paths are not this host's, and the image may set variables
    image_version: str | None = None  # the engine's version, if the image's tag gives it
    patched: bool = False  # files are mounted over the engine's own
    forked: bool = False  # its image, or what the file installs, may have names that no release has
    without_gpus: bool = False  # Docker or Compose is not asked for any
    image_span: Span | None = None
    gpu_request: GpuRequest | None = None
    gpus: int | None = None  # GPUs granted to the container
    host_memory_mib: int | None = None  # the container's limit
    folder: str = "."  # where relative paths, such as that of --config, start
    # Files that the input writes or mounts itself, as with a heredoc or a ConfigMap, by their last name.
    supplied: Mapping[str, Word] = field(default_factory=dict)
    # The paths among `args` that are mounted or downloaded, each with where it comes from.
    origins: Mapping[str, Word] = field(default_factory=dict)
    span: Span | None = None
    findings: tuple[Finding, ...] = ()  # from the reader: what it could not resolve, CRLF line ends
    # What the file says around the command.
    role: Role | None = None
    variant: str | None = None  # which of the file's overrides, sweep points or modes this is
    nodes: int | None = None  # that one server spans
    gpu: Word | None = None  # the product
    gpus_source: Word | None = None  # where `gpus` is written
    release_source: Word | None = None  # where `image_version` is written
    model_names: tuple[Word, ...] = ()  # for a model that the command gives only as a path; the best first
    model_guess: Word | None = None  # the model, by its short name, that a script's name or text speaks of
    follower: bool = False  # another node of the launch before it, with a command of its own
    offer: Offer | None = None
    place: Place = field(default_factory=Place)


@record
class ReplaceArgs:
    """`args[start:stop]` becomes `words`. With start == stop == len(args), this appends."""

    start: int
    stop: int
    words: tuple[str, ...]


@record
class SetVariable:
    name: str
    value: str | None  # None removes it


Edit = ReplaceArgs | SetVariable
