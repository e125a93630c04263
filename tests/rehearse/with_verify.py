"""`advisor`, whose GPU rehearsal also questions its server with tests.verify.real.miniature."""

import contextlib
import sys
from unittest import mock

from advisor.__main__ import main
from advisor.rehearse.gpu.attempt import Attempt
from advisor.rehearse.results import Stage
from tests.verify.real import miniature


def verifying():
    usual = Attempt._requests

    def requests(attempt, run, client):
        usual(attempt, run, client)
        if all(stage.status == "pass" for stage in attempt.stages if stage.needed):
            with contextlib.redirect_stdout(sys.stderr):
                wrong = miniature.main(f"http://127.0.0.1:{client.port}")
            reason = "verify gave a verdict on random weights." if wrong else ""
            attempt.stages.append(Stage("verify", "fail" if wrong else "pass", reason))

    return mock.patch.object(Attempt, "_requests", requests)


if __name__ == "__main__":
    with verifying():
        main()
