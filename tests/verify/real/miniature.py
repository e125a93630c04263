"""`python -m tests.verify.real.miniature URL`, for a server of your own with random weights.

The verdict must be inconclusive, so leave development mode off: it reveals the random weights, which fails.
The control's failure keeps most requests from being sent, so a second run ignores it and counts every key as
recalled. Its statuses mean nothing: it shows whether the replies are read.
"""

import json
import sys
from unittest import mock

from advisor import api
from advisor.render.verification import verification_json


class Everything(list):
    def __contains__(self, key):
        return True


def main(url):
    plain = api.verify(url, seed=1)
    print(json.dumps({"plain": verification_json(plain)}), flush=True)
    with mock.patch("advisor.verify.asking.numbers_in", Everything):
        blind = api.verify(url, seed=1, max_context="20k")
    print(json.dumps({"every key counted as recalled": verification_json(blind)}))
    return plain.verdict != "inconclusive"


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
