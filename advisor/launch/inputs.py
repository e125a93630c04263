"""Searching an input for launches, with the first format that can read it."""

import contextlib
from typing import NamedTuple

from advisor.catalog.engines import Engine
from advisor.catalog.store import Catalog
from advisor.errors import InputError, NotCovered
from advisor.launch.formats import script
from advisor.launch.formats.content import Content
from advisor.launch.formats.order import Format, formats
from advisor.launch.shell.scope import unknown_words
from advisor.launch.syntax import syntax_faults
from advisor.launch.text import artefacts
from advisor.launch.text.context import Found, ReadContext, too_deep
from advisor.launch.text.process import Arg, Environment, Process
from advisor.launch.text.text import Document, Text


class NoLaunch(InputError):
    """The input could be read, and starts no server."""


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
    menu_for: str | None = None  # as in ReadContext


def search(given: Input, text: str) -> ReadContext:
    """The search that found the launches; InputError if there are none."""
    content = Content(given.name, Document(given.name if given.environ is None else None, text))
    chosen = next((format for format in formats(content) if format.matches(content)), None)
    if chosen is None:
        raise content.yaml_error or _nothing_found(_begin(given, content, thorough=False))
    try:
        return _search(given, content, chosen)
    except NotCovered:
        raise
    except InputError as error:
        # A paste may only look like YAML, as when a line such as "Command:" stands above it.
        if chosen.WRITABLE and content.may_be_yaml and chosen is not script and script.matches(content):
            with contextlib.suppress(InputError):
                return _search(given, content, script)
        raise content.yaml_error or error from None


def _search(given: Input, content: Content, format: Format) -> ReadContext:
    for thorough in (False, True):
        result = _begin(given, content, thorough)
        result.format, result.writable = format.NAME, format.WRITABLE
        try:
            format.read(result, content)
        except RecursionError as error:
            raise too_deep(given.name) from error
        # A loop or a function may start the same launch many times.
        result.found = list({_identity(found): found for found in result.found}.values())
        if result.found:
            return result
    raise NotCovered(result.uncovered.values()) if result.uncovered else _nothing_found(result)


def _identity(found: Found) -> str:
    setup, supplied = found.setup, [text.text for _, text in found.supplied]
    return repr(
        (found.state(), found.span(), supplied, setup.role, setup.variant, setup.gpu and setup.gpu.text)
    )


def _begin(given: Input, content: Content, thorough: bool) -> ReadContext:
    env = dict(given.environ or {})
    itself = Arg(Text.of(given.name.rpartition("/")[2]))
    outside = Process((itself, unknown_words("$@")), env, given.folder, given.env_complete)
    result = ReadContext(given.db, given.name, content.document, outside, given.engine, thorough)
    result.is_yaml, result.tab_width = content.may_be_yaml, content.tab_width
    result.menu_for = given.menu_for
    for name, variable in env.items():
        result.remember(name, variable.value)
    if given.env_files:
        from advisor.launch.programs.envfiles import dotenv

        for document in given.env_files:
            env.update(dotenv(result, artefacts.plain(document), env))
    return result


def _nothing_found(result: ReadContext) -> InputError:
    starts = " or ".join(f"`{engine.entry_points[0].name}`" for engine in result.db.all(Engine))
    message = f"found no launch, such as {starts}, in {result.name}."
    if result.stranded and (line := result.stranded[0].where()[1]):
        message += (
            f" Line {line} starts with a flag, so a comment or a missing backslash cut a command short."
        )
    elif unread := next((finding for finding in result.findings if finding.effect == "note"), None):
        message += f" Line {unread.line}: {unread.message}" if unread.line else f" {unread.message}"
    # A launch that bad syntax hides must not be skipped in silence among a folder's files.
    entries = (each for engine in result.db.all(Engine) for each in engine.entry_points)
    names_one = any((each.module or each.name) in result.document.text for each in entries)
    broken = names_one and result.is_script and any(syntax_faults(result))
    return InputError(f"{message} Bash cannot parse the script.") if broken else NoLaunch(message)


def mend(result: ReadContext, faulty: bool) -> str:
    """The text as it has to be for a shell or a YAML parser to read it as we did."""
    text = result.document.text
    if result.is_yaml:
        return artefacts.mend_yaml(text, result.tab_width) if faulty else text
    pasted = not result.is_script and result.document.name is not None
    return artefacts.mend(text, result.is_script) if faulty or pasted else text
