"""Shell scripts, pasted commands and command lines."""

from advisor.launch.formats.content import Content
from advisor.launch.programs import commands
from advisor.launch.shell.control import run_script
from advisor.launch.text import artefacts
from advisor.launch.text.context import ReadContext

NAME = "a script"
WRITABLE = True


def matches(content: Content) -> bool:
    return not content.named_yaml


def read(search: ReadContext, content: Content) -> None:
    search.is_yaml, search.is_script = False, artefacts.is_script(content.document)
    in_file = content.document.name is not None  # a command line has no prompts to take off
    text = artefacts.commands(content.text) if in_file else content.text
    run_script(search, text, search.outside, commands.follow)
    if search.thorough and not (search.found or search.uncovered):
        commands.follow_loose(search)
