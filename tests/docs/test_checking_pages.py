"""The examples on the pages about `check` run, and print what the pages show."""

import re
import shlex
from pathlib import Path

from click.testing import CliRunner

from verify.cli.main import main

DOCS = Path(__file__).parents[2] / "docs"


def test_the_check_page():
    page = DOCS / "check.md"
    command, output = re.search(
        r"(?s)\$ theorem-check (.*?)\n(.*?)```", page.read_text("utf-8")
    ).groups()
    assert CliRunner().invoke(main, shlex.split(command)).stdout == output


def test_the_testing_page():
    names = {}
    for code in re.findall(r"(?s)```python\n(.*?)```", (DOCS / "testing.md").read_text("utf-8")):
        exec(code, names)
    tests = [test for name, test in names.items() if name.startswith("test_")]
    assert len(tests) == 3
    for test in tests:
        test()
