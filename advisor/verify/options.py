"""How a run is to go, as the command line and the API both give it."""

import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path

from advisor.errors import InputError
from advisor.support.records import record
from advisor.target.request import read_request


@record
class Options:
    api_key_env: str | None = None
    max_context: int | str | None = None
    mono_limit: int | None = None
    thorough: bool = False
    only: Sequence[str] = ()
    seed: int | None = None
    timeout: float = 600.0
    dry_run: bool = False
    save_to: Path | None = None
    announce: Callable[[str], None] = lambda text: None  # for the cost, which must stay on the screen
    tell: Callable[[str], None] = lambda text: None

    def __post_init__(self) -> None:
        if not 0 < self.timeout < 1e6:
            raise InputError("--timeout takes a number of seconds above 0")
        if self.mono_limit is not None and not 1 <= self.mono_limit <= 128:
            raise InputError("--mono-limit takes a number of requests from 1 to 128")
        if self.api_key_env is not None and not self.key:
            # People put the key itself here, so only what looks like a variable's name is repeated.
            name = self.api_key_env if re.fullmatch("[A-Z]+(_[A-Z]+)*", self.api_key_env) else "that variable"
            raise InputError(
                f"--api-key-env takes the name of a variable with the key, and {name} is not set"
            )
        if self.context is not None and self.context < 512:
            raise InputError("--max-context takes at least 512 tokens")

    @property
    def key_variable(self) -> str:
        return "OPENAI_API_KEY" if self.api_key_env is None else self.api_key_env

    @property
    def key(self) -> str:
        return os.environ.get(self.key_variable, "").strip()

    @property
    def context(self) -> int | None:
        try:
            return read_request({"context": self.max_context}).context
        except InputError as error:
            raise InputError(str(error).replace("--context", "--max-context", 1)) from None
