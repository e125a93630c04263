"""Shell scripts, pasted commands and command lines.

Exports, defaults such as `${TP:-4}`, arrays, functions, branches, loops, arithmetic, heredocs, `eval`,
`bash -c` and sourced files are followed. Where the text does not decide a branch, only what holds in all of
its ways is kept. A final `"$@"` counts as empty.

In `docker`, `podman` or `nerdctl` `run` and `exec`, only the variables that are passed in count. A script
or a `--config` file is read from a heredoc, from this host or through a mount. Docker's env files keep
their quotes, while advisor's own `--env-file` is read as dotenv reads one.
"""

from advisor.launch.formats.content import Content
from advisor.launch.programs import commands
from advisor.launch.shell.control import run_script
from advisor.launch.text import artefacts
from advisor.launch.text.context import ReadContext

NAME = "a script"
WRITABLE = True


def matches(content: Content) -> bool:
    return not content.named_yaml


def read(search: ReadContext, content: Content) -> None:
    search.is_yaml, search.is_script = False, artefacts.is_script(content.document)
    in_file = content.document.name is not None  # a command line has no prompts to take off
    text = artefacts.commands(content.text) if in_file else content.text
    run_script(search, text, search.outside, commands.follow)
    if search.thorough and not (search.found or search.uncovered):
        commands.follow_loose(search)
