"""From the names that a launch gives to the settings that rules speak of."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from advisor.catalog.conditions import Value
from advisor.catalog.dialects import SettingNames, Spelling
from advisor.launch.arguments.given import ArgumentValue, ParsedArguments
from advisor.launch.model import Launch


@dataclass
class LaunchSettings:
    values: dict[str, Value] = field(default_factory=dict)
    unknown: set[str] = field(default_factory=set)  # given, with a value that could not be resolved
    places: dict[str, ArgumentValue] = field(default_factory=dict)
    # Settings that the launch leaves out, as far as it could be seen.
    unseen_flags: set[str] = field(default_factory=set)
    unseen_variables: set[str] = field(default_factory=set)


def stated(setting_names: SettingNames, launch: Launch, reading: ParsedArguments) -> LaunchSettings:
    """`setting_names` comes to prefer the spellings that the launch uses, so that a fix keeps to them."""
    result = LaunchSettings()
    setting_names.prefer(reading.given)
    heads = {name.partition(".")[0] for name in (*reading.given, *launch.env)}
    present = {setting for head in heads for setting in setting_names.by_head.get(head, ())}
    for name in filter(present.__contains__, setting_names.settings):  # a launch gives few of them
        spellings, is_foreign = setting_names.spellings[name], setting_names.settings[name].kind == "foreign"
        given = _variables(launch, spellings) if is_foreign else reading.given
        if not (uses := list(_uses(setting_names, spellings, given))):
            continue
        values = [_value(setting_names, name, spelling, given) for spelling, given in uses]
        # Of two spellings, the one that switches something on counts.
        index = next((n for n, value in enumerate(values) if value != [setting_names.defaults[name]]), 0)
        result.places[name] = uses[index][1]
        if values[index]:
            result.values[name] = values[index][0]
        else:
            result.unknown.add(name)
    if not reading.complete:
        result.unseen_flags = setting_names.flags - result.places.keys()
    if launch.image or not launch.env_complete:
        unseen = setting_names.set_by_images if launch.env_complete else setting_names.variables
        result.unseen_variables = unseen - result.places.keys() - result.unseen_flags
    return result


def _variables(launch: Launch, spellings: list[Spelling]) -> dict[str, ArgumentValue]:
    words = ((each.name, launch.env[each.name]) for each in spellings if each.name in launch.env)
    return {name: ArgumentValue(word.text, word.known, word.span) for name, word in words}


def _uses(
    setting_names: SettingNames, spellings: list[Spelling], given: Mapping[str, ArgumentValue]
) -> Iterator[tuple[Spelling, ArgumentValue]]:
    for spelling in spellings:
        name = setting_names.inventory.canonical(spelling.name)
        whole = given.get(name.partition(".")[0])
        if name in given:
            yield spelling, given[name]
        elif whole and not whole.known:
            yield spelling, whole


def _value(
    setting_names: SettingNames, setting: str, spelling: Spelling, given: ArgumentValue
) -> list[Value]:
    """The setting's value in a list, which is empty if it is not known."""
    if not given.known:
        return []
    if setting_names.settings[setting].kind == "presence":
        return [given.value is not None]
    value = setting_names.fold(setting, spelling.read(given.value))
    if isinstance(value, list) and setting_names.settings[setting].type == "text":
        return [" ".join(map(str, value))]  # a flag that takes several words
    return [value] if value is None or isinstance(value, bool | int | float | str) else []
