"""From what a search has found to launches and findings."""

import re
from collections.abc import Iterator

from advisor.catalog.engines import match_image
from advisor.catalog.notices import notice
from advisor.findings import Finding
from advisor.launch.model import Launch, Word
from advisor.launch.text import artefacts
from advisor.launch.text.context import Found, ReadContext
from advisor.launch.text.process import Variable
from advisor.launch.text.text import Text

MAX_NAMED = 12


def build(search: ReadContext, found: Found) -> Launch:
    process, container = found.process, found.process.container
    match = match_image(search.db, container.image.text) if container and container.image.known else None
    file, line = found.place()
    return Launch(
        engine=found.engine.name,
        args=tuple(Word(arg.text, arg.value.known, arg.splits, *arg.value.where()) for arg in process.args),
        env={name: _word(held, held.value) for name, held in process.env.items() if held.value is not None},
        entry=found.entry.name if found.entry else "",
        wrapped=bool(found.entry and found.entry.wrapper),
        from_config=found.entry is None,
        env_complete=process.env_complete,
        image=container.image.text if container else None,
        image_version=match.version if match and match.engine.name == found.engine.name else None,
        gpus=container.gpus if container else None,
        host_memory_mib=container.memory_mib if container else None,
        folder=process.folder,
        supplied={name: Word(text.text, text.known, False, *text.where()) for name, text in found.supplied},
        file=file,
        line=line,
        findings=(*_unresolved(search, found), *_stranded(search, found), *_left_behind(search, found)),
    )


def _place(variable: Variable) -> tuple[str | None, int | None]:
    slot = variable.written or next(iter(variable.definitions), None)
    return (slot.text[slot.start : slot.end] if slot else variable.value or Text()).where()


def _word(variable: Variable, value: Text) -> Word:
    optional = variable.optional or variable.exported is None
    return Word(value.text, variable.certain, False, *_place(variable), optional=optional)


def _unresolved(search: ReadContext, found: Found) -> Iterator[Finding]:
    texts = [arg.value for arg in found.process.args]
    texts += [found.process.container.image] if found.process.container else []
    names = [_short(piece.text) for text in texts for piece in text.pieces if not piece.known]
    for name, variable in found.process.env.items():
        if name.startswith(found.engine.prefixes) and variable.value is not None and not variable.certain:
            names.append(name)
    if names := list(dict.fromkeys(names)):
        listed = ", ".join(names[:MAX_NAMED]) + (
            f" and {len(names) - MAX_NAMED} more" * (len(names) > MAX_NAMED)
        )
        file, line = found.place()
        yield notice(search.db, "launch-unresolved", file=file, line=line, names=listed)


def _short(written: str) -> str:
    """A command may hold a secret that has no telling name, so only its program is shown."""
    if command := re.match(r"(?:\$\((?!\()|`)\s*([\w./-]*)\s", written):
        return f"$({command[1]} ...)"
    return written if len(written) <= 60 and "\n" not in written else f"{written.split()[0][:40]}..."


def _stranded(search: ReadContext, found: Found) -> Iterator[Finding]:
    if found.stranded:
        file, line = found.stranded.where()
        yield notice(
            search.db, "launch-cut-short", setting=found.stranded.text.split("=")[0], file=file, line=line
        )


def _left_behind(search: ReadContext, found: Found) -> Iterator[Finding]:
    """The engine's variables that the input sets, uses for nothing else, and does not pass on."""
    process = found.process
    groups = [(process.unexported, "it is not exported", "Export it")]
    if process.container:
        groups.append((process.container.withheld, "a container does not inherit it", "Pass it with -e"))
    for variables, reason, remedy in groups:
        for name, variable in variables.items():
            if not name.startswith(found.engine.prefixes) or name in search.referenced:
                continue
            passed = any(name in other.process.env for other in search.found)
            if not passed and variable.definitions and _engine_reads(search, found, name):
                file, line = _place(variable)
                yield notice(
                    search.db,
                    "variable-not-passed",
                    setting=name,
                    file=file,
                    line=line,
                    reason=reason,
                    remedy=remedy,
                )


def _engine_reads(search: ReadContext, found: Found, name: str) -> bool:
    from advisor.catalog.inventory import release_inventory, releases

    engine = found.engine.name
    return any(release_inventory(search.db, engine, at).has(name) for at in releases(search.db, engine)[::-1])


def faults(search: ReadContext, encoding: str) -> tuple[Finding, ...]:
    """Artefacts that would keep the file from being run as it stands. A paste has none."""
    db, document, name = search.db, search.document, search.document.name
    findings: dict[tuple[str, bool], Finding] = {}
    if search.is_script:
        if encoding == "utf-16":
            findings["script-utf-16", True] = notice(db, "script-utf-16", file=name, line=1)
        spotted = [("script-byte-order-mark", 1)] * (encoding == "utf-8-sig") + [*artefacts.faults(document)]
    elif search.is_yaml and not search.name.startswith("<") and not artefacts.is_fenced(document):
        if line := artefacts.misindented(document, search.tab_width is not None):
            findings["yaml-indentation", True] = notice(db, "yaml-indentation", file=name, line=line)
        spotted = [("script-space-after-backslash", line) for line in artefacts.loose_backslashes(document)]
    else:
        return ()
    vital = _vital_lines(search) if spotted else set()
    for code, line in spotted:
        harms = line in vital or code == "script-crlf"
        if (code, harms) not in findings:
            findings[code, harms] = notice(
                db, code, effect="fails" if harms else "note", file=name, line=line
            )
    return tuple(findings.values())


def _vital_lines(search: ReadContext) -> set[int]:
    """The lines of every command from which a launch takes a word or a variable."""
    places = [arg.value.where() for found in search.found for arg in (*found.head, *found.process.args)]
    places += [_place(variable) for found in search.found for variable in found.process.env.values()]
    used = {line for file, line in places if file == search.document.name}
    vital: set[int] = set()
    command: list[int] = []
    for number, line in enumerate(re.split(r"\r\n?|\n", search.document.text + "\n"), 1):
        command.append(number)
        if not line.rstrip().endswith("\\"):
            vital.update(command if used.intersection(command) else ())
            command = []
    return vital
