"""Run by an engine's interpreter: what a release's own parser and table of variables make of samples.

`python real_parsers.py ENGINE SOURCE QUESTIONS.json ANSWERS.json`
"""

import contextlib
import dataclasses
import importlib
import importlib.util
import io
import json
import logging
import os
import sys
import typing
import warnings
from argparse import ArgumentParser
from pathlib import Path

REFUSED = "<refused>"


def main():
    engine, source, questions, answers = sys.argv[1:]
    asked = json.loads(Path(questions).read_text())
    worker = import_worker()
    worker.confinement.leave_the_network()
    imitated = importlib.import_module(f"{worker.__name__}.for_{engine}")
    imitated.import_libraries(asked["setup"])
    sys.path.insert(0, source)
    imitated.import_engine(asked["setup"], asked["gpu"])
    warnings.simplefilter("ignore")
    logging.disable(logging.CRITICAL)
    parser, parse, readers, keys = vllm() if engine == "vllm" else sglang()
    result = {
        "flags": {
            option: {"nargs": action.nargs, "choices": sorted(map(str, action.choices or ()))}
            for option, action in parser._option_string_actions.items()
        },
        "keys": keys,
        "variables": {name: read_variable(name, read, asked["texts"]) for name, read in readers.items()},
        "accepted": [attempt(parse, words) != REFUSED for words in asked["commands"]],
    }
    Path(answers).write_text(json.dumps(result, default=str))
    os._exit(0)


def import_worker():
    """The rehearsal's own stand-ins, without putting the folder around advisor on the path."""
    spec = importlib.util.spec_from_file_location(
        "advisor", Path(__file__).parents[2] / "advisor/__init__.py"
    )
    sys.modules["advisor"] = importlib.util.module_from_spec(spec)
    importlib.import_module("advisor.rehearse.cpu.worker.confinement")
    return sys.modules["advisor.rehearse.cpu.worker"]


def vllm():
    from vllm import envs
    from vllm.config import VllmConfig
    from vllm.entrypoints.cli.serve import ServeSubcommand
    from vllm.utils.argparse_utils import FlexibleArgumentParser

    FlexibleArgumentParser.print_usage = lambda self, file=None: (
        None
    )  # formatting it takes longer than parsing
    top = FlexibleArgumentParser(prog="vllm")
    ServeSubcommand().subparser_init(top.add_subparsers(dest="subparser"))
    parser = top._subparsers._group_actions[0].choices["serve"]
    flags = {action.dest: action.option_strings[0] for action in parser._actions if action.option_strings}
    hints = typing.get_type_hints(VllmConfig) | {
        item.name: item.type for item in dataclasses.fields(VllmConfig)
    }
    keys = [
        f"{flags[name]}.{item.name}"
        for name, hint in hints.items()
        for option in (hint, *typing.get_args(hint))
        if name in flags and dataclasses.is_dataclass(option)
        for item in dataclasses.fields(option)
        if item.init
    ]
    return parser, lambda words: top.parse_args(["serve", "m", *words]), envs.environment_variables, keys


def sglang():
    from sglang.srt.environ import EnvField, Envs
    from sglang.srt.server_args import ServerArgs

    parser = ArgumentParser()
    ServerArgs.add_cli_args(parser)
    parser.print_usage = lambda file=None: None  # formatting it takes longer than parsing
    readers = {name: item.get for name, item in vars(Envs).items() if isinstance(item, EnvField)}
    return parser, lambda words: parser.parse_args(["--model-path", "m", *words]), readers, []


def read_variable(name, read, texts):
    values = []
    for text in texts:
        os.environ.pop(name, None)
        if text is not None:
            os.environ[name] = text
        values.append(attempt(read))
    os.environ.pop(name, None)
    return values


def attempt(function, *args):
    try:
        with contextlib.redirect_stderr(io.StringIO()), contextlib.redirect_stdout(io.StringIO()):
            return function(*args)
    except (Exception, SystemExit):
        return REFUSED


if __name__ == "__main__":
    main()
