"""A whole input's verdict, with nothing secret in it."""

import functools
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from typing import Any

from advisor.catalog.notices import notice
from advisor.check.checker import LaunchChecker
from advisor.check.verdict import Verdict
from advisor.findings import Finding, by_seriousness
from advisor.launch.sources import Source
from advisor.support.secrets import MASK, is_secret_name

_TEXTS = ("message", "fix", "name", "setting", "unknowns", "repair")


def check(checker: LaunchChecker, source: Source) -> Verdict:
    mask = functools.cache(source.mask)  # the variants of a recipe repeat most of their findings

    def masked(finding: Finding) -> Finding:
        texts = {name: getattr(finding, name) for name in _TEXTS}
        hidden = {name: value and _masked(mask, value) for name, value in texts.items()}
        return finding if hidden == texts else replace(finding, **hidden)

    launches = checker.inspect_all(source.launches)
    found = [*source.findings, *(finding for launch in launches for finding in launch.findings)]
    fixable = {_key(finding) for finding in found if finding.repair and source.writable}
    unique = {(*_key(each), each.file, each.line, each.message): each for each in found}
    return Verdict(
        launches=tuple(
            replace(each, findings=by_seriousness(map(masked, each.findings))) for each in launches
        ),
        findings=by_seriousness(map(masked, unique.values())),
        fixable=len(fixable),
    )


def check_and_fix(
    checker: LaunchChecker, source: Source, waived: Collection[str] = (), safe_only: bool = False
) -> tuple[Verdict, Source]:
    """The verdict on the corrected input, and that input with its secrets in place.

    Findings whose codes are `waived` are left as they are, and with `safe_only` so is mere tuning.
    """
    from advisor.check.fixing import fix

    before = check(checker, source)
    corrected = fix(checker.sparing(waived), source, safe_only) if source.writable else source
    after = check(checker, corrected)
    if not source.writable and any(each.repair for each in after.findings):
        after = replace(after, findings=(*after.findings, source.not_rewritten()))
    left = (each for each in after.findings if each.fix_kind == "safe" and each.effect != "note")
    if source.writable and (codes := sorted({each.code for each in left} - set(waived))):
        note = notice(checker.db, "fix-not-made", file=source.file, codes=", ".join(codes))
        after = replace(after, findings=(*after.findings, note))
    gone = Counter(map(_key, before.findings)) - Counter(map(_key, after.findings))
    fixed = tuple(each for each in before.findings if gone[_key(each)] and each.effect != "note")
    text = corrected.mask(corrected.text)
    return replace(after, fixed=fixed, corrected=text, masked=text != corrected.text, fixable=0), corrected


def _masked(mask: Callable[[str], str], value: Any) -> Any:
    """The value with the secrets masked in each text that it holds."""
    if isinstance(value, Mapping):
        return {
            mask(name): MASK if each and is_secret_name(name) else _masked(mask, each)
            for name, each in value.items()
        }
    if isinstance(value, list | tuple):
        return type(value)(_masked(mask, each) for each in value)
    return mask(value) if isinstance(value, str) else value


def _key(finding: Finding) -> tuple[str | None, ...]:
    return finding.code, finding.setting, finding.effect
