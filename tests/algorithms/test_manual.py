import doctest
from pathlib import Path


def test_the_examples_in_the_manual():
    page = Path(__file__).parents[2] / "docs" / "algorithms.md"
    outcome = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert outcome.attempted > 0 and outcome.failed == 0
