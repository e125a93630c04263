"""The program's entry point."""

import gc
import os
import sys


def main() -> None:
    # A command is mostly imports, which leave no garbage: collecting then, or at exit, only costs time.
    gc.set_threshold(200_000)
    sys.stderr = sys.stderr or open(os.devnull, "w")  # noqa: PTH123, SIM115 (it was closed; open until the exit)
    try:
        if sys.stdout is None:
            raise OSError(0, "standard output is closed")
        from advisor.cli import main as run

        run()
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
