"""Kustomize overlays, which hold only parts of a launch. They are refused, with what to do."""

from advisor.errors import InputError
from advisor.launch.formats.content import Content
from advisor.launch.text.context import ReadContext

NAME = "a Kustomize overlay"
WRITABLE = False


def matches(content: Content) -> bool:
    kind = content.root["kind"].string
    return kind == "Kustomization" or (
        not kind and any(item.string for item in content.root["resources"].items)
    )


def read(search: ReadContext, content: Content) -> None:
    raise InputError(f"{content.name} is {NAME}. Check what `kubectl kustomize` prints.")
