"""YAML that PyYAML, Compose and Kubernetes all read alike."""

import math
import re
from collections.abc import Mapping

import yaml

from advisor.errors import InputError

# Anything else is quoted: Go's readers take `y` for a boolean and `1e3` for a number, and PyYAML does not.
_PLAIN = r"(--|/)?[A-Za-z][A-Za-z0-9_./:@=-]+"


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)


def _represent_text(dumper: _Dumper, text: str) -> yaml.ScalarNode:
    try:
        text.encode()
    except UnicodeError as error:
        raise InputError(f"YAML cannot hold {text!r}, which is not valid UTF-8") from error
    style = None if re.fullmatch(_PLAIN, text) else "'" if text.isprintable() else '"'
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, style)


_Dumper.add_representer(str, _represent_text)
_Dumper.add_representer(tuple, _Dumper.represent_list)


def dump(*documents: object) -> str:
    return yaml.dump_all(documents, Dumper=_Dumper, sort_keys=False, width=math.inf)


def literal(text: str) -> str:
    """Compose expands `$NAME` and Kubernetes `$(NAME)`; both read `$$` as a dollar sign."""
    return text.replace("$", "$$")


def present(fields: Mapping[str, object]) -> dict[str, object]:
    """The fields that have a value."""
    return {name: value for name, value in fields.items() if value}
