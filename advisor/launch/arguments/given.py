"""What a launch gives the engine, once the engine has parsed it."""

from collections.abc import Mapping
from dataclasses import field
from typing import Any

from advisor.findings import Finding, Span
from advisor.launch.model import Placed
from advisor.support.records import record


@record
class ArgumentValue(Placed):
    value: Any  # typed as the engine takes it; the text as written where not `known`
    known: bool = True
    span: Span | None = None


@record
class ParsedArguments:
    model: str | None
    # By canonical name. A JSON flag is here whole and by each path; if not `known`, it may set any key.
    given: Mapping[str, ArgumentValue]
    unknown: Mapping[str, ArgumentValue] = field(
        default_factory=dict
    )  # names that this release does not take
    complete: bool = True  # False if an unresolved word or an unread file may hide flags
    meant: frozenset[str] = frozenset()  # the names that those which stop the launch probably stand for
    findings: tuple[Finding, ...] = ()
    wrapper: Mapping[str, ArgumentValue] = field(
        default_factory=dict
    )  # flags left to a launcher such as Dynamo's
