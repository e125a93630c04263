"""The `advisor` command: arguments and exit statuses only. Only the command that is run gets imported."""

import importlib
import os
import sys
from collections.abc import Iterable
from typing import Annotated

import typer

from advisor import __version__
from advisor.cli.help import JOBS, ByJob, ByTopic
from advisor.errors import AdvisorError, InputError, Unsupported, exit_status

COMMANDS = tuple(name for names in JOBS.values() for name in names)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"advisor {__version__}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", help="Print the version.", callback=_show_version, is_eager=True)
    ] = False,
) -> None:
    """Choose, check and self-test sparse-attention settings for vLLM and SGLang.

    The exit status is 0 if all is well, and 1 if advisor found a serious problem. It is 2 for bad usage or
    unreadable input. It is 3 if a needed check could not run, or the GPU, model or engine is not covered.
    It is 130 after Ctrl-C, and 141 if the output was closed. NO_COLOR and FORCE_COLOR are honoured.
    """


def build_app(names: Iterable[str] = COMMANDS, completion: bool = True) -> typer.Typer:
    app = typer.Typer(
        cls=ByJob if names == COMMANDS else None,
        callback=_root,
        epilog="\b\nTo start, run:\n  advisor recommend --model deepseek-v4.1-flash --gpu mi355x",
        no_args_is_help=True,
        add_completion=completion,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["--help", "-h"], "max_content_width": 110},
    )
    for name in names:
        module = importlib.import_module(f"{__name__}.{name.replace('-', '_')}")
        if hasattr(module, "app"):
            app.add_typer(module.app, name=name)
        else:
            app.command(name, cls=ByTopic)(module.command)
    return app


def _app_for(args: list[str]) -> typer.Typer:
    if args[:1] == ["--version"]:
        return build_app((), completion=False)
    if args and args[0] in COMMANDS:
        return build_app(args[:1], completion=False)
    return build_app()


def _run(args: list[str]) -> int:
    if args[:1] == ["help"]:
        args = [*args[1:], "--help"]
    try:
        return _app_for(args)(args, prog_name="advisor", standalone_mode=False) or 0
    except Unsupported as error:
        _refuse(error, args)
        return exit_status(error.findings) or 1
    except AdvisorError as error:
        return _complain(str(error), 2 if isinstance(error, InputError) else 1)
    except typer.Abort:
        return 130
    except SystemExit as error:  # Typer answers a closed pipe with status 1, which here means "no"
        if isinstance(error.__context__, BrokenPipeError):
            raise error.__context__ from None
        raise
    except Exception as error:
        # Typer has its own copy of Click in some releases, so a usage error is known by its shape.
        if not hasattr(error, "format_message"):
            raise
        if args in ([], ["fleet"]):  # the message is the help page
            print(error.format_message(), file=sys.stderr)
            return 2
        return _complain(_misuse(error.format_message(), args), 2)


def _refuse(error: Unsupported, args: list[str]) -> None:
    from advisor.cli import steps
    from advisor.render.refusal import print_refusal

    line = " ".join(args).partition(" -- ")[0].lower().replace("--format=", "--format ")
    as_json = "--json" in args or "--format json" in line
    print_refusal(error.findings, as_json)
    if not as_json:
        steps.print_step(steps.after_refusal((each.code for each in error.findings), args), stderr=True)


def _misuse(message: str, args: list[str]) -> str:
    """Typer's message, and where to read more."""
    from advisor.cli.options import UNMARKED_COMMAND, is_command

    if args[0] in ("check", "rehearse") and "--" not in args and is_command(args):
        return UNMARKED_COMMAND
    command = " ".join(["advisor", *(args[:1] if args[0] in COMMANDS else ())])
    command += f" {args[1]}" if args[0] == "fleet" and args[1] in ("probe", "selfcheck", "report") else ""
    message = " ".join(message.replace("Value error, ", "").split())
    message += "." * (message[-1] not in ".?")
    if args[0] in ("recommend", "export") and message.startswith("No such option"):
        message += " A flag for the engine goes after --."
    return f"{message} See `{command} --help`."


def _complain(message: str, status: int) -> int:
    from advisor.render.console import clean
    from advisor.support.secrets import redact

    print(f"advisor: {clean(redact(' '.join(message.splitlines())))}", file=sys.stderr)
    return status


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")
    try:
        status = _run(sys.argv[1:])
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the exit flushes it again
        status = 141
    sys.exit(status)
