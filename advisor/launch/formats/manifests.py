"""YAML inputs: telling a compose file, a manifest and an engine's config file apart."""

import json
import re

import yaml

from advisor.errors import InputError
from advisor.launch.formats import compose, config, kubernetes
from advisor.launch.text.artefacts import TABBED
from advisor.launch.text.context import ReadContext
from advisor.launch.text.nodes import YamlNode
from advisor.launch.text.process import Process
from advisor.launch.text.text import Text
from advisor.support.documents import compose_yaml

TAB_WIDTHS = (2, 4, 8)
_SURROGATE_PAIR = r"(?<!\\)\\u[dD][89abAB][\da-fA-F]{2}\\u[dD][c-fC-F][\da-fA-F]{2}"


def read(search: ReadContext, text: Text, outside: Process) -> None:
    """`outside` has the folder, and the variables of the user's env files."""
    if re.search(r"\{\{-? *(?:\.Values|\.Release|include |if |range )", text.text):
        raise InputError(f"{search.name} is a template; render it first, as with `helm template`")
    text, nodes = _parse(search, text)
    documents = [YamlNode(text, node) for node in nodes]
    for document in documents:
        compose.read(search, document, outside)
    kubernetes.read(search, [document for document in documents if not compose.is_compose(document)], outside)
    if search.found or not search.thorough or len(documents) != 1:
        return
    root = documents[0]
    if root["kind"].string == "Kustomization" or (root["resources"].items and not root["kind"]):
        raise InputError(f"{search.name} is a Kustomize overlay; check what `kubectl kustomize` prints")
    if root["model"].pairs or root["base"].pairs:
        raise InputError(f"{search.name} is a recipe, not yet a launch; check the command that it renders")
    if not (root["kind"] or compose.is_compose(root)):
        config.read(search, root, outside)


def _parse(search: ReadContext, text: Text) -> tuple[Text, list[yaml.Node]]:
    if text.text.lstrip().startswith(("{", "[")):  # JSON is YAML but for these
        text = text.sub(_SURROGATE_PAIR, lambda match: str(json.loads(f'"{match[0]}"')))
    try:
        return text, compose_yaml(text.text, search.name)
    except InputError as error:
        if not re.search(TABBED, text.text):
            raise
        for width in TAB_WIDTHS:
            spaced = text.sub(TABBED, lambda match: match[0].expandtabs(width))  # noqa: B023 (called at once)
            try:
                nodes = compose_yaml(spaced.text, search.name)
            except InputError:
                continue
            search.tab_width = width
            return spaced, nodes
        raise InputError(f"{error}; it has tabs, and YAML is indented with spaces") from error
