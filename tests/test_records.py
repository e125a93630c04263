"""A record behaves as a frozen dataclass does."""

import dataclasses
import pickle

import pytest

from advisor.support.records import record


@record
class Sample:
    name: str
    size: int = 1
    parts: list = dataclasses.field(default_factory=list)


def test_a_record_takes_its_fields_in_order_or_by_name():
    sample = Sample("a", parts=[1])
    assert dataclasses.asdict(sample) == {"name": "a", "size": 1, "parts": [1]}
    assert pickle.loads(pickle.dumps(sample)) == sample != dataclasses.replace(sample, size=2)
    assert Sample("a").parts is not Sample("a").parts


@pytest.mark.parametrize(("ordered", "named"), [((), {}), (("a",), {"sise": 2}), (("a", 1, [], 2), {})])
def test_a_missing_or_unknown_field_is_refused(ordered, named):
    with pytest.raises(TypeError):
        Sample(*ordered, **named)
