"""Help pages: the commands by job, and a command's options by topic."""

from collections import defaultdict
from typing import Any

from typer.core import TyperCommand, TyperGroup

JOBS = {
    "Plan a launch": ("recommend", "export"),
    "Test it before you load the weights": ("check", "selfcheck", "rehearse"),
    "Test a server, or find its fault": ("verify", "diagnose"),
    "Look at your nodes": ("probe", "fleet"),
    "Look up or add to what advisor knows": ("explain", "list", "add-release"),
}


# The context and the formatter are Click's or, in some releases, those of Typer's own copy of it.
class ByJob(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, self.commands))
        for job, names in JOBS.items():
            rows = [(name.ljust(width), self.commands[name].get_short_help_str(80)) for name in names]
            with formatter.section(job):
                formatter.write_dl(rows)


class ByTopic(TyperCommand):
    """An argument is shown by its metavar alone, without the Python type or the brackets that Typer adds."""

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return [
            "[OPTIONS]",
            *(str(each.metavar) for each in self.params if each.param_type_name == "argument"),
        ]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        topics: dict[str, list[tuple[str, str]]] = defaultdict(list, Arguments=[], Options=[])
        for each in self.get_params(ctx):
            if each.param_type_name == "argument":
                topics["Arguments"].append((str(each.metavar), getattr(each, "help", None) or ""))
            elif row := each.get_help_record(ctx):
                topics[getattr(each, "rich_help_panel", None) or "Options"].append(row)
        for title, rows in topics.items():
            if rows:
                with formatter.section(title):
                    formatter.write_dl(rows, col_max=24)
