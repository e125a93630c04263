"""Makefiles, which look like scripts but set variables in their own way. They are refused."""

import re

from advisor.errors import InputError
from advisor.launch.formats.content import Content
from advisor.launch.text.context import ReadContext

NAME = "a Makefile"
WRITABLE = False


def matches(content: Content) -> bool:
    return not content.named_script and bool(re.search(r"(?:^|/)(?:GNU)?[Mm]akefile$|\.mk$", content.name))


def read(search: ReadContext, content: Content) -> None:
    raise InputError(
        f"{content.name} is {NAME}, which advisor does not read. Give its command after --, or use --pid."
    )
