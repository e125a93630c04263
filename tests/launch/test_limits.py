"""What is too large, too deep or endless is refused with its limit; what people bring is not."""

import pytest

from advisor.errors import InputError

pytestmark = pytest.mark.timeout(60)

LAUNCH = "vllm serve m"
ALIASES = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))
CALLS = "f0() { :; }\n" + "".join(f"f{n + 1}() {{ f{n}; f{n}; }}\n" for n in range(25)) + "f25"
BEYOND = {
    "file size": ("a.yaml", "#" * (17 << 20), "16 MiB"),
    "script size": ("a.sh", "# note\n" * 200_000 + LAUNCH, "1 MiB"),
    "yaml depth": ("a.yaml", "[" * 101 + "]" * 101, "100 levels"),
    "yaml aliases": ("a.yaml", ALIASES, "1,000,000 values"),
    "yaml cycle": ("a.yaml", "a: &a [*a]", "1,000,000 values"),
    "subshells": ("a.sh", "( " * 5000 + LAUNCH + " )" * 5000, "64 levels"),
    "substitutions": ("a.sh", "a=" + "$(echo " * 500 + ")" * 500, "64 levels"),
    "defaults": ("a.sh", "a=" + "${b:-" * 3000 + "}" * 3000, "64 levels"),
    "eval of itself": ("a.sh", """a='eval "$a"'; eval "$a" """, "64 levels"),
    "doubling value": ("a.sh", "a=xxxxxxxxxxxxxxxx\n" + "a=$a$a\n" * 40, "limit of"),
    "doubling calls": ("a.sh", CALLS, "300,000 steps"),
    "launches": ("a.sh", "".join(f"{LAUNCH}{n}\n" for n in range(1100)), "1,024 launches"),
    "stray bytes in yaml": ("a.yaml", b"a: 1\n# mod\xe8le", r"a.yaml:2 .* UTF-8"),
    "binary": ("a.sh", "\x7fELF\0\0", "not a text file"),
}
WITHIN = {
    "long script": "".join(f'V{n}="${{V{n}:-{n}}}"\necho "step $V{n}"\n' for n in range(1500)) + LAUNCH,
    "long chain": " && ".join(["true"] * 50) + f" && {LAUNCH}",
    "endless loop": f"while true; do {LAUNCH}; sleep 1; done",
    "recursion": f"up() {{ {LAUNCH} || up; }}; up",
    "sources itself": f". ./a.sh\n{LAUNCH}",
    "sources a device": f". /dev/zero\n{LAUNCH}",
    "huge number": f"a=$((9 ** 9 ** 9 ** 9))\n{LAUNCH}",
}


@pytest.mark.parametrize("case", BEYOND)
def test_beyond_a_limit(saved, case):
    name, text, limit = BEYOND[case]
    with pytest.raises(InputError, match=limit):
        saved({name: text})


@pytest.mark.parametrize("case", WITHIN)
def test_within_the_limits(saved, seen, case):
    assert seen(saved({"a.sh": WITHIN[case]})) == [(["m"], {})]


def test_a_large_bundle_of_manifests(read):
    other = "kind: Service\nspec:\n  ports:\n" + "    - {name: http, port: 80}\n" * 10 + "---\n"
    pod = "kind: Pod\nspec: {containers: [{image: vllm/vllm-openai, args: [m]}]}"
    assert read(other * 1000 + pod, "all.yaml").launches[0].line == 14002
