"""Reading `advisor probe --json`. Every schema that was ever released must keep opening here.

Later releases open schema 1, and pass over fields that they do not know. A script's own snapshot needs only
`schema` and, for each of `gpus`, its `arch`, `product`, `compute_units` and `memory_mib`.
"""

import functools
from collections.abc import Callable
from typing import Any, TypeVar

import pydantic

from advisor.catalog.store import describe
from advisor.errors import InputError
from advisor.probe.node import Node

SCHEMA = 1

T = TypeVar("T")

_adapter: Callable[[Any], Any] = functools.cache(pydantic.TypeAdapter)


def is_snapshot(document: Any) -> bool:
    return isinstance(document, dict) and "schema" in document and "gpus" in document


def load_snapshot(document: dict[str, Any], name: object) -> Node:
    """A script's own snapshot may give only `arch`, `product`, `compute_units` and `memory_mib`."""
    if isinstance(gpus := document["gpus"], list) and all(isinstance(gpu, dict) for gpu in gpus):
        gpus = [
            {"index": index, "vendor": "amd" if str(gpu.get("arch")).startswith("gfx") else "nvidia"} | gpu
            for index, gpu in enumerate(gpus)
        ]
        document = {"physical_gpus": len(gpus), "source": "snapshot"} | document | {"gpus": gpus}
    return load_stored(Node, document, name)


def load_stored(kind: type[T], document: dict[str, Any], name: object) -> T:
    """Fields that a later release added under the same schema number are passed over."""
    schema = document.get("schema")
    if type(schema) is not int or schema < 1:
        raise InputError(f"{name} has no valid schema number")
    if schema > SCHEMA:
        raise InputError(
            f"{name} has schema {schema}, but this advisor reads up to {SCHEMA}; upgrade advisor"
        )
    try:
        loaded: T = _adapter(kind).validate_python(document)
    except pydantic.ValidationError as error:
        raise InputError(f"{name} is damaged: {describe(error)}") from error
    return loaded
