"""Telling what kind of input a text is, and searching it for launches."""

import re
from typing import NamedTuple

from advisor.catalog.engines import Engine
from advisor.catalog.store import Catalog
from advisor.errors import InputError
from advisor.launch.shell.control import run_script
from advisor.launch.shell.scope import unknown_words
from advisor.launch.text import artefacts
from advisor.launch.text.context import ReadContext, too_deep
from advisor.launch.text.process import Arg, Environment, Process
from advisor.launch.text.text import Document, Text

MAX_LAUNCHES = 256
YAML_SUFFIXES = (".yaml", ".yml", ".json")
_YAML_START = r"""---|\{\s*"|\[\s*\{|(?:- +)?["']?[\w./-]+["']?:(?:\s|$)"""


class Input(NamedTuple):
    """All but the text, which is read again after each edit."""

    db: Catalog
    name: str
    folder: str
    engine: Engine | None
    env_files: tuple[Document, ...]
    environ: Environment | None = None  # of a command or a process; a file has none
    env_complete: bool = True
    encoding: str = "utf-8"


def search(given: Input, text: str) -> ReadContext:
    """The search that found the launches; InputError if there are none."""
    document = Document(given.name if given.environ is None else None, text)
    plain = artefacts.plain(document) if given.environ is None else document.whole()
    _refuse_lookalike(given.name, plain.text)
    named_yaml = given.name.lower().endswith(YAML_SUFFIXES)
    first = re.search(r"(?m)^[ \t]*([^\s#][\s\S]{0,200})", plain.text)
    looks_like_yaml = bool(first and re.match(_YAML_START, first[1])) and not artefacts.is_script(document)
    problem = None
    for is_yaml in [True] * (named_yaml or looks_like_yaml) + [False] * (not named_yaml):
        try:
            return _search(given, document, plain, is_yaml)
        except InputError as error:
            problem = problem or error
    assert problem
    raise problem


def _refuse_lookalike(name: str, text: str) -> None:
    """These hold shell commands, but set variables in ways of their own, which an edit would break."""
    if text.startswith("#!") or name.lower().endswith((*YAML_SUFFIXES, *artefacts.SCRIPT_SUFFIXES)):
        return
    code = re.sub(r"(?m)^[ \t]*#.*", "", text).lstrip()
    for kind, found in {
        "a Dockerfile": re.match(r"(?:ARG .*\s+)*FROM \S", code),
        "a systemd unit": re.match(r"\[(?:Unit|Service)\]", code),
        "a Makefile": re.search(r"(?:^|/)(?:GNU)?[Mm]akefile$|\.mk$", name),
    }.items():
        if found:
            raise InputError(f"{name} is {kind}; give its command after --, or the running server with --pid")


def _search(given: Input, document: Document, plain: Text, is_yaml: bool) -> ReadContext:
    for thorough in (False, True):
        result = ReadContext(given.db, given.name, document, given.engine, thorough)
        result.is_yaml, result.is_script = is_yaml, not is_yaml and artefacts.is_script(document)
        try:
            _read(given, result, plain)
        except RecursionError as error:
            raise too_deep(given.name) from error
        # A loop or a function may start the same launch many times.
        distinct = {
            repr((found.state(), found.place(), [text.text for _, text in found.supplied])): found
            for found in result.found
        }
        result.found = list(distinct.values())
        if len(result.found) > MAX_LAUNCHES:
            raise InputError(f"{given.name} holds more than the limit of {MAX_LAUNCHES} launches")
        if result.found:
            return result
    raise _nothing_found(result)


def _read(given: Input, result: ReadContext, plain: Text) -> None:
    env = dict(given.environ or {})
    for name, variable in env.items():
        result.remember(name, variable.value)
    if given.env_files:
        from advisor.launch.formats.envfiles import dotenv

        for document in given.env_files:
            env.update(dotenv(result, artefacts.plain(document), env))
    itself = Arg(Text.of(given.name.rpartition("/")[2]))
    process = Process((itself, unknown_words("$@")), env, given.folder, given.env_complete)
    if result.is_yaml:
        from advisor.launch.formats import manifests

        manifests.read(result, artefacts.continued(plain), process)
    else:
        run_script(result, artefacts.commands(plain) if given.environ is None else plain, process)


def _nothing_found(result: ReadContext) -> InputError:
    starts = " or ".join(f"`{engine.entry_points[0].name}`" for engine in result.db.all(Engine))
    message = f"found no launch, such as {starts}, in {result.name}"
    if result.stranded and (line := result.stranded[0].where()[1]):
        message += (
            f"; line {line} starts with a flag, so a comment or a missing backslash has cut a command short"
        )
    elif unread := next((finding for finding in result.findings if finding.effect == "note"), None):
        message += f"; line {unread.line}: {unread.message}" if unread.line else f"; {unread.message}"
    return InputError(message)


def mend(result: ReadContext, faulty: bool) -> str:
    """The text as it has to be for a shell or a YAML parser to read it as we did."""
    text = result.document.text
    if result.is_yaml:
        return artefacts.mend_yaml(text, result.tab_width) if faulty else text
    pasted = not result.is_script and result.document.name is not None
    return artefacts.mend(text, result.is_script) if faulty or pasted else text
