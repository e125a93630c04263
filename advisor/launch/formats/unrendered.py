"""Files that hold commands which another tool has yet to fill in. They are refused, with what to do."""

import re

from advisor.errors import InputError
from advisor.launch.formats.content import Content
from advisor.launch.text.context import ReadContext

NAME = "a template"
WRITABLE = False


def matches(content: Content) -> bool:
    return _refusal(content) is not None


def read(search: ReadContext, content: Content) -> None:
    raise InputError(f"{content.name} is {_refusal(content)}")


def _refusal(content: Content) -> str | None:
    if content.may_be_yaml and re.search(r"\{\{-? *(?:\.Values|\.Release|include |if |range )", content.code):
        return "a template, which advisor cannot fill in. Check what `helm template` prints."
    if content.named_yaml or content.named_script:
        return None
    if re.search(r"(?:^|/)(?:GNU)?[Mm]akefile$|\.mk$", content.name):
        return "a Makefile, which advisor does not read. Give its command after --, or use --pid."
    return None
