"""Keeping tokens, keys and passwords out of what we print.

A value is masked if its name says token, key, secret or password, if it stands where a credential does, or
if it has the shape of a common token. A secret with none of these signs is not recognised.
"""

import functools
import re
from collections.abc import Iterable

MASK = "REDACTED"  # a plain word, so that a masked script or manifest still parses

# The end of a variable's, a flag's or a key's name. `--max-num-batched-tokens` does not match.
_LAST_WORD = (
    r"(?i:(?<![a-z])(?<![be]os.)(?<!pad.)(?<!per.)(?<!per.full.)(?<!think.)(?:hf|auth|access|api)?token"
    r"|(?:api|access|secret|private|auth|license|account|master|admin)[-_]?keys?"
    r"|secret|passw(?:or)?d|passphrase|credentials?|authorization|(?-i:(?<=[A-Z]_)(?:KEY|PASS|PAT|PWD))"
    # These are plain words too, as in `first_pass: x`, so in any other case they count only in an assignment.
    r"|(?<![a-z])(?<![a-z][-.])(?<!--)(?:pass|(?<=_)(?:pat|pwd))(?=\+?=)"
    r"|(?<![a-z])(?:tokens|keys)(?=\+?=\((?![\d\s]*\))))"
)
# In a variable's name the word may stand anywhere, unless a later word says that it holds something else.
_OTHER_THING = (
    "FILE|PATH|DIR|URL|URI|NAME|REF|IDS?|LEN|LENGTH|LIMIT|THRESHOLD|COUNT|NUM|SIZE"
    "|BUDGET|USAGE|MAP|PER|TTL|TIMEOUT|TYPE"
    "|RATIO|CAPACITY|MODE|BLOCK|PROB|ORACLE|ASSERT"
)
_VARIABLE = (
    r"(?<![A-Za-z])(?<![BE]OS_)(?<!PAD_)(?<!PER_)(?<!MAX_)(?<!MIN_)(?<!NUM_)"
    r"(?:TOKEN|(?:API|ACCESS|AUTH|HF)_?(?:KEY|TOKEN)S?|SECRETS?|PASSW(?:OR)?DS?|CREDENTIALS?|PRIVATE_KEY)"
    rf"\d{{0,4}}(?:_(?!(?:{_OTHER_THING})(?![A-Z]))[A-Z\d]{{1,20}}){{0,4}}"
)
_OTHER_CASE = (
    r"(?i:(?:api_?key|hf_token|secret|password)s?\d{0,4}(?:_(?:\d+|old|new|prod|dev|test|staging|value))?)"
)
# The engines' parsers take any start of a flag that no other flag shares.
_SHORTENED = (
    r"(?<=--)(?:(?:admin[-_])?api[-_]ke?|hf[-_]t(?:o|ok|oke)?|admin[-_]a(?:p|pi)?|ssl-keyfile-p[a-z]{0,7})"
)
_NAME = f"(?:{_LAST_WORD}|{_VARIABLE}|{_OTHER_CASE}|{_SHORTENED})"
# Each such name holds one of these in lower case. They are much quicker to compile than the whole pattern.
_IN_EVERY_NAME = (
    "token(?![si])|(?:api|access|auth|hf)_?tok|key|secret|pass|credential|authoriz|_pat|_pwd|--a[pd]|--hf.t"
)
_NAME_START = r"(?<![\w.-])[\w.-]{0,80}?"
_VALUE = r"""(?:\\"[^"\n]*\\"|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|\$\{[^}\n]*\}|[^\s"'\\;&|,)}\]`][^\s"'\\;&|`]*)"""
_GAP = r"""["']?(?:,?[ \t]*\\?\r?\n[ \t]*(?:- )?|,[ \t]*|[ \t]+)[ \t]*"""
# In each, the last group is the secret.
_BY_PLACE = (
    r"(?i:\b(?:bearer|authorization: basic) +)((?=[\w.~+/=-]{8})[\w.~+/=-]+)",
    rf"\$\{{\w{{0,80}}?{_NAME}:?[-=]([^}}\n]+)",
    rf"{_NAME_START}{_NAME}(?:\[[^\]\n]{{0,80}}\])?\+?=({_VALUE})",
    rf"\bread (?:[\w -]{{0,80}}?){_NAME}(?: \w+){{0,8}} *<<< *({_VALUE})",
    rf"\bprintf -v \w{{0,80}}?{_NAME} +(?:['\"]?%s['\"]? +)?({_VALUE})",
    rf"""\bvalue["']?: *({_VALUE})(?=\s+["']?name["']?: *["']?\w{{0,80}}?{_NAME}\b)""",
    rf"""(?:^|[{{,"']|- )[ \t]{{0,80}}{_NAME_START}{_NAME}\\?["']?:(?:[ \t]+|(?=\\?["']))({_VALUE})""",
    rf"""name["']?: *["']?\w{{0,80}}?{_NAME}["']?,?\s+["']?value["']?: *(?:[|>]-?\s+)?({_VALUE})""",
    rf"(?<![\w-])--[\w-]{{0,80}}?{_NAME}{_GAP}(?!-)({_VALUE})",
    r"://[^\s/:@]{0,200}:([^\s/]{1,500})(?=@)",
    r"://(\w{20,200})(?=@)",
    rf"\blogin (?:[^\n;&|]{{0,200}} )?-p +({_VALUE})",
    rf"(?:\bsshpass -p *|\bwandb login +(?!-)|--requirepass{_GAP})({_VALUE})",
    rf"\becho (?:-n )?({_VALUE})(?= *\|.{{0,200}}--password-stdin)",
    r"""\bcurl .{0,200}?(?:-u|--user) +["']?[\w.@-]{1,200}:([^\s"']+)""",
)
_WITHOUT_NAME = [each for each in _BY_PLACE if _NAME not in each]
# In each, the last group holds any number of secrets: an array, a list, a flag's values or a block of lines.
_KEY = rf"""(?<![A-Za-z\d]){_NAME}\\?["']?"""
_SEVERAL = (
    rf"{_NAME}\+?=\(([^()]{{0,4000}})(?=\))",
    rf"{_KEY}(?:: *|=)\[([^\[\]]{{0,4000}})(?=\])",
    rf"""(?<![\w-])--[\w-]{{0,80}}?{_NAME}((?:(?:[ \t]|\\\n)+(?![-#>]|\d>)"""
    rf"""(?:"[^"\n]*"|'[^'\n]*'|[\w+/=.~-]+)(?![^\s;&|)"'])){{2,20}})""",
    rf"^( *)[\w.-]{{0,80}}?{_NAME}:[ \t]*\r?\n((?:\1 *- [^\n:]*(?:\n|\Z))+)",
    rf"name: *\w{{0,80}}?{_NAME}\r?\n( *)value: *[|>][-+]?\r?\n((?:\1 +.*(?:\n|\Z))+)",
    rf"^( *)[\w.-]{{0,80}}?{_NAME}: *[|>][-+]?\r?\n((?:\1 +.*(?:\n|\Z))+)",
    rf"""{_NAME}(?:="?\$\(cat)? *<<-? ?['"]?(\w+)['"]?.*\n((?:(?!\s*\1\b).*\n){{1,200}})""",
    r"-----BEGIN [A-Z ]{0,40}PRIVATE KEY-----([\w\s+/=]+)",
)
_ITEM = r"""(?:\[[^\]\s]{0,80}\]=)?(\\?"[^"\n]*"|'[^'\n]*'|(?!- )[^\s"',\\]+)"""
_HINTS = (
    r"token(?![si])|key|secret|tokens\+?=|--(?:api|hf|admin).[kta]|_pwd|(?<![a-z])pa(?:ss|t)\+?=|"
    r"pass(?:w|ph)|sshpass|requirepass|credential|authoriz|bearer|_pa(?:ss|t)\b|://\S{0,800}@|login |curl "
)
_BY_SHAPE = (
    r"\b(?:hf_(?=[a-z]*[A-Z\d]|[a-z]{20})[A-Za-z\d]{8,}|(?:sk|nvapi|glpat|xox[abp])-[\w-]{12,}"
    r"|(?:gh[opsur]|github_pat)_\w{20,}|AKIA[A-Z\d]{16}|eyJ[\w-]{10,2000}\.[\w-]{10,}\.[\w-]+)"
)


@functools.lru_cache(maxsize=4096)
def is_secret_name(name: str) -> bool:
    """Whether a variable or a flag of this name holds a secret."""
    return bool(re.search(_IN_EVERY_NAME, name.lower()) and re.search(f"{_NAME}$", name[-80:]))


def redact(text: str, values: Iterable[str] = ()) -> str:
    """`text` without what looks like a secret or stands where one does, and without any of `values`."""
    for value in sorted(filter(_distinctive, values), key=len, reverse=True):
        text = re.sub(rf"(?<![A-Za-z\d]){re.escape(value)}(?![A-Za-z\d])", MASK, text)
    # Compiling the patterns takes longer than reading a script, and most text has no need of them.
    if re.search(_HINTS, text.lower()):
        named = re.search(_NAME, text) is not None
        for pattern in (each for each in _SEVERAL if named or _NAME not in each):
            text = re.sub(pattern, _mask_each, text, flags=re.MULTILINE)
        for pattern in [*_BY_PLACE, *_by_use(text)] if named else _WITHOUT_NAME:
            text = re.sub(pattern, _mask, text, flags=re.MULTILINE)
    if re.search(r"hf_|sk-|nvapi-|glpat-|xox|gh._|github_|AKIA|eyJ", text):
        text = re.sub(_BY_SHAPE, MASK, text)
    return text


def _by_use(text: str) -> list[str]:
    """A pattern for the assignments of variables that stand where a secret does, whatever their names."""
    names = set(re.findall(rf'{_NAME}[= ]"?\$\{{?([A-Za-z_]\w*)', text))
    return [rf"\b(?:{'|'.join(sorted(names))})=({_VALUE})"] if names else []


def _distinctive(value: str) -> bool:
    """A key such as `vllm` or `1` is masked where it stands as a key, and not wherever the word occurs."""
    return len(value) >= 8 or (len(value) >= 4 and not value.isalpha() and not value.isdigit())


def _mask_each(match: re.Match[str]) -> str:
    last = match.re.groups
    return match[0][: match.start(last) - match.start()] + re.sub(_ITEM, _mask, match[last])


def _mask(match: re.Match[str]) -> str:
    lead, value = match[0][: match.start(1) - match.start()], match[1]
    quote = next((mark for mark in ('\\"', '"', "'") if value.startswith(mark)), "")
    inner = value[len(quote) : len(value) - len(quote)]
    if not inner or re.match(r"\$[{(A-Z_]|\$[a-z_]+$|(?i:true|false|null|bearer|basic)$|[|>{\[]-?$", inner):
        return match[0]  # a reference to a secret is not one
    if not quote and value[0] in "([" and (MASK in value or not value.strip("([])")):
        return match[0]  # a list, whose items have been masked
    if lead.endswith((":", " ")) and not quote:  # the brackets that close a YAML collection stay
        return lead + MASK + value[len(value.rstrip(",]}")) :]
    return f"{lead}{quote}{MASK}{quote}"
