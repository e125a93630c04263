"""A rule's examples: launches that it reports, and close ones that it lets pass."""

import re
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from advisor.catalog.conditions import Value
from advisor.catalog.store import Entry, Record

_VARIABLES = re.compile(r"^(?:\w+=\S*(?: +|$))*")


class ExampleTarget(Record):
    """What a launch is checked for. The fields are named like the options of `check`."""

    model: str | None = None  # a short name, or a checkpoint's id
    gpu: str | None = None
    gpus: int | None = None
    engine: str | None = None
    engine_version: str | None = None
    concurrency: int | None = None
    # What was found in the engine's environment, such as {package.aiter: false}.
    installed: dict[str, bool | str] = Field({})


def _as_example(entry: Any) -> Any:
    return {"launch": entry} if isinstance(entry, str) else entry


class Companion(Record):
    """A launch that runs beside an example's own."""

    launch: str
    model: str | None = None  # where it differs


class Example(ExampleTarget):
    """One launch, with whatever differs from the examples' common target."""

    launch: str = ""  # variables and then flags, as in a shell, without the program and the model
    # In place of a launch, for a rule about our own advice: the options of `recommend`, such as {tp: 16}.
    recommend: dict[str, Value] | None = None
    # For a rule about a group: launches that already run beside this one.
    beside: tuple[Annotated[Companion, BeforeValidator(_as_example)], ...] = ()

    def command(self, program: str, model: str) -> str:
        """The launch as a user would type it."""
        variables = _VARIABLES.findall(self.launch)[0]
        return " ".join([*variables.split(), program, model, self.launch.removeprefix(variables)]).strip()


Launches = Annotated[tuple[Annotated[Example, BeforeValidator(_as_example)], ...], Field(min_length=1)]


class Examples(Record):
    target: ExampleTarget
    fires: Launches
    passes: Launches

    def completed(self, example: Example) -> Example:
        """The example with the common target filled in."""
        return Example(**self.target.model_dump(exclude_unset=True) | example.model_dump(exclude_unset=True))


class Sample(Entry):
    """How `explain` fills in a text that is not a rule's: by running `example`, or with `values`."""

    section = "samples"
    key = None
    codes: tuple[str, ...] = ()  # of findings, or names of decisions; empty for all. The first value counts.
    example: Example | None = None
    values: dict[str, Value] = Field({})
