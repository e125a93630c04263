"""How each engine spells a setting. Which spelling a build has is for its inventory to say."""

import copy
import functools
from collections.abc import Collection, Mapping
from typing import Any, Literal

from pydantic import Field, model_validator

from advisor.catalog.conditions import Value
from advisor.catalog.facts import FactType
from advisor.catalog.inventory import Inventory
from advisor.catalog.store import Catalog, Entry, Record
from advisor.support.identity import Same


class Spelling(Record):
    name: str  # a variable, a flag, or a path in a JSON flag
    values: dict[str, Value] = Field({})  # the engine's words for the setting's values, where they differ

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, data: Any) -> Any:
        return {"name": data} if isinstance(data, str) else data

    def read(self, value: Any) -> Any:
        return self.values.get(value, value) if isinstance(value, str) else value

    def write(self, value: Value) -> Value:
        return next((word for word, meant in self.values.items() if meant == value), value)


class Setting(Record):
    # The first that a build has is the one we write.
    spellings: tuple[Spelling, ...] = Field(min_length=1, alias="names")
    default: Value = None  # unless the build's source gives one
    # presence: only being given counts. words: rules see them as one text. foreign: not the engine's own.
    kind: Literal["value", "presence", "words", "foreign"] = "value"
    case: Literal["lower", "upper"] | None = None  # the engine ignores letter case, and rules use this one
    set_by_images: bool = False  # a variable that container images are known to set
    formerly: tuple[str, ...] = ()  # names that did this job in other releases, but not just the same way
    renamed: str = "setting-renamed"  # the notice for a spelling from another release
    # The settings that do its job in a build that has none of its names, written like a rule's repair.
    replaced_by: dict[str, Value] = Field({})
    # The inventories give the type and the values. These say what they cannot.
    type: FactType | None = None
    values: tuple[str, ...] = ()

    @property
    def stays_as_typed(self) -> bool:
        """What the rules see of it cannot be written back into a launch."""
        return self.kind in ("presence", "words")

    def fold(self, value: Any) -> Any:
        return getattr(value, self.case)() if self.case and isinstance(value, str) else value


class Dialect(Entry):
    section = "dialects"
    key = None
    engine: str
    settings: dict[str, Setting]


def settings_of(db: Catalog, engine: str) -> dict[str, Setting]:
    dialects = [dialect for dialect in reversed(db.all(Dialect)) if dialect.engine == engine]
    return {name: setting for dialect in dialects for name, setting in dialect.settings.items()}


class SettingNames:
    """One build's words for the settings."""

    def __init__(self, db: Catalog, inventory: Inventory) -> None:
        self.inventory = inventory
        self.settings = settings_of(db, inventory.engine)
        self.spellings = {
            name: [
                each for each in setting.spellings if setting.kind == "foreign" or inventory.has(each.name)
            ]
            for name, setting in self.settings.items()
        }
        self.by_head: dict[str, list[str]] = {}  # the settings that each variable or whole flag can give
        for name, spellings in self.spellings.items():
            for each in spellings:
                self.by_head.setdefault(inventory.canonical(each.name).partition(".")[0], []).append(name)
        # The settings that this build takes as a flag, and as a variable.
        names = [(name, each.name) for name, spellings in self.spellings.items() for each in spellings]
        self.flags = {setting for setting, name in names if name.startswith("-")}
        self.variables = {setting for setting, name in names if not name.startswith("-")}
        self.set_by_images = {setting for setting in self.variables if self.settings[setting].set_by_images}
        # The setting that each name spells, in this build or another.
        self.spelled = {
            each.name: name for name, record in self.settings.items() for each in record.spellings
        }
        self.known_as: dict[str, list[str]] = {}  # also by the names that did a setting's job in other ways
        for name, record in self.settings.items():
            for word in (*(each.name for each in record.spellings), *record.formerly):
                self.known_as.setdefault(word, []).append(name)
        # Another engine's settings are null here, so that one rule can serve both.
        self.defaults: dict[str, Value] = {
            name: None for dialect in db.all(Dialect) for name in dialect.settings
        }
        self.defaults.update({name: self._default(name) for name in self.settings})
        # The facts of a launch that gives no setting.
        self.blank = {**{f"given.{name}": False for name in self.defaults}, **self.defaults}

    def _default(self, setting: str) -> Value:
        record = self.settings[setting]
        for spelling in self.spellings[setting] if record.kind == "value" else ():
            if (default := self.inventory.default(spelling.name)) is not None:
                value: Value = self.fold(setting, spelling.read(default))
                return value
        return record.default

    def fold(self, setting: str, value: Any) -> Any:
        return self.settings[setting].fold(value)

    def name(self, setting: str) -> str | None:
        """What this build calls a setting, if it has it."""
        spellings = self.spellings.get(setting)
        return spellings[0].name if spellings else None

    def prefer(self, names: Collection[str]) -> None:
        """Where a setting has several spellings, keep to the one among `names`."""
        # A new dictionary, since copies of this object share the old one.
        self.spellings = self.spellings | {
            setting: sorted(self.spellings[setting], key=lambda spelling: spelling.name not in names)
            for name in names
            for setting in self.known_as.get(name, ())
            if len(self.spellings[setting]) > 1
        }

    def supports(self, setting: str, value: Value) -> bool:
        if self.name(setting) is None:
            return False
        spelling = self.spellings[setting][0]
        choices, word = self.inventory.choices(spelling.name), spelling.write(value)
        return not choices or str(word).lower() in {str(choice).lower() for choice in choices}

    def write(self, settings: Mapping[str, Value]) -> dict[str, Value]:
        """Settings under this build's names, in the order in which the dialect lists them."""
        return {
            spellings[0].name: spellings[0].write(settings[setting])
            for setting, spellings in (self.spellings.items() if settings else ())
            if setting in settings and spellings
        }


def setting_names(db: Catalog, inventory: Inventory) -> SettingNames:
    """A copy of the caller's own, which may come to prefer some spellings. It is quick to make."""
    return copy.copy(_setting_names(db, Same(inventory)))


@functools.lru_cache(maxsize=32)
def _setting_names(db: Catalog, inventory: Same[Inventory]) -> SettingNames:
    return SettingNames(db, inventory.value)
