"""Helm's and other Go templates, which another tool has yet to fill in. They are refused, with what to do."""

import re

from advisor.errors import InputError
from advisor.launch.formats.content import Content
from advisor.launch.text.context import ReadContext

NAME = "a template"
WRITABLE = False


def matches(content: Content) -> bool:
    return bool(re.search(r"\{\{-? *(?:\.Values|\.Release|include |if |range )", content.code))


def read(search: ReadContext, content: Content) -> None:
    raise InputError(
        f"{content.name} is {NAME}, which advisor cannot fill in. Check what `helm template` prints."
    )
