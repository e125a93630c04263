"""Following a script: each kind of statement goes to the module that understands it."""

from tree_sitter import Node

from advisor.launch.shell import compound, redirects, simple
from advisor.launch.shell.expansion import Expander
from advisor.launch.shell.scope import ARGUMENTS, Scope, array, unknown_words
from advisor.launch.shell.script import Script
from advisor.launch.shell.state import Follow, Shell
from advisor.launch.text.context import ReadContext
from advisor.launch.text.process import Process, Variable
from advisor.launch.text.text import Text

SIMPLE = frozenset(
    {"command", "declaration_command", "unset_command", "variable_assignment", "variable_assignments"}
)


def run_script(search: ReadContext, text: Text, process: Process, follow: Follow) -> None:
    """Follow a new shell that is given `text`; `process.args` are $0, $1 and so on."""
    scope = Scope(dict(process.env), process.folder, process.env_complete)
    scope.variables["0"] = scope.variables["BASH_SOURCE"] = Variable(process.args[0].value, exported=False)
    scope.variables[ARGUMENTS] = array(process.args[1:])
    shell = _Interpreter(search, scope, process, follow)
    with shell.catching("exit"):
        shell.include(text)
    if search.thorough and not search.found:
        for name in list(shell.functions):
            if not search.found:
                shell.subshell(lambda: shell.call(name, [unknown_words("$@")]))  # noqa: B023 (called at once)


class _Interpreter(Shell):
    def run(self, script: Script, node: Node) -> None:
        self.search.spend(2)
        words = Expander(self, script)
        if node.type in SIMPLE:
            simple.run(words, node)
            return
        with self.search.nested():
            if node.type == "redirected_statement":
                redirects.run(words, node)
            else:
                compound.run(words, node)
