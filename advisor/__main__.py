"""The program's entry point."""

import gc
import os
import sys


def main() -> None:
    # A command is mostly imports, which leave no garbage: collecting then, or at exit, only costs time.
    gc.set_threshold(200_000)
    is_quick = sys.argv[1:2] in (["check"], ["recommend"])  # these leave no child, thread or file behind
    if is_quick:  # looking for pydantic's plugins means reading the records of every installed package
        os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    sys.stderr = sys.stderr or open(os.devnull, "w")  # noqa: PTH123, SIM115 (it was closed; open until the exit)
    try:
        if sys.stdout is None:
            raise OSError(0, "standard output is closed")
        from advisor.cli import main as run

        run()
    except SystemExit as end:
        if is_quick and isinstance(
            end.code, int
        ):  # the output is written, and tidying up would only take time
            os._exit(end.code)
        raise
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        # Such as a full disk. An ordinary exit would flush the output, and fail on that again.
        try:
            about = f"{error.filename!r}: " if error.filename else ""
            print(f"advisor: cannot go on: {about}{error.strerror or error}", file=sys.stderr, flush=True)
        finally:
            os._exit(2)
    finally:
        gc.freeze()


if __name__ == "__main__":
    main()
