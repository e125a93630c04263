"""Following a command through wrappers, shells and containers to the engine that it starts, if any."""

import itertools
import re
from collections.abc import Iterator, Sequence

from advisor.catalog.engines import Start, match_image, match_start
from advisor.catalog.notices import notice
from advisor.catalog.programs import Programs, other_engine_in, other_engine_started
from advisor.launch.model import at
from advisor.launch.shell.control import run_script
from advisor.launch.text.context import Found, ReadContext
from advisor.launch.text.process import (
    UNNAMED_IMAGE,
    Arg,
    Container,
    Environment,
    Mount,
    Process,
    Setup,
    Variable,
    split_assignment,
)
from advisor.launch.text.slots import Ahead
from advisor.launch.text.text import Text
from advisor.launch.text.words import split_words

LONGEST_ENTRY = 10  # words, with the interpreter's options
ENTRY_SCRIPT = r"(?i)(entry|start|launch|serve)[^/]*\.sh$"


def follow(search: ReadContext, process: Process) -> None:
    if not process.args:
        return
    search.spend(len(process.args))
    _remember_secrets(search, process.args)
    count = len(search.found)
    with search.nested():
        _dispatch(search, process)
    if len(search.found) == count:
        search.others.append(tuple(arg.text for arg in process.args))


def follow_image(search: ReadContext, process: Process, image: Arg) -> None:
    """A container that keeps its image's entry point, which `process.args` follow."""
    if not process.args:
        return
    match = match_image(search.db, image.text)
    if _start(search, process.args) or _kind(search, process.args[0]) or _other_engine(search, process.args):
        count = len(search.found)
        follow(search, process)
        if match and match.entry and len(search.found) > count:
            program = process.args[0].value
            words = {"entry": match.entry.name, "program": program.text.rpartition("/")[2]}
            search.findings.append(at(program.span(), notice(search.db, "entry-point-repeated", **words)))  # type: ignore[arg-type]
        return
    if other := other_engine_in(search.db, image.text):
        search.not_covered(other, image.value)
        return
    engine, entry = (match.engine, match.entry) if match else (None, None)
    if entry is None and search.thorough and any(arg.text.startswith("--") for arg in process.args[:2]):
        from advisor.launch.programs.guess import guess_engine

        engine = engine or guess_engine(search, image.text, [arg.text for arg in process.args])
        entry = engine.entry_points[0] if engine else None
    if engine and entry:
        _remember_secrets(search, process.args)
        search.add(Found(engine, entry, process, (image,)))
    elif re.fullmatch(r"-[a-z]*c", process.args[0].text):  # the image's entry point is a shell
        follow(search, process._replace(args=(Arg(Text.of("sh")), *process.args)))
    else:
        follow(search, process)


def follow_recipe(
    search: ReadContext, args: Sequence[Arg], env: Environment, setup: Setup, image: Text | None = None
) -> None:
    """A command that a tool makes of a recipe, and runs in a container."""
    for name, variable in env.items():
        search.remember(name, variable.value)
    process = Process(tuple(args), env, search.outside.folder, container=Container(image or UNNAMED_IMAGE))
    with search.within(setup):
        follow(search, process)


def follow_loose(search: ReadContext) -> None:
    """A last resort, for a command or flags that are handed on in a way that we cannot follow."""
    from advisor.launch.programs.guess import guess_engine

    # An array that grows is noted at each step, so only its last form counts.
    for words in {words[0].value.span(): words for words in search.loose if words}.values():
        texts = [word.text for word in words]
        if not _start(search, words):
            engine = guess_engine(search, search.name.rpartition("/")[2], texts)
            if not (engine and texts[0].partition("=")[0] in (engine.model_flag, "--model")):
                continue
            words = [*(Arg(Text.of(word)) for word in engine.entry_points[0].command), *words]
        search.note("launch-not-followed", words[-1].value)
        search.writable = False
        rest = Arg(Text.unknown("the rest of the command"), splits=True)
        follow(
            search,
            Process((*words, rest), {}, search.outside.folder, False, container=Container(UNNAMED_IMAGE)),
        )


def _start(search: ReadContext, args: Sequence[Arg]) -> Start | None:
    return match_start(search.db, [arg.text for arg in args[:LONGEST_ENTRY]])


def _other_engine(search: ReadContext, args: Sequence[Arg]) -> str | None:
    return other_engine_started(search.db, [arg.text for arg in args[:LONGEST_ENTRY]])


def _kind(search: ReadContext, arg: Arg) -> Programs | None:
    return search.programs.get(re.sub(r"(?<=python3)\.\d+$", "", arg.text.rpartition("/")[2]))


def _dispatch(search: ReadContext, process: Process) -> None:
    args = process.args
    if start := _start(search, args):
        own = args[start.length :]
        if not any(arg.text.partition("=")[0] in ("--help", "-h") for arg in own):
            search.add(Found(start.engine, start.entry, process._replace(args=own), args[: start.length]))
        return
    if other := _other_engine(search, args):
        search.not_covered(other, args[0].value)
        return
    kind, first = _kind(search, args[0]), len(search.found)
    if kind is None and args[0].text.endswith(".sh"):
        _run_file(search, process)
    elif kind is None:
        _unwrap(search, process._replace(env_complete=False))
        search.loose += (split_words(arg.value) for arg in args if search.thorough and " --" in arg.text)
    elif kind.role in ("wrapper", "setup"):
        _unwrap(search, _with_image(process, kind))
    elif kind.role in ("env", "sudo"):
        _set_variables(search, process, kind)
    elif kind.role == "shell":
        _start_shell(search, process, kind)
    elif kind.role == "remote":
        _run_elsewhere(
            search, process._replace(env={}, env_complete=False, homes=(), unsets=(), unexported={})
        )
    elif kind.role == "container":
        _start_container(search, process, kind)
    search.downloads += _downloads(args, kind) if kind and kind.role == "download" else ()
    if kind.image_option if kind else not args[0].text.endswith(".sh"):
        search.place(first, host=None)  # a scheduler, or a program that we do not know, may start it anywhere


def _downloads(args: Sequence[Arg], kind: Programs) -> Iterator[Mount]:
    """Of `hf download ORG/NAME --local-dir FOLDER`. More words than that name single files."""
    if len(args) > 3 and args[1].text == "download" and args[3].text.startswith("-"):
        for arg, following in itertools.pairwise([*args, Arg(Text())]):
            name, value = split_assignment(arg.value)
            if name in kind.valued:
                yield Mount(args[2].value, value or following.value)


def _start_container(search: ReadContext, host: Process, runtime: Programs) -> None:
    from advisor.launch.programs import docker

    if started := docker.started(search, host, runtime):
        process, image, place = started
        first = len(search.found)
        if image is None:
            follow(search, process)
        else:
            follow_image(search, process, image)
        search.place(first, **place)


def _unwrap(search: ReadContext, process: Process) -> None:
    """Skip a wrapper's own words, whose meaning we need not know, up to a command that we recognise."""
    args = process.args
    for index in range(1, len(args)):
        if args[index].text.startswith("-"):
            continue
        kind = _kind(search, args[index])
        if kind and kind.role == "inert" and not args[index - 1].text.startswith("-"):
            return
        rest = args[index : index + LONGEST_ENTRY]
        if (
            (kind and kind.role not in ("inert", "setup"))
            or _start(search, rest)
            or _other_engine(search, rest)
        ):
            with search.nested():
                _dispatch(search, process._replace(args=args[index:]))
            return


def _with_image(process: Process, kind: Programs) -> Process:
    for arg, following in itertools.pairwise(process.args):
        name, value = split_assignment(arg.value)
        if name == kind.image_option:
            image = (value or following.value).sub("#", lambda _: "/")
            return process._replace(container=Container(image))
    return process


def _set_variables(search: ReadContext, process: Process, kind: Programs) -> None:
    rest, env, complete, homes = (
        list(process.args[1:]),
        dict(process.env),
        process.env_complete,
        process.homes,
    )
    options = []
    while rest and rest[0].text.startswith("-"):
        option, _, value = rest.pop(0).text.partition("=")
        value = rest.pop(0).text if option in kind.valued and not value and rest else value
        options.append(option)
        if kind.role == "env" and option.startswith(("-u", "--unset")):
            env.pop(value or option[2:], None)
    if kind.role == "sudo" and not any(re.match(r"-\w*E|--preserve-env", option) for option in options):
        env, complete, homes = {}, False, ()  # the site's policy decides what stays
    elif kind.role == "env" and {"-", "-i", "--ignore-environment"} & set(options):
        env, complete, homes = {}, True, ()
    assigned = False
    while len(rest) > 1 and (
        re.match(r"\w+=", rest[0].text) or (rest[0].splits and not _start(search, rest))
    ):
        word = rest.pop(0)
        name, text = split_assignment(word.value)
        if word.splits or text is None:
            complete = False
        else:
            earlier = env[name].definitions if name in env else ()
            env[name] = Variable(
                text, written=next(iter(word.slots), None), definitions=earlier + word.slots[:1]
            )
            assigned = True
    if rest:
        ahead = tuple(Ahead(slot.text, slot.start, slot.end) for slot in rest[0].slots)
        homes = ahead + homes if assigned else homes + ahead
        _dispatch(search, process._replace(args=tuple(rest), env=env, env_complete=complete, homes=homes))


def _start_shell(search: ReadContext, process: Process, kind: Programs) -> None:
    rest, letters = list(process.args[1:]), ""
    while rest and re.fullmatch(r"[-+][\w-]*", rest[0].text):
        option = rest.pop(0).text
        letters += "" if option.startswith("--") else option
        if option in kind.valued or re.fullmatch(r"[-+]\w*[oO]", option):
            del rest[:1]
    if "c" in letters and rest:
        _run(search, rest[0].value, process, rest[1:] or process.args[:1])
    elif rest and "s" not in letters:
        _run_file(search, process._replace(args=tuple(rest)))
    elif process.stdin is not None:
        _run(search, process.stdin, process._replace(stdin=None), [process.args[0], *rest])


def _run_file(search: ReadContext, process: Process) -> None:
    script = search.read(process.args[0].value, process.folder, process.container)
    if script is not None:
        if search.running.count(script.text) < 2:  # a script may start itself, as another of its stages
            search.running.append(script.text)
            _run(search, script, process, process.args)
            search.running.pop()
        return
    count, process = len(search.found), process._replace(env_complete=False)
    _unwrap(search, process)
    search.place(count, host=None)
    if len(search.found) == count and search.thorough and re.search(ENTRY_SCRIPT, process.args[0].text):
        _pass_to_image(search, process)


def _pass_to_image(search: ReadContext, process: Process) -> None:
    """An entry script that we cannot read is given an engine's flags, in an image of that engine."""
    from advisor.launch.programs.guess import guess_engine

    image, (script, *args) = process.container.image if process.container else Text(), process.args
    match = match_image(search.db, image.text)
    if match and guess_engine(search, match.engine.name, [arg.text for arg in args]):
        search.note("input-not-read", script.value, what=f"The entry script {script.text}")
        search.add(
            Found(match.engine, match.engine.entry_points[0], process._replace(args=tuple(args)), (script,))
        )


def _run_elsewhere(search: ReadContext, process: Process) -> None:
    count = len(search.found)
    _unwrap(search, process)
    scripts = [arg.value.sub(r"^--wrap=", lambda _: "") for arg in process.args if " " in arg.text]
    for script in [*scripts, process.stdin]:
        if script and len(search.found) == count:
            _run(search, script, process._replace(stdin=None), process.args[:1])
    program, host, *_ = *process.args, process.args[0]
    plain = program.text == "ssh" and host.value.known and not host.text.startswith("-")
    search.place(count, host=host.text if plain else None)


def _run(search: ReadContext, script: Text, process: Process, arguments: Sequence[Arg]) -> None:
    run_script(search, script, process._replace(args=tuple(arguments)), follow)


def _remember_secrets(search: ReadContext, args: Sequence[Arg]) -> None:
    flag = ""
    for arg in args:
        if "=" in arg.text:
            search.remember(*split_assignment(arg.value))
        if arg.text.startswith("-"):
            flag = "" if "=" in arg.text else arg.text
        elif flag:
            search.remember(flag, arg.value)
            flag = flag if flag.endswith("key") and "/" not in arg.text else ""  # --api-key takes several
