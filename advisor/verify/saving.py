"""The file for a bug report: the requests that show a failure, with what came back."""

import itertools
import json
from collections.abc import Callable
from dataclasses import asdict, replace
from pathlib import Path

from advisor import __version__
from advisor.errors import InputError
from advisor.support.files import write_atomically
from advisor.verify.results import ServerCheck, Verification


def with_requests_saved(verification: Verification, folder: Path, mask: Callable[[str], str]) -> Verification:
    """One new file for each failed check. A folder that cannot be written costs only that file."""

    def saved(check: ServerCheck) -> ServerCheck:
        stem = f"advisor-verify-{check.name}-{verification.seed}"
        paths = (folder / f"{stem}{f'-{n}' * (n > 1)}.json" for n in itertools.count(1))
        requests = [
            {**asdict(each), "body": {**each.body, "model": mask(each.body["model"])}}
            for each in check.requests
        ]
        report = {
            "advisor": __version__,
            "check": check.name,
            "reason": check.reason,
            "seed": verification.seed,
            "server": asdict(verification.server),
            "requests": requests,
        }
        try:
            folder.mkdir(parents=True, exist_ok=True)
            path = next(each for each in paths if not each.exists())
            write_atomically(path, json.dumps(report, indent=2).encode() + b"\n")
        except (OSError, InputError) as error:
            return replace(check, reason=f"{check.reason} The request could not be saved: {error}.")
        return replace(check, saved=path)

    return replace(
        verification,
        checks=tuple(saved(each) if each.status == "fail" else each for each in verification.checks),
    )
