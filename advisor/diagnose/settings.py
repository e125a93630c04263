"""Which of a launch's settings an engine's message is about."""

import re
from collections.abc import Collection, Sequence

from advisor.catalog.refusals import RefusalScope
from advisor.catalog.store import Catalog

MOST_NAMES, MOST_UNSPOKEN = 5, 3
_PRINTED_RECORD = re.compile(r"\b[A-Z]\w+\((?:\w+=[^()=]*){3,}\)")
_BACKEND_REASONS = re.compile(r"\b[A-Z][A-Z\d_]+: \[(.*?)\](?=, [A-Z][A-Z\d_]+: \[|\})")


def gist(db: Catalog, engine: str, message: str) -> str:
    """A printed record names every setting, and a list of backends names what any of them lacks.

    Without the former, and with only the backend that came closest, the message speaks of its cause.
    """
    scope = db.index(RefusalScope).get(engine)
    never = scope.never_fit if scope else ()
    if backends := _BACKEND_REASONS.findall(message):
        close = [reasons for reasons in backends if not any(phrase in reasons for phrase in never)]
        fewest = min((reasons.count(",") for reasons in close), default=0)
        return "; ".join(reasons for reasons in close if reasons.count(",") == fewest)
    return _PRINTED_RECORD.sub("", message)


def _is_given(given: Collection[str], name: str) -> bool:
    return any(f"{each}.".startswith(f"{name}.") for each in given)


def may_have(given: Collection[str], name: str) -> bool:
    """`given` is empty for a log that does not show its launch. No log shows the variables."""
    return not given or not name.startswith("-") or _is_given(given, name)


def involved(
    spelled: Sequence[str], meant: Sequence[str], read: Sequence[str], given: Collection[str]
) -> tuple[str, ...]:
    """What the message speaks of and, unless that is several settings, what the code around it reads.

    A flag that the launch left out stays only if the message spells it.
    """
    names = list(dict.fromkeys([*spelled, *(name for name in meant if may_have(given, name))]))
    if len(names) < 2:
        launched = [name for name in read if _is_given(given, name)]
        unspoken = launched or ([] if names and given else [name for name in read if may_have(given, name)])
        names = list(dict.fromkeys([*names, *unspoken]))[:MOST_UNSPOKEN]
    # The code that reads `tp_size` may have been handed the launch's --moe-dense-tp-size.
    names += [each for each in given for name in names if each.endswith(name[1:]) and each not in names]
    names = [name for name in names if not any(other.startswith(f"{name}.") for other in names)]
    return tuple(sorted(names, key=lambda name: not _is_given(given, name))[:MOST_NAMES])


def either(names: Sequence[str]) -> str:
    *others, last = names or ("",)
    return f"{', '.join(others)} or {last}" if others else last
