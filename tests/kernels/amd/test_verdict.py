import pytest

from tests.kernels.amd.__main__ import verdict

PRODUCT, LISTS = {"name": "attend", "multiplies": True}, {"name": "list_pages", "multiplies": False}


def result(kernels=(), functions=(), **more):
    return {"kernels": kernels, "functions": functions, "all_functions": functions, **more}


@pytest.mark.parametrize(
    ("found", "word"),
    [
        (result([PRODUCT], interpreted={"error": 1e-3, "kernels": ["attend"]}), "interpreted"),
        (result([PRODUCT], interpreted={"error": 1e-3, "kernels": ["attend_to_few_rows"]}), "compiled"),
        (result([PRODUCT], interpreted={"problem": "3 of 4 rows are off."}), "FAIL"),
        (
            result([PRODUCT], interpreted={"problem": "It has inline assembly.", "unavailable": True}),
            "compiled",
        ),
        (result([PRODUCT], ["reduce"]), "compiled"),
        (result([LISTS], ["opus"]), "driven"),
        (result(), "FAIL"),  # as when an engine falls back to torch
        ({"problem": "No module named aiter.", "unavailable": True}, "not run"),
        ({"problem": "CompilationError."}, "FAIL"),
    ],
)
def test_a_standing_claims_no_more_than_was_shown(found, word):
    assert verdict(found)[0] == word
