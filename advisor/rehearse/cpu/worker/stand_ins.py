"""Modules in place of the GPU libraries, whose every export is a class, a decorator and a number at once."""

import contextlib
import fnmatch
import functools
import importlib
import importlib.abc
import importlib.machinery
import importlib.metadata
import sys
import types
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

VERSION = "99.0.0"  # newer than any that an engine asks for


class StandIn(type):
    def __getattr__(cls, name: str) -> Any:
        if name.startswith("__") or name in ("_fields", "_name", "fn"):
            raise AttributeError(name)
        return stand_in(name)

    def __call__(cls, *args: Any, **options: Any) -> Any:
        if not is_stand_in(cls):  # a real class that derives from a stand-in
            return super().__call__(*args, **options)
        if len(args) == 1 and is_stand_in(args[0]) and hasattr(args[0], "fn"):  # triton.autotune
            return args[0]
        result = stand_in(cls.__name__)
        if len(args) == 1 and isinstance(args[0], types.FunctionType):  # triton.jit
            code = args[0].__code__
            result.fn = staticmethod(args[0])
            result.arg_names = list(code.co_varnames[: code.co_argcount])
        if len(args) == 1 and cls.__name__ == "constexpr":
            result.value = args[0]
        return result

    def __get_pydantic_core_schema__(cls, *args: object) -> dict[str, str]:
        return {"type": "any"}

    def __repr__(cls) -> str:
        return f"<stand-in for {cls.__name__}>"

    def __iter__(cls) -> Iterator[Any]:
        return iter(())

    def __len__(cls) -> int:
        return 0

    def __bool__(cls) -> bool:
        return True

    def __index__(cls) -> int:
        return 1

    def __exit__(cls, *exception: object) -> None:
        return None


for _name in ("add", "sub", "mul", "floordiv", "truediv", "mod", "lshift", "rshift", "and", "xor", "pow"):
    for _method in (f"__{_name}__", f"__r{_name}__", "__getitem__", "__neg__", "__enter__"):
        setattr(StandIn, _method, lambda cls, *other: cls)


def stand_in(name: str) -> Any:
    return StandIn(name, (), {"_stands_in": True})


def is_stand_in(value: object) -> bool:
    return type(value) is StandIn and "_stands_in" in vars(value)


class _Finder(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    def __init__(self, patterns: Iterable[str]) -> None:
        self.patterns = [*patterns]

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: object = None
    ) -> importlib.machinery.ModuleSpec | None:
        inside = isinstance(getattr(sys.modules.get(name.rpartition(".")[0]), "__loader__", None), _Finder)
        if inside or any(fnmatch.fnmatchcase(name, pattern) for pattern in self.patterns):
            return importlib.machinery.ModuleSpec(name, self, is_package=True)
        return None

    def exec_module(self, module: types.ModuleType) -> None:
        def attribute(name: str) -> Any:
            if name.startswith("__"):
                raise AttributeError(name)
            setattr(module, name, stand_in(name))
            return getattr(module, name)

        patch(module, __getattr__=attribute, __version__="3.99.0" if module.__name__ == "triton" else VERSION)


def stand_in_for(modules: Sequence[str], distributions: Sequence[str]) -> None:
    """These count as installed from now on. Where they really are, the real ones are not imported."""
    for name in list(sys.modules):
        if name.partition(".")[0] in modules:
            del sys.modules[name]
    sys.meta_path.insert(0, _Finder(modules))
    version = importlib.metadata.version

    def version_of(name: str) -> str:
        plain = name.lower().replace("_", "-")
        return VERSION if any(fnmatch.fnmatchcase(plain, each) for each in distributions) else version(name)

    patch(importlib.metadata, version=version_of)


def returning(value: object) -> Callable[..., Any]:
    return lambda *args, **options: value


def patch(owner: object, **attributes: object) -> None:
    for name, value in attributes.items():
        setattr(owner, name, value)


def wrap(owner: Any, name: str, around: Callable[..., Any]) -> None:
    """Have `around(original, ...)` called in place of a function or a method."""
    original = getattr(owner, name)
    setattr(
        owner, name, functools.wraps(original)(lambda *args, **options: around(original, *args, **options))
    )


def replace_everywhere(package: str, **functions: object) -> None:
    """Replace functions by name in every loaded module of a package, wherever a release keeps them."""
    for name, module in list(sys.modules.items()):
        if name.startswith(package):
            patch(module, **{each: functions[each] for each in vars(module).keys() & functions.keys()})


def preload(*names: str) -> None:
    """Import now what each launch would. A module that fails here fails there too, and is judged there."""
    for name in names:
        with contextlib.suppress(Exception):
            importlib.import_module(name)
