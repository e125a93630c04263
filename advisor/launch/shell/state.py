"""One shell's state. Where the text does not decide a branch, every way is followed and then merged."""

import abc
import contextlib
from collections.abc import Callable, Iterator, Sequence

from tree_sitter import Node

from advisor.launch.shell.scope import ARGUMENTS, Scope, array, merge
from advisor.launch.shell.script import Script, Span
from advisor.launch.text.context import ReadContext
from advisor.launch.text.process import Arg, Process, Variable
from advisor.launch.text.text import Text

Follow = Callable[[ReadContext, Process], None]  # is given each program that the script would start


class Shell(abc.ABC):
    def __init__(self, search: ReadContext, scope: Scope, parent: Process, follow: Follow) -> None:
        self.search = search
        self.follow = follow
        self.parent = parent
        self.scope = scope
        self.live = True  # False after exit, return, break or continue, until a branch that goes on joins
        self.functions: dict[str, tuple[Script, Node]] = {}
        self.output: list[Text] = []
        self.stdin: Text | None = None
        self.trailing: Sequence[Span] = ()  # arguments that stand after a redirection
        self.last: Node | None = None  # the command to which they belong
        self.launched = -1  # how many commands had been seen when the latest launch was
        self.undecided = 0  # how many conditions have been followed both ways
        self.sourcing: list[str] = []
        self.locals: list[dict[str, Variable | None]] = []  # what each open call has shadowed
        self._calls: list[str] = []
        self._jumps: dict[str, list[Scope]] = {}

    def include(self, text: Text) -> None:
        """Follow more script in this shell."""
        script = Script(text)
        self.search.spend(10 + len(text) // 64)
        self.block(script, script.root.children)

    def block(self, script: Script, nodes: Sequence[Node]) -> None:
        for node in nodes:
            if self.live and node.is_named and node.type != "comment":
                following = node.next_sibling
                if following and following.type == "&":
                    first, running = len(self.search.found), self.scope.running
                    self.subshell(lambda: self.run(script, node))  # noqa: B023 (called at once)
                    self.search.place(first, detached=True)
                    self.scope.running = running | self.scope.started - set(range(first))
                else:
                    self.run(script, node)

    @abc.abstractmethod
    def run(self, script: Script, node: Node) -> None:
        """Follow one statement."""

    def assign(self, name: str, variable: Variable) -> None:
        """Give a new value; the variable stays exported if it was."""
        old = self.scope.variables.get(name)
        reasons = (self.scope.export_all, old.exported if old else False)
        exported = True if True in reasons else None if None in reasons else False
        earlier = old.definitions[-8:] if old else ()
        self.search.remember(name, variable.value)
        self.search.loose += [variable.items] if variable.items and self.search.thorough else []
        self.scope.variables[name] = variable._replace(
            exported=exported, definitions=earlier + variable.definitions
        )

    def call(self, name: str, arguments: Sequence[Arg]) -> None:
        if name in self._calls:  # recursion, as in a retry
            self.scope.status = None
            return
        self.search.spend(20)
        self._calls.append(name)
        self.locals.append({ARGUMENTS: self.scope.variables.get(ARGUMENTS)})
        self.scope.variables[ARGUMENTS] = array(arguments)
        with self.catching("return"):
            self.run(*self.functions[name])
        self.restore(self.locals.pop())
        self._calls.pop()

    def restore(self, shadowed: dict[str, Variable | None]) -> None:
        for name, variable in shadowed.items():
            if variable is None:
                self.scope.variables.pop(name, None)
            else:
                self.scope.variables[name] = variable

    def fork(self) -> Scope:
        self.search.spend(1 + len(self.scope.variables) // 32)
        return self.scope.copy()

    def here(self) -> Scope | None:
        return self.scope if self.live else None

    def resume(self, *scopes: Scope | None) -> bool:
        """Go on from wherever these branches have got to. False if none of them goes on."""
        merged = merge(scopes)
        self.scope, self.live = merged or self.scope, merged is not None
        return self.live

    def jump(self, kind: str) -> None:
        if kind in self._jumps:
            self._jumps[kind].append(self.fork())
            self.live = False

    @contextlib.contextmanager
    def catching(self, kind: str) -> Iterator[None]:
        """The place to which `exit`, `return`, `break` or `continue` leads."""
        outer = self._jumps
        self._jumps = {**outer, kind: []}
        yield
        self.resume(self.here(), *self._jumps[kind])
        self._jumps = outer

    def subshell(self, action: Callable[[], None]) -> None:
        outer, jumps = self.scope, self._jumps
        self.scope, self._jumps = self.fork(), {}
        with self.catching("exit"):
            action()
        outer.status, outer.started, outer.running = self.scope.status, self.scope.started, self.scope.running
        self.scope, self._jumps, self.live = outer, jumps, True

    def printed(self, action: Callable[[], None]) -> Text:
        """What `action` writes to standard output."""
        outer, self.output = self.output, []
        action()
        text, self.output = Text.join(self.output), outer
        return self.search.limited(text)

    def capture(self, script: Text) -> Text:
        """The output of $(script)."""
        with self.search.nested():
            return self.printed(lambda: self.subshell(lambda: self.include(script)))
