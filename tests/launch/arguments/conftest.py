import shlex

import pytest

from advisor.catalog.inventory import release_inventory
from advisor.launch.arguments.reading import read_launch
from advisor.launch.rewrite.amend import amend

NEWEST = {"vllm": "0.35.0", "sglang": "1.0.1"}


@pytest.fixture(scope="session")
def reading(db, read):
    """What a release makes of a line of shell, or of a source's launch."""

    def parse(script, release=None):
        (launch,) = (read(script) if isinstance(script, str) else script).launches
        inventory = release_inventory(db, launch.engine, release or NEWEST[launch.engine])
        return read_launch(db, launch, inventory)

    return parse


@pytest.fixture(scope="session")
def amended(db, read):
    """A line of shell after the changes, as words."""

    def change(script, changes):
        source = read(script)
        (launch,) = source.launches
        inventory = release_inventory(db, launch.engine, NEWEST[launch.engine])
        result = source.edited({0: amend(db, launch, inventory, changes)})
        assert amend(db, result.launches[0], inventory, changes) == []
        return shlex.split(result.text)

    return change
