"""From what a search has found to launches and findings."""

import re
from collections.abc import Iterator

from advisor.catalog.engines import match_image
from advisor.catalog.notices import notice
from advisor.catalog.other_builds import installs_fork, is_fork_image
from advisor.findings import Finding, Span
from advisor.launch.model import Launch, Word, at
from advisor.launch.text import artefacts
from advisor.launch.text.context import Found, ReadContext
from advisor.launch.text.mentions import mentions
from advisor.launch.text.process import UNNAMED_IMAGE, Variable, origin, split_assignment
from advisor.launch.text.text import Text, whole_number
from advisor.support.secrets import redact

MAX_NAMED = 12
_VERSION = r"\d+\.\d+\.\d+(rc\d+)?(\.post\d+)?(\.dev\d+)?(\+[a-z\d]+(\.[a-z\d]+)*)?"


def build_all(search: ReadContext) -> tuple[Launch, ...]:
    guess = _model_guess(search)
    installs = [" ".join(words) for words in search.others if "install" in words]
    return tuple(_build(search, found, guess, installs) for found in search.found)


def _model_guess(search: ReadContext) -> Word | None:
    """The one model that a file's name mentions, or else the one that its text or its folders do."""
    document = search.document
    # A recipe has a key for its model.
    may_guess = search.is_script or (search.is_yaml and search.writable and not search.any_model)
    if document.name is None or not may_guess:
        return None
    folders, _, name = document.name.rpartition("/")
    for text in (name, document.text, folders):
        if written := {model.name: match for model, match in reversed(list(mentions(search.db, text)))}:
            model, match = written.popitem()
            span = document.whole()[slice(*match.span())].span() if text is document.text else None
            if not written:
                return Word(model, span=span or Span(document.name, 1))
    return None


def _build(search: ReadContext, found: Found, model_guess: Word | None, installs: list[str]) -> Launch:
    process, container = found.process, found.process.container
    setup, release = found.setup, _release(search, found)
    package = rf"(-packages|/python)/{found.engine.name}(/|$)"
    return Launch(
        engine=found.engine.name,
        args=tuple(Word(arg.text, arg.value.known, arg.splits, arg.value.span()) for arg in process.args),
        env={name: _word(held, held.value) for name, held in process.env.items() if held.value is not None},
        entry=found.entry.name if found.entry else "",
        wrapped=bool(found.entry and found.entry.wrapper),
        from_config=found.entry is None,
        env_complete=process.env_complete,
        image=container.image.text if container else None,
        image_version=release.text if release else None,
        image_span=container.image.span() if container else None,
        patched=any(re.search(package, each.target.text) for each in container.mounts)
        if container
        else False,
        forked=bool(container and container.image.known and is_fork_image(search.db, container.image.text))
        or installs_fork(search.db, found.engine.name, installs),
        without_gpus=bool(container and container.without_gpus),
        gpu_request=setup.gpu_request,
        gpus=(container and container.gpus) or whole_number(setup.gpus),
        host_memory_mib=container.memory_mib if container else None,
        folder=process.folder,
        supplied={name: Word(text.text, text.known, False, text.span()) for name, text in found.supplied},
        origins=dict(_origins(search, found)),
        span=found.span(),
        findings=(*_unresolved(search, found), *_stranded(search, found), *_left_behind(search, found)),
        role=setup.role,
        variant=setup.variant and redact(setup.variant, search.secrets),  # it may quote a sweep's values
        nodes=setup.nodes,
        gpu=_stated(setup.gpu),
        gpus_source=_stated(setup.gpus),
        release_source=release,
        model_names=tuple(filter(None, map(_stated, setup.model_names))),
        model_guess=model_guess,
        follower=setup.follower,
        offer=setup.offer,
        place=found.place,
    )


def _origins(search: ReadContext, found: Found) -> Iterator[tuple[str, Word]]:
    mounts = found.process.container.mounts if found.process.container else ()
    for arg in found.process.args if mounts or search.downloads else ():
        path = split_assignment(arg.value)[1] or Text() if arg.text.startswith("-") else arg.value
        mounted = origin(mounts, path)
        if (
            source := origin(search.downloads, path)
            or (mounted and origin(search.downloads, mounted))
            or mounted
        ):
            yield path.text, Word(source.text, source.known, span=source.span())


def _stated(text: Text | None) -> Word | None:
    return Word(text.text, span=text.span()) if text and text.known else None


def _release(search: ReadContext, found: Found) -> Word | None:
    """The engine's version: that of the image's tag, or else the one that the file records."""
    image = found.process.container.image if found.process.container else Text()
    match = match_image(search.db, image.text) if image and image.known else None
    if match and match.version and match.engine.name == found.engine.name:
        return Word(match.version, span=image.span())
    recorded = _stated(found.setup.release)
    return recorded if recorded and re.fullmatch(_VERSION, recorded.text) else None


def _place(variable: Variable) -> Span | None:
    slot = variable.written or next(iter(variable.definitions), None)
    return (slot.text[slot.start : slot.end] if slot else variable.value or Text()).span()


def _word(variable: Variable, value: Text) -> Word:
    optional = variable.optional or variable.exported is None
    return Word(value.text, variable.certain, False, _place(variable), optional=optional)


def _unresolved(search: ReadContext, found: Found) -> Iterator[Finding]:
    texts = [arg.value for arg in found.process.args]
    if len(texts) > 1 and texts[-1].text == "$@":  # reading the arguments says what is made of that
        texts.pop()
    container = found.process.container
    texts += [container.image] if container and container.image is not UNNAMED_IMAGE else []
    names = [_short(piece.text) for text in texts for piece in text.pieces if not piece.known]
    for name, variable in found.process.env.items():
        if name.startswith(found.engine.prefixes) and variable.value is not None and not variable.certain:
            names.append(name)
    if names := list(dict.fromkeys(names)):
        listed = ", ".join(names[:MAX_NAMED]) + (
            f" and {len(names) - MAX_NAMED} more" * (len(names) > MAX_NAMED)
        )
        yield at(found.span(), notice(search.db, "launch-unresolved", names=listed))


def _short(written: str) -> str:
    """A command may hold a secret that has no telling name, so only its program is shown."""
    if command := re.match(r"(?:\$\((?!\()|`)\s*([\w./-]*)\s", written):
        return f"$({command[1]} ...)"
    return written if len(written) <= 60 and "\n" not in written else f"{written.split()[0][:40]}..."


def _stranded(search: ReadContext, found: Found) -> Iterator[Finding]:
    if found.stranded:
        flag = found.stranded.text.split("=")[0]
        yield at(found.stranded.span(), notice(search.db, "launch-cut-short", setting=flag))


def _left_behind(search: ReadContext, found: Found) -> Iterator[Finding]:
    """The engine's variables that the input sets, uses for nothing else, and does not pass on."""
    process = found.process
    groups = [(process.unexported, "it is not exported", "Export it")]
    if process.container:
        groups.append(
            (
                process.container.withheld,
                "a container does not inherit the host's variables",
                "Pass it to the container with -e",
            )
        )
    for variables, reason, remedy in groups:
        for name, variable in variables.items():
            if not name.startswith(found.engine.prefixes) or name in search.referenced:
                continue
            passed = any(name in other.process.env for other in search.found)
            if not passed and variable.definitions and _engine_reads(search, found, name):
                finding = notice(search.db, "variable-not-passed", setting=name, reason=reason, remedy=remedy)
                yield at(_place(variable), finding)


def _engine_reads(search: ReadContext, found: Found, name: str) -> bool:
    from advisor.catalog.inventory import release_inventory, releases

    engine = found.engine.name
    return any(release_inventory(search.db, engine, at).has(name) for at in releases(search.db, engine)[::-1])


def faults(search: ReadContext, encoding: str) -> tuple[Finding, ...]:
    """Artefacts that would keep the file from being run as it stands. A paste has none."""
    db, document, name = search.db, search.document, search.document.name
    findings: dict[tuple[str, bool], Finding] = {}
    if search.is_script:
        if not encoding.startswith("utf-8"):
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
    places = [arg.value.span() for found in search.found for arg in (*found.head, *found.process.args)]
    places += [_place(variable) for found in search.found for variable in found.process.env.values()]
    used = {span.line for span in places if span and span.file == search.document.name}
    vital: set[int] = set()
    command: list[int] = []
    for number, line in enumerate(re.split(r"\r\n?|\n", search.document.text + "\n"), 1):
        command.append(number)
        if not line.rstrip().endswith("\\"):
            vital.update(command if used.intersection(command) else ())
            command = []
    return vital
