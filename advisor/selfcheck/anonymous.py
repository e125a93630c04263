"""Taking what identifies a site out of an engine's messages and tracebacks."""

import contextlib
import getpass
import os
import re
import sys
from collections.abc import Iterable
from pathlib import Path

from advisor.support.secrets import is_secret_name, redact

_NAMING = r"HOST|NODE|USER|LOGNAME|ADDR|PROXY|ENDPOINT|POD|NAMESPACE|CLUSTER|ACCOUNT|DOMAIN"
_PIECE = r"""[^\s'"`:,;()<>\[\]/]+"""
# The rest of a path is kept from one of these on, since it names a published file.
_PUBLIC = (
    r"(?:site|dist)-packages/(?P<installed>.+)|python3\.\d+/(?P<standard>(?!.*-packages/).+)"
    r"|(?P<package>(?:vllm|sglang|aiter|flydsl|triton|torch|advisor)/(?:\w+/)*\w+\.(?:py|cuh?|h))"
    r"|bin/(?P<tool>ninja|cmake|nvcc|ptxas|hipcc|rocm\w+|(?:amd)?clang\S*|g?cc|[gc]\+\+|ld(?:\.lld)?|sh)"
)
_STEP = rf"(?:/+(?:{_PIECE}(?: (?![-.~]){_PIECE}){{1,3}}(?=/)|{_PIECE}))"  # a folder's name may have spaces
_PATHS = (
    r"""(?<=")~?/[^"\n]*(?=")|(?<=')~?/[^'\n]*(?=')"""
    rf"|(?:(?<![\w./])|(?<=-[ILo]))(?:~[\w.-]*|\.\.?)?{_STEP}+/?"
    rf"|(?<![\w.-])[\w.-]+{_STEP}{{2,}}"  # relative
)
_ADDRESSES = (
    r"\b[a-z][a-z\d+]{1,20}://[^\s'\"]+",
    r"(?<![\w.+-])[\w.+-]+@[\w.-]+",
    r"(?<![\w.])\d{1,3}(?:\.\d{1,3}){3}(?!\.?\d)",
    r"(?<![\w:])(?=[\da-f:]*\d)(?:(?:[\da-f]{1,4}:){5,7}|(?:[\da-f]{1,4}:)+:(?:[\da-f]{1,4}:)*)[\da-f]{1,4}\b",
    r"(?<![\w.-])(?:[\w-]+\.)+(?:com|net|org|edu|gov|ai|cloud|corp|internal|local|lan|svc|cn|de|fr|jp|uk)\b(?![.(]\w)",
    r"\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b",
)


class Anonymizer:
    """`places` are the paths and the model's id that the user gave."""

    def __init__(self, places: Iterable[object] = ()) -> None:
        host = os.uname().nodename
        names = {host, host.partition(".")[0], Path.home().name}
        with contextlib.suppress(KeyError, OSError):  # a container's user may have no name
            names.add(getpass.getuser())
        names |= {value for name, value in os.environ.items() if re.search(_NAMING, name.upper())}
        self._names = {name for name in names if len(name) > 1 and re.search("[A-Za-z]", name)} - {"root"}
        self._secrets = [value for name, value in os.environ.items() if is_secret_name(name)]
        given = (*places, Path.home(), os.environ.get("PWD"), sys.prefix)
        paths = [Path(str(place)) for place in given if place]
        # Any other path is found by its form, which keeps its published end.
        self._places = {str(each) for path in paths for each in (path, *path.parents) if " " in each.name}
        self._places |= {str(path) for path in paths if path.name and not path.is_absolute()}

    def label(self, text: str) -> str:
        """For a version or a product's name, whose numbers must stay."""
        return _replaced(redact(text, self._secrets), self._names, "<name>")

    def text(self, text: str) -> str:
        text = redact(text, self._secrets)
        for pattern in _ADDRESSES:
            text = re.sub(pattern, "<address>", text, flags=re.IGNORECASE)
        text = re.sub(_PATHS, _public_end, _replaced(text, self._places, "/path"))
        return self.label(text)


def _replaced(text: str, words: Iterable[str], mark: str) -> str:
    for word in sorted(words, key=len, reverse=True):
        text = re.sub(rf"(?<![A-Za-z\d<]){re.escape(word)}(?![A-Za-z\d>])", mark, text, flags=re.IGNORECASE)
    return text


def _public_end(path: re.Match[str]) -> str:
    # The last such folder counts, since a private one may be called vllm too.
    ends = (re.fullmatch(_PUBLIC, path[0][slash.end() :]) for slash in re.finditer("/", path[0]))
    found = [end for end in ends if end]
    end = next((each for each in found if each["installed"]), found[-1] if found else None)
    return f"<path>/{end[str(end.lastgroup)]}" if end else "<path>"
