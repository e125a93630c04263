"""`python -m tests.docs.generate` writes the reference pages and the picture."""

import os
import subprocess
import sys
from pathlib import Path

from rich.console import Console
from rich.text import Text

from advisor.catalog.integrity import open_catalog
from tests.docs import code_pages, database_pages
from tests.docs.markdown import NOTICE, table
from tests.selfcheck.standing_page import adapters_page

DOCS = Path(__file__).parents[2] / "docs"
PICTURED = "advisor recommend --model deepseek-v4.1-flash --gpu mi355x"
PAGES = {
    "adapters.md": lambda db: adapters_page(db, table, NOTICE),
    "api.md": lambda db: code_pages.api_page(),
    "commands.md": lambda db: code_pages.commands_page(),
    "database.md": database_pages.database_page,
    "exports.md": code_pages.exports_page,
    "findings.md": database_pages.findings_page,
    "inputs.md": code_pages.inputs_page,
    "json.md": lambda db: code_pages.json_page(),
    "probe.md": lambda db: code_pages.probe_page(),
    "selfcheck.md": code_pages.selfcheck_page,
    "support.md": database_pages.support_page,
    "verify.md": lambda db: code_pages.verify_page(),
}


def pictured_output():
    environ = {**os.environ, "COLUMNS": "80", "FORCE_COLOR": "1", "NO_COLOR": "", "PATH": ""}
    command = [sys.executable, "-m", *PICTURED.split()]
    output = subprocess.run(command, env=environ, check=True, capture_output=True, text=True).stdout
    return Text.from_ansi(f"$ {PICTURED}\n{output}".rstrip())


def picture(output):
    with Path(os.devnull).open("w") as nowhere:
        console = Console(record=True, width=80, file=nowhere, force_terminal=True)
        console.print(output, soft_wrap=True)
    svg = console.export_svg(title="advisor", unique_id="advisor")
    head, _, rest = svg.partition("@font-face")  # the reader's own monospace font will do
    return head + rest[rest.index(".advisor-matrix") :]


if __name__ == "__main__":
    for name, write in PAGES.items():
        (DOCS / name).write_text(write(open_catalog()))
    (DOCS / "recommend.svg").write_text(picture(pictured_output()))
