"""Asking a server what it is. Only named readings leave this module, because its pages can hold secrets.

SGLang reveals its release and whole command, and its variables only with `SGLANG_EXPOSE_OWN_ENV_VARS=1`.
vLLM reveals its release, parallel sizes and cache settings, but few flags. With `VLLM_SERVER_DEV_MODE` it
adds its resolved settings, variables and GPU. Do not turn that on to show more, because it also opens routes
that change the server. Behind a gateway with only `/v1`, the checks still run.
"""

import contextlib
import json
import re
import shlex
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from advisor.catalog.dialects import settings_of
from advisor.catalog.engines import engine_named
from advisor.catalog.gpus import gpu_named, is_supported
from advisor.catalog.serving import Reading, ServerInterface
from advisor.catalog.signatures import StartupLine
from advisor.catalog.store import Catalog
from advisor.checkpoints.identify import identify
from advisor.errors import InputError
from advisor.launch.logged import LoggedLaunch, read_logged_launch
from advisor.support.records import record
from advisor.support.secrets import is_secret_name
from advisor.verify.connection import Connection, Refused, RequestError
from advisor.verify.replies import Card, Cards, read, read_metrics
from advisor.verify.results import Server

_NAMES = {
    "engine": "its engine",
    "release": "its release",
    "max_context": "its longest context",
    "chunk_tokens": "its chunk size",
    "block_size": "its block size",
    "pool_tokens": "the size of its cache pool",
    "gpu": "its GPU",
}
_LABEL_VALUES = {"True": True, "False": False, "None": None}


@record
class Identity:
    server: Server
    interface: ServerInterface | None = None
    words: tuple[str, ...] = ()  # the command, for the rules
    all_flags: bool = False
    variables: Mapping[str, str] | None = None


async def find_card(db: Catalog, connection: Connection, name: str | None) -> tuple[Card, str | None]:
    """The served model to ask, and the checkpoint if `name` gives that in place of a served name."""
    try:
        cards = read(Cards, await connection.page("/v1/models"), "/v1/models").data
    except Refused as error:
        if error.status not in (404, 405):
            raise
        if name is None:
            raise RequestError(
                f"{error} Check the URL, or give --model if a gateway hides the list."
            ) from None
        return Card(id=name), None
    if named := [card for card in cards if card.id == name]:
        return named[0], None
    bases = list({card.root or card.id: card for card in reversed(cards) if not card.parent}.values())
    if len(bases) == 1:
        with contextlib.suppress(InputError):
            return bases[0], name and identify(db, name).id
    served = connection.quote(", ".join(card.id for card in cards), 300)
    raise InputError(
        f"give --model with one of the server's models: {served}" if cards else "the server lists no model"
    )


async def read_pages(db: Catalog, connection: Connection, card: Card) -> dict[str, Any]:
    pages: dict[str, Any] = {"card": card.model_dump(exclude_defaults=True)}
    interface = db.index(ServerInterface).get(card.owned_by)
    if interface is None:
        return pages
    for name, path in interface.pages.items():
        with contextlib.suppress(RequestError, ValueError, RecursionError):
            pages[name] = json.loads(await connection.page(path))
            connection.secrets.update(_secrets(pages[name]))
    samples = await read_metrics(connection)
    labels = next((each.labels for each in samples if each.name == interface.labelled), {})
    pages["labels"] = {name: _LABEL_VALUES.get(value, value) for name, value in labels.items()}
    positions = interface.metrics.get("draft_positions")
    ranks = _at(pages, ["info.internal_states"])
    pages["counted"] = {
        "draft_positions": len({each.labels.get("position") for each in samples if each.name == positions})
        or None,
        "ranks": len(ranks) if isinstance(ranks, list) else None,
    }
    return pages


def describe(
    db: Catalog, connection: Connection, card: Card, pages: dict[str, Any], fingerprint: str
) -> Identity:
    """Behind a gateway, a completion's fingerprint may still name the engine."""
    interface = db.index(ServerInterface).get(card.owned_by)
    for each in db.all(ServerInterface):
        if each.fingerprint and (found := each.fingerprint.match(fingerprint[:200])):
            interface = each
            groups = {name: value for name, value in found.groupdict().items() if value}
            # A fingerprint leaves out a size of 1, but one that is only a hash leaves out every size.
            pages = {**pages, "fingerprint": groups | ({"ep": True} if "ep" in groups else {})}

    def reading(name: Reading) -> Any:
        return _at(pages, interface.readings.get(name, ())) if interface else None

    caches, ignores = reading("caches_prefixes"), reading("ignores_prefixes")
    limits = filter(None, [_count(card.max_model_len), _count(reading("max_prompt_tokens"))])
    release = reading("release")
    told: dict[str, Any] = {
        "engine": interface and interface.engine,
        "release": connection.quote(release, 60) if isinstance(release, str) else None,
        "max_context": min(limits, default=None),
        "chunk_tokens": _count(reading("chunk_tokens")),
        "block_size": _count(reading("block_size")),
        "pool_tokens": _count(reading("pool_tokens")),
        "max_requests": _count(reading("max_requests")),
        "data_parallel": _count(reading("data_parallel")),
        "prefix_caching": not ignores if ignores is not None else None if caches is None else bool(caches),
        "gpu": _gpu(db, reading("gpus")),
    }
    checkpoint = connection.quote(str(reading("checkpoint") or card.root or card.id), 300)
    words, whole, variables = [], False, None
    if interface:
        words = _own_command(db, interface, reading("command"), reading("arguments"))
        whole, variables = bool(words), _variables(db, interface.engine, reading("variables"))
        flags = {
            flag: value
            for flag, places in interface.flags.items()
            if (value := _at(pages, places)) not in (None, "", {})
        }
        words = words or LoggedLaunch(interface.engine, checkpoint, flags).words(db)
    hidden = [about for name, about in _NAMES.items() if told[name] is None]
    if not whole:
        some = "its command as it was typed" if reading("settings") else "most of its flags"
        hidden.append(some if interface else "its flags")
    hidden += ["its variables"] * (variables is None) + ["whether a mono kernel really runs"]
    command = connection.mask(shlex.join(words)) or None
    name = connection.quote(card.id, 300)
    server = Server(
        connection.mask(connection.url), name, checkpoint, **told, command=command, not_revealed=tuple(hidden)
    )
    return Identity(server, interface, tuple(map(connection.mask, words)), whole, variables)


def _own_command(db: Catalog, interface: ServerInterface, command: object, arguments: object) -> list[str]:
    """The command as it was typed, or else one made from the resolved arguments."""
    with contextlib.suppress(ValueError):
        words = shlex.split(command) if isinstance(command, str) and len(command) < 100_000 else []
        start = next((n for n, word in enumerate(words) if word.startswith("--")), None)
        engine = engine_named(db, interface.engine)
        if start is not None and engine.model_flag in words and "--config" not in words:
            return [*engine.entry_points[0].command, *words[start:]]
    forms = [each for each in db.all(StartupLine) if each.engine == interface.engine]
    # The page holds what the engine's start-up line does.
    logged = read_logged_launch(db, forms[0].text + repr(arguments)) if forms and arguments else None
    return logged.words(db) if logged and logged.model else []


def _gpu(db: Catalog, shown: object) -> str | None:
    """From lines such as `GPU 0: NVIDIA H200` and `AMD Instinct MI300X (gfx942:sramecc+:xnack-)`."""
    names = {re.sub(r"^GPU \d+:|\(.*", "", line).strip() for line in str(shown)[:10_000].splitlines()}
    gpu = gpu_named(db, names.pop()) if len(names) == 1 else None
    return gpu.name if gpu and is_supported(db, gpu.arch) else None


def _variables(db: Catalog, engine: str, shown: object) -> dict[str, str] | None:
    """Those that the rules know, and that are not at their default."""
    if isinstance(shown, str):
        shown = dict(line.partition("=")[::2] for line in shown.splitlines())
    if not isinstance(shown, dict):
        return None
    return {
        each.name: str(int(value) if isinstance(value, bool) else value)
        for setting in settings_of(db, engine).values()
        for each in setting.spellings
        if isinstance(value := shown.get(each.name), str | int | float) and value != setting.default
    }


def _at(pages: Any, places: Sequence[str]) -> Any:
    for place in places:
        with contextlib.suppress(LookupError, TypeError):
            value = pages
            for key in place.split("."):
                value = value[int(key) if key.isdecimal() else key]
            if value is not None:
                return value
    return None


def _count(value: object) -> int | None:
    return int(str(value)) if re.fullmatch("[1-9][0-9]{0,11}", str(value)) else None


def _secrets(value: object, secret: bool = False) -> Iterator[str]:
    """The values that stand under a secret's name, so that they are masked wherever they recur."""
    if isinstance(value, dict):
        for name, each in value.items():
            yield from _secrets(each, is_secret_name(name))
    elif isinstance(value, list):
        for each in value:
            yield from _secrets(each, secret)
    elif secret and isinstance(value, str):
        yield value
