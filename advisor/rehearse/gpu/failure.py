"""Why a server stopped, and whether the real launch would stop there too."""

from dataclasses import replace
from pathlib import Path

from advisor.catalog.miniatures import Server
from advisor.diagnose import Diagnosis
from advisor.rehearse.errors import ENVIRONMENT, HEAD, first_error, in_words, is_refusal
from advisor.rehearse.results import EngineError, Status
from advisor.support.records import record


@record
class Failure:
    status: Status
    reason: str
    error: EngineError | None = None


def read_failure(server: Server, log: Path, diagnosis: Diagnosis, shortage_is_real: bool) -> Failure | None:
    """None if the log shows no error of its own, such as when the kernel killed a worker."""
    quote = diagnosis.first_error
    if quote is None:
        return None
    error = _exception(log.read_text("utf-8").split("\n"), quote.line, server.engine)
    error = error or EngineError("error", quote.text.partition(": error: ")[2] or quote.text)
    if error.kind == "ValidationError":  # pydantic's first line only counts the errors
        error = replace(error, message=quote.text)
    words = in_words(error)
    if server.out_of_memory.search(words):
        if shortage_is_real:
            return Failure("fail", words, error)
        return Failure(
            "not-run", f"The miniature ran out of memory, and the real launch may not. {words}", error
        )
    refused = is_refusal(error, server.engine) or (": error: " in quote.text and not error.frames)
    crashed = server.crash.search(words) or (diagnosis.served and error.kind not in ENVIRONMENT)
    if (refused or crashed or diagnosis.explained) and not server.installation.search(words):
        return Failure("fail", words, error)
    return Failure("not-run", f"This may come from the installation or the miniature. {words}", error)


def _exception(lines: list[str], number: int, engine: str) -> EngineError | None:
    """The exception that is raised on this line. Earlier tracebacks may belong to warnings."""
    start = next((index for index in reversed(range(number)) if lines[index].endswith(HEAD)), None)
    if start is None or first_error("\n".join(lines[start : max(number - 3, start)]), engine):
        return None
    return first_error("\n".join(lines[start:]), engine)
