"""Keeping tokens, keys and passwords out of what we print."""

import re
from collections.abc import Iterable

MASK = "REDACTED"  # a plain word, so that a masked script or manifest still parses

# The end of a variable's, a flag's or a key's name. `--max-num-batched-tokens` does not match.
_NAME = (
    r"(?i:(?<![a-z])(?<![be]os.)(?<!pad.)(?<!per.)(?<!think.)(?:hf|auth|access|api)?token"
    r"|(?:api|access|secret|private|auth|license|account|master|admin)[-_]?keys?"
    r"|secret|passw(?:or)?d|passphrase|credentials?|authorization|(?-i:(?<=[A-Z]_)(?:KEY|PASS|PAT)))"
)
_NAME_START = r"(?<![\w.-])[\w.-]{0,80}?"
_VALUE = r"""(?:\\"[^"\n]*\\"|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|\$\{[^}\n]*\}|[^\s"'\\;&|,)}\]`][^\s"'\\;&|`]*)"""
_GAP = r"""["']?(?:,?[ \t]*\\?\r?\n[ \t]*(?:- )?|,[ \t]*|[ \t]+)[ \t]*"""
# In each, the last group is the secret.
_BY_PLACE = (
    r"(?i:\b(?:bearer|authorization: basic) +)((?=[\w.~+/=-]{8})[\w.~+/=-]+)",
    rf"\$\{{\w{{0,80}}?{_NAME}:?[-=]([^}}\n]+)",
    rf"{_NAME_START}{_NAME}=({_VALUE})",
    rf"""(?:^|[{{,"']|- )[ \t]{{0,80}}{_NAME_START}{_NAME}\\?["']?:(?:[ \t]+|(?=\\?["']))({_VALUE})""",
    rf"""name["']?: *["']?\w{{0,80}}?{_NAME}["']?,?\s+["']?value["']?: *(?:[|>]-?\s+)?({_VALUE})""",
    rf"(?<![\w-])--[\w-]{{0,80}}?{_NAME}{_GAP}(?!-)({_VALUE})",
    r"://[^\s/:@]{0,200}:([^\s/]{1,500})(?=@)",
    r"://(\w{20,200})(?=@)",
    rf"\blogin (?:[^\n;&|]{{0,200}} )?-p +({_VALUE})",
    rf"\becho (?:-n )?({_VALUE})(?= *\|.{{0,200}}--password-stdin)",
    r"""\bcurl .{0,200}?(?:-u|--user) +["']?[\w.@-]{1,200}:([^\s"']+)""",
)
_HINTS = r"token(?![si])|key|secret|pass(?:w|ph)|credential|authoriz|bearer|_pa(?:ss|t)\b|@|login |curl "
_BY_SHAPE = (
    r"\b(?:hf_(?=[a-z]*[A-Z\d]|[a-z]{20})[A-Za-z\d]{8,}|(?:sk|nvapi|glpat|xox[abp])-[\w-]{12,}"
    r"|(?:gh[opsur]|github_pat)_\w{20,}|AKIA[A-Z\d]{16}|eyJ[\w-]{10,2000}\.[\w-]{10,}\.[\w-]+)"
)


def is_secret_name(name: str) -> bool:
    """Whether a variable or a flag of this name holds a secret."""
    return re.search(f"{_NAME}$", name[-80:]) is not None


def redact(text: str, values: Iterable[str] = ()) -> str:
    """`text` without what looks like a secret or stands where one does, and without any of `values`."""
    for value in sorted(filter(_distinctive, values), key=len, reverse=True):
        text = re.sub(rf"(?<![A-Za-z\d]){re.escape(value)}(?![A-Za-z\d])", MASK, text)
    # Compiling the patterns takes longer than reading a script, and most text has no need of them.
    if re.search(_HINTS, text.lower()):
        for pattern in (*_BY_PLACE, *_by_use(text)):
            text = re.sub(pattern, _mask, text, flags=re.MULTILINE)
    if any(
        start in text for start in ("hf_", "sk-", "nvapi-", "glpat-", "xox", "gh", "github_", "AKIA", "eyJ")
    ):
        text = re.sub(_BY_SHAPE, MASK, text)
    return text


def _by_use(text: str) -> list[str]:
    """A pattern for the assignments of variables that stand where a secret does, whatever their names."""
    names = set(re.findall(rf'{_NAME}[= ]"?\$\{{?([A-Za-z_]\w*)', text))
    return [rf"\b(?:{'|'.join(sorted(names))})=({_VALUE})"] if names else []


def _distinctive(value: str) -> bool:
    """A key such as `vllm` or `1` is masked where it stands as a key, and not wherever the word occurs."""
    return len(value) >= 8 or (len(value) >= 4 and not value.isalpha() and not value.isdigit())


def _mask(match: re.Match[str]) -> str:
    lead, value = match[0][: match.start(1) - match.start()], match[1]
    quote = next((mark for mark in ('\\"', '"', "'") if value.startswith(mark)), "")
    inner = value[len(quote) : len(value) - len(quote)]
    if not inner or re.match(r"\$[{(A-Z_]|\$[a-z_]+$|(?i:true|false|null|bearer|basic)$|[|>{\[]-?$", inner):
        return match[0]  # a reference to a secret is not one
    if lead.endswith((":", " ")) and not quote:  # the brackets that close a YAML collection stay
        return lead + MASK + value[len(value.rstrip(",]}")) :]
    return f"{lead}{quote}{MASK}{quote}"
