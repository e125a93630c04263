"""What every format is shown: a file's name, its text, and its YAML documents if it has any."""

import functools
import json
import re
from typing import TYPE_CHECKING

from advisor.errors import InputError
from advisor.launch.text import artefacts
from advisor.launch.text.text import Document, Text

if TYPE_CHECKING:  # PyYAML is slow to import, and a script has no need of it
    from advisor.launch.text.nodes import YamlNode

YAML_SUFFIXES = (".yaml", ".yml", ".json")
TAB_WIDTHS = (2, 4, 8)
_YAML_START = r"""---|\{\s*"|\[\s*\{|(?:- +)?["']?[\w./-]+["']?:(?:\s|$)"""
_SURROGATE_PAIR = r"(?<!\\)\\u[dD][89abAB][\da-fA-F]{2}\\u[dD][c-fC-F][\da-fA-F]{2}"


class Content:
    def __init__(self, name: str, document: Document) -> None:
        self.name = name
        self.document = document
        self.text = artefacts.plain(document) if document.name is not None else document.whole()
        self.code = re.sub(r"(?m)^[ \t]*#.*", "", self.text.text).lstrip()  # without whole-line comments
        self.named_yaml = name.lower().endswith(YAML_SUFFIXES)
        self.named_script = self.text.text.startswith("#!") or name.lower().endswith(
            artefacts.SCRIPT_SUFFIXES
        )
        self.may_be_yaml = self.named_yaml or (
            bool(re.match(_YAML_START, self.code[:200])) and not artefacts.is_script(document)
        )
        self.tab_width: int | None = None  # at which YAML that is indented with tabs could be read
        self.yaml_error: InputError | None = None

    @functools.cached_property
    def documents(self) -> "list[YamlNode]":
        """Empty if the text is not valid YAML; `yaml_error` then says why."""
        text = artefacts.continued(self.text)
        if text.text.lstrip().startswith(("{", "[")):  # JSON is YAML but for these
            text = text.sub(_SURROGATE_PAIR, lambda match: str(json.loads(f'"{match[0]}"')))
        try:
            return self._parse(text)
        except InputError as error:
            self.yaml_error = error
        if re.search(artefacts.TABBED, text.text):
            for width in TAB_WIDTHS:
                try:
                    documents = self._parse(_without_tabs(text, width))
                except InputError:
                    continue
                self.tab_width, self.yaml_error = width, None
                return documents
            self.yaml_error = InputError(f"{self.yaml_error}; it has tabs, and YAML is indented with spaces")
        return []

    @functools.cached_property
    def root(self) -> "YamlNode":
        """The file's one document. It is empty if there are several."""
        from advisor.launch.text.nodes import YamlNode

        return self.documents[0] if len(self.documents) == 1 else YamlNode(self.text, None)

    def with_values(self, values: dict[str, Text]) -> "YamlNode":
        """A Helm values file whose `{{ }}` parts are these values, or else unknown."""

        def meaning(match: re.Match[str]) -> Text:
            return values.get(match[1].strip("- ")) or Text.unknown("...", splits=False)

        return self._parse(self.root.source.sub(r"\{\{(-? *(?:\.|include )[^{}\n]*)\}\}", meaning))[0]

    def _parse(self, text: Text) -> "list[YamlNode]":
        from advisor.launch.text.nodes import YamlNode
        from advisor.support.documents import compose_yaml

        return [YamlNode(text, node) for node in compose_yaml(text.text, self.name)]


def _without_tabs(text: Text, width: int) -> Text:
    return text.sub(artefacts.TABBED, lambda match: match[0].expandtabs(width))
