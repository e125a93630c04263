"""The options that name a target. The command line and the API both take them from `Request`."""

import dataclasses
import os
import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

from advisor.errors import InputError
from advisor.support.records import record


@record
class Option:
    metavar: str
    help: str
    flag: str = ""  # where it is not the field's name with dashes
    within: tuple[int, int] = (1, 4096)  # the bounds of a whole number
    read: Callable[[Any], Any] | None = None  # for a notation of its own; raises ValueError or TypeError
    plans: bool = False  # it shapes a plan, so it means nothing for a launch that is already written
    takes: str = ""  # what `read` accepts, for the error message


def option(metavar: str, help: str, default: Any = None, **more: Any) -> Any:
    metadata = {"option": Option(metavar, help, **more)}
    if callable(default):
        return dataclasses.field(default_factory=default, metadata=metadata)
    return dataclasses.field(default=default, metadata=metadata)


def switch(help: str) -> Any:
    return option("", help, False)


def site_folders(given: Iterable[str | os.PathLike[str]] | None) -> tuple[Path, ...]:
    if given and isinstance(given, str):
        raise TypeError
    return tuple(map(Path, given or filter(None, os.environ.get("ADVISOR_SITE", "").split(os.pathsep))))


def _tokens(given: object) -> int:
    text = re.sub("[,_]", "", str(given).strip().lower())
    match = re.fullmatch(r"([0-9]{1,12}(?:\.[0-9]+)?) ?([km]?)", text)
    if not match or (count := int(float(match[1]) * {"": 1, "k": 1 << 10, "m": 1 << 20}[match[2]])) < 1:
        raise ValueError
    return count


def _loads(given: int | str | Iterable[int]) -> tuple[int, ...]:
    text = str(given) if isinstance(given, int | str) else ",".join(map(str, given))
    parts = text.replace(",", " ").split()
    if not parts or not all(re.fullmatch("[1-9][0-9]{0,6}", part) for part in parts):
        raise ValueError
    return tuple(sorted(set(map(int, parts))))


def _words(given: Iterable[str]) -> tuple[str, ...]:
    if isinstance(given, str):
        raise TypeError
    return tuple(map(str, given))


def _pins(given: Mapping[str, object]) -> dict[str, object]:
    return {str(name): value for name, value in dict(given).items()}


@record
class Request:
    """Whatever is left as None is probed, read from the launch, or chosen."""

    model: str | None = option(
        "NAME", "The model: a short name, a Hugging Face id, a folder or a config.json."
    )
    gpu: str | None = option("NAME", "The GPU's product or architecture. By default this node is probed.")
    gpus: int | None = option("N", "The number of GPUs. With --gpu, the default is a full node.")
    node: Path | None = option("FILE", "Read the GPUs from a saved probe or a vendor tool's output.")
    sysroot: Path | None = option("DIR", "Probe a copy of /sys and /dev under this folder.")
    engine: str | None = option("NAME", "The engine, vllm or sglang. The default is the installed one.")
    engine_version: str | None = option(
        "VERSION", "A release or a nightly. The default is the installed one, or else the newest known."
    )
    engine_path: Path | None = option("DIR", "The folder that holds the engine's package.")
    python: Path | None = option("EXE", "The Python interpreter that has the engine installed.")
    tp: int | None = option("N", "The tensor-parallel size. The default is the smallest that fits.")
    context: int | None = option(
        "TOKENS",
        "The longest context to serve, such as 131072 or 128k.",
        read=_tokens,
        takes="a number of tokens, such as 131072, 128k or 1m",
    )
    concurrency: int | None = option(
        "N[,N...]",
        "How many requests decode at once. Give recommend a list to compare several loads.",
        read=_loads,
        takes="whole numbers from 1, such as 8 or 1,8,64",
    )
    sweep: tuple[int, ...] = ()  # several concurrencies to compare, in place of one
    draft_tokens: int | None = option(
        "N", "Speculative tokens in each step. 0 turns speculation off.", within=(0, 64)
    )
    expert_parallel: bool = switch("Spread the experts over the GPUs (expert parallelism).")
    data_parallel: int = option("N", "The data-parallel size.", 1)
    goal: Literal["latency", "throughput"] | None = option(
        "GOAL", "Plan all the GPUs, for latency or for throughput. The default is one server.", plans=True
    )
    nodes: int | None = option(
        "N",
        "Plan so many nodes of this kind. The default goal is then throughput.",
        within=(1, 64),
        plans=True,
    )
    replicas: int | None = option("N", "The number of servers.", within=(1, 512), plans=True)
    dp_attention: int = option("N", "The number of data-parallel attention groups.", 1, plans=True)
    pipeline_parallel: int = option("N", "The pipeline-parallel size.", 1, plans=True)
    context_parallel: int = option("N", "The decode context-parallel size.", 1, plans=True)
    prefill_context_parallel: int = option("N", "The prefill context-parallel size.", 1, plans=True)
    prefill: int | None = option(
        "N", "The number of prefill servers. Give --decode too.", within=(1, 64), plans=True
    )
    decode: int | None = option(
        "N", "The number of decode servers. Give --prefill too.", within=(1, 64), plans=True
    )
    from_file: Path | None = option(
        "FILE", "Start from the launch in this file, and keep your settings in it.", flag="--from", plans=True
    )
    flags: tuple[str, ...] = option(
        "[-- FLAG...]",
        "Your own flags for the engine, after any NAME=VALUE variables. They are judged too.",
        (),
        flag="--",
        read=_words,
        takes="a list of words",
        plans=True,
    )
    kv_connector: bool = switch("The server uses a KV connector or disaggregated serving.")
    allow_lossy: bool = switch("Allow settings that are known to change the model's answers.")
    pins: Mapping[str, str | int | bool] = option(
        "NAME=VALUE",
        "Force one decision, such as block_size=64. You can repeat this option.",
        dict,
        flag="--set",
        read=_pins,
        takes="decisions with their values",
    )
    sites: tuple[Path, ...] = option(
        "DIR",
        "A folder of your own rules and data. The default is $ADVISOR_SITE.",
        (),
        flag="--site",
        read=site_folders,
        takes="a list of folders",
    )


# Each option by its field's name, with the type of its values.
OPTIONS: dict[str, tuple[Option, Any]] = {
    field.name: (field.metadata["option"], next(iter(get_args(field.type)), field.type))
    for field in dataclasses.fields(Request)
    if field.metadata
}


def flag(name: str) -> str:
    return OPTIONS[name][0].flag or f"--{name.replace('_', '-')}"


def read_request(options: Mapping[str, Any]) -> Request:
    """A request from options as people write them, such as a context of `128k`."""
    if unexpected := options.keys() - OPTIONS.keys():
        raise TypeError(f"unexpected keyword argument {min(unexpected)!r}")
    values = {name: _validate(name, value) for name, value in options.items() if value is not None}
    if loads := values.pop("concurrency", None):
        values |= {"sweep": loads} if len(loads) > 1 else {"concurrency": loads[0]}
    if ("prefill" in values) != ("decode" in values):
        raise InputError("Give both --prefill and --decode, since each side needs the other.")
    if "prefill" in values and "replicas" in values:
        raise InputError("--prefill and --decode count the servers, so leave --replicas out.")
    return Request(**{"sites": site_folders(None), **values})


def _validate(name: str, value: object) -> Any:
    import pydantic  # `probe` starts its child before the slow imports

    option, kind = OPTIONS[name]
    least, most = option.within
    kinds = {
        int: f"a whole number from {least} to {most}",
        bool: "True or False",
        str: "text",
        Path: "a path",
    }
    takes = option.takes or kinds.get(kind) or " or ".join(get_args(kind))  # the words of a Literal
    if option.read or kind is Path:
        read = option.read or Path  # wrapped below, since pydantic refuses the signature of Path
        kind = Annotated[Any, pydantic.PlainValidator(lambda given: read(given))]
    elif kind is int:
        kind = pydantic.conint(strict=True, ge=least, le=most)
    try:
        return pydantic.TypeAdapter(kind).validate_python(value)
    except (ValueError, TypeError) as error:
        raise InputError(f"{flag(name)} takes {takes}, not {value!r}") from error
