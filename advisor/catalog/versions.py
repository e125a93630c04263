"""Where a version string stands among an engine's known releases."""

import re
from typing import Literal, NamedTuple

from packaging.version import Version

from advisor.catalog.engines import Engine

FIRST_DATE = 20_000_000  # a dev number from here on is a date, not a count of commits


class Placement(NamedTuple):
    # `unnumbered` is what a build without tags calls itself, such as 0.0.0.dev1+g1a2b3c.
    kind: Literal["release", "between", "newer", "older", "unnumbered", "malformed"]
    like: tuple[str, ...]  # the nearest known releases, oldest first


def parse_version(text: str | None) -> Version | None:
    try:
        return Version(text or "")
    except ValueError:  # also for a number with more digits than Python converts
        return None


def same_version(asked: str, installed: str | None) -> bool:
    """Whether `asked` names the installed build. It may leave out a local part such as `+rocm72`."""
    left, right = parse_version(asked), parse_version(installed)
    if left is None or right is None:
        return asked == installed
    return left in (right, Version(right.public))


def place(engine: Engine, known: tuple[str, ...], text: str | None) -> Placement:
    parsed = parse_version(text)
    if parsed is None:
        if (day := re.fullmatch(r"nightly-(\d{4}-\d\d-\d\d)", text or "")) and engine.released.keys() >= {
            *known
        }:
            return _after([name for name in known if str(engine.released[name]) <= day[1]], known)
        floating = (text or "").lower().startswith(("nightly", "dev", "main", "latest"))
        return Placement("unnumbered" if floating else "malformed", known[-1:])
    version = Version(parsed.public)
    if not any(version.release) or (version.release == (0, 1) and version.is_devrelease):
        return Placement("unnumbered", known[-1:])
    if engine.dated_nightlies and (version.dev or 0) >= FIRST_DATE:
        version = Version(f"{version.base_version}.post0")
    earlier = [name for name in known if Version(name) <= version]
    if earlier and Version(earlier[-1]) == version:
        return Placement("release", (earlier[-1],))
    return _after(earlier, known)


def _after(earlier: list[str], known: tuple[str, ...]) -> Placement:
    if not earlier:
        return Placement("older", known[:1])
    like = known[len(earlier) - 1 : len(earlier) + 1]
    return Placement("between" if len(like) == 2 else "newer", like)
