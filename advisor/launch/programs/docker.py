"""`docker run` and `docker exec`, and their likes."""

import re
import shlex
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from advisor.catalog.engines import match_image
from advisor.catalog.programs import Programs
from advisor.launch.programs import envfiles
from advisor.launch.text.context import ReadContext
from advisor.launch.text.process import Arg, Container, Mount, Process, Variable, split_assignment
from advisor.launch.text.slots import Ahead, Argument, Slot, assignment
from advisor.launch.text.text import Text


class Option(NamedTuple):
    name: str
    value: Text
    slots: tuple[Slot, ...]  # the one place in which name and value stand together, if there is one


def memory_mib(size: str) -> int | None:
    """Docker's and Compose's sizes, whose units are all binary."""
    match = re.fullmatch(r"(\d{1,18}(?:\.\d+)?) ?([kmgt]?)i?b?", size.lower())
    return (int(float(match[1]) * 1024 ** " kmgt".index(match[2] or " ")) >> 20 or None) if match else None


def host_ports(mappings: Iterable[str]) -> tuple[int, ...]:
    """Those of mappings such as 8000:8000 that every address, or the loopback one, listens on."""
    matches = (re.fullmatch(r"(?:(?:127.0.0.1|0.0.0.0):)?(\d{1,5}):\d+(?:/tcp)?", each) for each in mappings)
    return tuple(int(match[1]) for match in matches if match)


def mount_of(volume: Text) -> Mount:
    """One that is written as SOURCE:TARGET, or as `--mount` takes it."""
    masked = "".join(piece.text if piece.known else "?" * len(piece.text) for piece in volume.pieces)
    named = (
        re.search(rf"(?:^|,)(?:{keys})=([^,]*)", masked) for keys in ("source|src", "target|dst|destination")
    )
    short = (re.match(pattern, masked) for pattern in (r"([^:]+):", r"[^:]+:([^:]+)"))
    parts = (one or other for one, other in zip(named, short, strict=True))
    source, target = (volume[slice(*part.span(1))] if part else Text() for part in parts)
    is_named = source.known and re.fullmatch(r"\w[^/]*", source.text)  # a volume, and no folder of that name
    return Mount(Text.unknown("...") if is_named else source, target)


def may_have_gpus(options: Iterable[str], mounts: Iterable[Mount]) -> bool:
    """By the names of `docker run`'s options, or of a Compose service's keys."""
    ways = {"gpus", "device", "devices", "deploy", "runtime", "privileged", "extends"}
    return not ways.isdisjoint(options) or any(
        re.match("/dev/?$|/dev/kfd", each.target.text) for each in mounts
    )


def started(
    search: ReadContext, host: Process, runtime: Programs
) -> tuple[Process, Arg | None, dict[str, object]] | None:
    """The container's process, the image if its entry point comes before the arguments, and its place."""
    texts = [arg.text for arg in host.args[:6]]
    verb = next((index for index, text in enumerate(texts) if text in ("run", "create", "exec")), None)
    if verb is None or "compose" in texts[:verb]:
        return None
    rest = list(host.args[verb + 1 :])
    options = list(_take_options(search, rest, runtime))
    if not rest:
        return None
    image, last = rest.pop(0), {option.name: option.value for option in options}
    memory = last.get("--memory") or last.get("-m") or Text()
    env, complete = _from_files(search, options, host)
    homes = _set_variables(options, env, host)
    homes += [Ahead(slot.text, slot.start, slot.end, _env_option) for slot in image.slots]
    withheld = {} if "--env-host" in last or "?" in last else {**host.unexported, **host.env}
    mounts = tuple(mount_of(each.value) for each in options if each.name in ("-v", "--volume", "--mount"))
    names = {name.lstrip("-") for name in last}
    without_gpus = texts[verb] != "exec" and not ("?" in names or may_have_gpus(names, mounts))
    process = Process(
        tuple(rest),
        env,
        host.folder,
        env_complete=complete and "?" not in last and texts[verb] != "exec",
        homes=tuple(homes),
        stdin=host.stdin,
        container=Container(
            image.value, _gpus(options), memory_mib(memory.text), withheld, mounts, without_gpus
        ),
    )
    place = _place(options, process) | ({"host": None} if "?" in last or texts[verb] != "run" else {})
    written = " ".join(arg.text for arg in host.args[: len(host.args) - len(rest)])
    place |= {"detached": True} if re.search(r" (--detach|-[it]*d[it]*) ", written) else {}
    if "--entrypoint" in last or texts[verb] == "exec":
        program = [Arg(last["--entrypoint"])] if last.get("--entrypoint") else []
        return process._replace(args=(*program, *rest)), None, place
    return process, image, place


def _place(options: Sequence[Option], process: Process) -> dict[str, object]:
    def values(*names: str) -> list[str]:
        return [option.value.text.strip("\"'") for option in options if option.name in names]

    gpus = "".join(values("--gpus"))
    devices: tuple[str, ...] | None = None
    if re.fullmatch(r"device=[\d,]+", gpus):
        devices = tuple(gpus.removeprefix("device=").split(","))
    elif re.fullmatch(r"all|\d+", gpus) or "/dev/dri" in values("--device"):
        devices = None if "NVIDIA_VISIBLE_DEVICES" in process.env else ()
    shared = "host" in values("--network", "--net")
    return {"devices": devices, "published": None if shared else host_ports(values("-p", "--publish"))}


def _env_option(word: str) -> str:
    return f"-e {assignment(word)}"


def _take_options(search: ReadContext, rest: list[Arg], runtime: Programs) -> Iterator[Option]:
    """Remove what precedes the image. Options that cannot be resolved come back under the name `?`."""
    while rest and (rest[0].text.startswith("-") or _hides_options(search, rest)):
        search.spend(1 + len(rest) // 64)
        word = rest.pop(0)
        if not word.text.startswith("-"):
            yield Option("?", word.value, ())
            continue
        name, value = split_assignment(word.value)
        if not name.startswith("--"):  # -it, -eNAME=VALUE
            cut = next((at for at in range(1, len(name)) if f"-{name[at]}" not in runtime.switches), 0)
            name = f"-{name[cut]}"
            value = word.value[cut + 1 :].sub("^=", lambda _: "") or None if cut else Text()
        if value is not None or name in runtime.switches or not rest or rest[0].text.startswith("--"):
            yield Option(name, value or Text(), word.slots[:1])
        else:
            following = rest.pop(0)
            yield Option(name, following.value, _together(word, following))


def _hides_options(search: ReadContext, rest: Sequence[Arg]) -> bool:
    """Whether the unresolved word in front is options rather than the image."""

    def image_like(arg: Arg) -> bool:
        named = not arg.value.known and re.search("(?i)image|img", arg.text)
        return bool(named or match_image(search.db, arg.text))

    if rest[0].value.known or image_like(rest[0]):
        return False
    return "[@]" in rest[0].text or any(map(image_like, rest[1:64]))


def _together(name: Arg, value: Arg) -> tuple[Slot, ...]:
    pairs = [(a, b) for a in name.slots for b in value.slots if a.text is b.text and a.end < b.start]
    return tuple(type(a)(a.text, a.start, b.end, shlex.quote) for a, b in pairs[:1])


def _from_files(
    search: ReadContext, options: Sequence[Option], host: Process
) -> tuple[dict[str, Variable], bool]:
    """The variables that no -e spells out, and whether those are all."""
    inherits = any(option.name == "--env-host" for option in options)
    env, complete = (dict(host.env), host.env_complete) if inherits else ({}, True)
    for path in (option.value for option in options if option.name == "--env-file"):
        text = search.read(path, host.folder)
        if text is None:
            search.note("input-not-read", path, what=f"The env file {path.text}")
            complete = False
        env.update(envfiles.docker_lines(search, text or Text(), host.env))
    return env, complete


def _set_variables(options: Sequence[Option], env: dict[str, Variable], host: Process) -> list[Slot]:
    """Put each -e into `env`. The result is where a new one may go."""
    homes: list[Slot] = []
    for option in options:
        name, value = split_assignment(option.value)
        if option.name not in ("-e", "--env") or not name.isidentifier():
            continue
        variable = envfiles.passed_through(name, host.env) if value is None else Variable(value)
        slots = [type(slot)(slot.text, slot.start, slot.end, _env_option) for slot in option.slots]
        earlier = env[name].definitions if name in env else ()
        env[name] = variable._replace(
            written=next(iter(slots), None), definitions=(*earlier, *variable.definitions, *slots)
        )
        homes = [_EnvOption(s.text, s.start, s.end, s.spell) if isinstance(s, Argument) else s for s in slots]
    return homes


class _EnvOption(Argument):
    """Where each -e has a line of its own, so does a new one."""

    def _by_flag(self, words: Sequence[str], newline: str) -> str:
        return "".join(newline + self.spell(word) for word in words)


def _gpus(options: Sequence[Option]) -> int | None:
    devices = [option.value.text for option in options if option.name == "--device"]
    named = sum(bool(re.match(r"/dev/dri/renderD\d|\w+\.com/gpu=\d", device)) for device in devices)
    for option in options:
        wanted = option.value.text.strip("\"'")
        if option.name == "--gpus" and option.value.known:
            if match := re.fullmatch(r"(?:count=)?(\d{1,4})", wanted):
                return int(match[1])
            if re.fullmatch(r"device=[\w,-]+", wanted):
                return wanted.count(",") + 1
    return (
        named
        if named and "/dev/dri" not in devices and "--privileged" not in [o.name for o in options]
        else None
    )
