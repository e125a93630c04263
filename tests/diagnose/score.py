"""How often `diagnose` names a refusal's cause: python -m tests.diagnose.score ANSWERS.jsonl...

The files are those that `python -m tests.search` writes. Each miss is printed, to be read.
"""

import json
import sys
import tempfile
from pathlib import Path

from advisor.catalog.store import Catalog
from advisor.diagnose import diagnose


def names_cause(finding, launch):
    """A signature's own cause, or a check with a setting that the launch gave."""
    given = [word.partition(".")[0] for word in launch["args"] if word.startswith("--")] + list(launch["env"])
    return finding.code != "engine-check-failed" or any(name in finding.fix for name in given)


def main(paths):
    answers = [json.loads(line) for path in paths for line in Path(path).read_text().splitlines()]
    refusals = [answer for answer in answers if answer["verdict"] == "refused"]
    db, named = Catalog(), 0
    with tempfile.NamedTemporaryFile(suffix=".log") as file:
        for answer in refusals:
            (log := Path(file.name)).write_text(answer["log"])
            found = [each.finding for each in diagnose(db, log).findings if each.finding.serious]
            if found and names_cause(found[0], answer["launch"]):
                named += 1
            else:
                print(answer["said"][:160], "\n   ", found[0].fix if found else "no match")
    print(f"{named} of {len(refusals)} causes were named")


if __name__ == "__main__":
    main(sys.argv[1:])
