"""Model families: their features, how their config.json is read, and where advisor covers them."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field, field_validator

from advisor.catalog.conditions import Condition, Facts, Range, Test, Value, holds
from advisor.catalog.facts import DerivedFactTable
from advisor.catalog.models import Geometry
from advisor.catalog.notices import notice
from advisor.catalog.store import Catalog, Entry, Record
from advisor.errors import NotCovered

# What a config.json gives besides the geometry.
OTHER_FIGURES = ("max_context", "draft_layers", "dspark_tokens")


class Reading(Record):
    """One way to get a figure from config.json. A list with an entry for each layer gives its sum."""

    key: str
    at: str | None = None  # a key that lists the layers which count
    where: Test | None = None  # count the entries that pass this test
    pooled: bool = False  # an entry n counts as 1/n: the layer pools n tokens into a cache row
    # Keys to combine the figure with. One that the config lacks changes nothing.
    plus: str | None = None
    times: str | None = None
    over: str | None = None


def _as_readings(given: Any) -> Any:
    readings = given if isinstance(given, list | tuple) else [given]
    return [{"key": each} if isinstance(each, str) else each for each in readings]


class Family(Entry):
    """Models that an engine serves with the same code."""

    section = "families"
    name: str
    covered: tuple[Condition, ...] = ()  # on the engine, its release and the GPU; any one is enough
    features: dict[str, Value] = Field({})  # facts for rules to test
    config_sections: tuple[str, ...] = ("text_config",)  # nested objects whose keys count as the config's own
    # For each figure, the first reading whose key is in the config. Without one, the model's entry gives it.
    config_keys: dict[str, Annotated[tuple[Reading, ...], BeforeValidator(_as_readings)]] = Field(default={})
    # How to recognise those of its models that have no entry.
    titles: tuple[str, ...] = ()  # the start of a checkpoint's name, without the organisation
    model_types: tuple[str, ...] = ()
    architectures: tuple[str, ...] = ()

    @field_validator("config_keys")
    @classmethod
    def _are_figures(cls, readings: dict[str, Any]) -> dict[str, Any]:
        if unknown := readings.keys() - {*Geometry.model_fields, *OTHER_FIGURES}:
            raise ValueError(
                f"{min(unknown)!r} is not a field of a geometry, nor {' or '.join(OTHER_FIGURES)}"
            )
        return readings


def family_named(db: Catalog, name: str) -> Family:
    """A site may name a family without describing it. It is covered if the site says what it runs."""
    if family := db.index(Family).get(name):
        return family
    tables = db.all(DerivedFactTable)
    tested = [*(table.when for table in tables), *(case.when for table in tables for case in table.cases)]
    return Family(
        name=name,
        covered=({},) if any(names_family(condition, name) for condition in tested) else (),
        features={feature: None for known in db.all(Family) for feature in known.features},
    )


def names_family(condition: Condition, name: str) -> bool:
    test = condition.get("family", ())
    return not isinstance(test, Range) and name in test


def family_facts(db: Catalog, name: str) -> dict[str, Value]:
    return {"family": name, **family_named(db, name).features}


def is_covered(family: Family, facts: Facts) -> bool:
    return any(holds(condition, facts) is not False for condition in family.covered)


def model_not_covered(db: Catalog, model: str, family: str | None = None, where: str = "") -> NotCovered:
    return NotCovered([notice(db, "model-not-covered", model=model, where=where)], family)
