"""A server's log. The launch is the last one whose arguments the engine printed."""

import re

from advisor.launch.formats.content import Content
from advisor.launch.programs.commands import follow
from advisor.launch.text.context import ReadContext
from advisor.launch.text.process import UNNAMED_IMAGE, Container, Process, Setup

NAME = "a server's log"
WRITABLE = False
_ARGUMENTS = r"(?m)^(?:.*\] )?(?:non-default args: \{'|server_args=(?:\{'|ServerArgs\()).*"


def matches(content: Content) -> bool:
    return not content.named_script and re.search(_ARGUMENTS, content.code) is not None


def read(search: ReadContext, content: Content) -> None:
    # Every input is offered to this module, and few are logs.
    from advisor.catalog.signatures import Marker, StartupLine
    from advisor.launch.logged import read_logged_launch

    db, text = search.db, content.text
    lines = [each for form in db.all(StartupLine) for each in re.finditer(f"{form.text}.*", text.text)]
    last = max(lines, key=re.Match.start)
    if not (launch := read_logged_launch(db, last[0])):
        return
    patterns = (each.pattern for each in db.all(Marker) if each.confirms == "engine_version")
    versions = [found for pattern in patterns for found in re.finditer(pattern, text.text)]
    release = text[slice(*max(versions, key=re.Match.start).span(1))] if versions else None
    from advisor.launch.text.options import implied  # it needs PyYAML, which is slow to import

    args = tuple(implied(text[slice(*last.span())], *launch.words(db)))
    # A log shows no variables, and it may come from another machine.
    process = Process(args, {}, search.outside.folder, env_complete=False, container=Container(UNNAMED_IMAGE))
    with search.within(Setup(release=release)):
        follow(search, process)
