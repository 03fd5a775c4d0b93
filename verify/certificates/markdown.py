"""Markdown that survives GitHub, in which users' text stays text."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

_ACTIVE = re.compile(r"[\\`*\[\]<>|$~&]|(?<![^\W_])_|_(?![^\W_])|^[#+=-]|(?<=^\d)[.)]|#$")


def text(value: object) -> str:
    r"""One line that renders as itself, in a table too.

    Examples
    --------
    >>> print(text("a*b | max_degree <= _n_"))
    a\*b \| max_degree \<= \_n\_
    """
    escaped = _ACTIVE.sub(r"\\\g<0>", " ".join(str(value).split()))
    return re.sub(r"^(\d+)([.)] )", r"\1\\\2", escaped)


def paragraphs(prose: str) -> str:
    """A docstring as text, with its blank lines kept."""
    return "\n\n".join(map(text, re.split(r"\n\s*\n", prose.strip())))


def _backticks(content: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", content))])


def code(value: object) -> str:
    """Inline code. ``table`` takes care of any pipe in it."""
    content = " ".join(str(value).splitlines())
    ticks, pad = _backticks(content, 1), " " * ("`" in content or not content)
    return f"{ticks}{pad}{content}{pad}{ticks}"


def fenced(content: object, language: str = "text") -> str:
    """A code block that nothing in the content can close."""
    fence = _backticks(str(content), 3)
    return f"{fence}{language}\n{str(content).rstrip()}\n{fence}"


def inline_math(latex: str) -> str:
    """A formula within a line, in the form in which GitHub leaves backslashes alone."""
    return f"$`{' '.join(latex.split())}`$"


def display_math(latex: str) -> str:
    """A formula on its own. GitHub typesets it only at the top level, not inside a list."""
    return fenced(latex, "math")


def for_jupyter(content: str) -> str:
    """The same page with its formulas between dollars, as notebooks want them."""
    content = re.sub(r"(?ms)^```math\n(.*?)\n```$", r"$$\n\1\n$$", content)
    return re.sub(r"\$`(.*?)`\$", r"$\1$", content)


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A table of cells that are Markdown already. A heading that ends in ":" aligns right."""

    def line(cells: Iterable[object]) -> str:
        return "| " + " | ".join(re.sub(r"(?<!\\)\|", r"\\|", str(cell)) for cell in cells) + " |"

    rule = ["--:" if heading.endswith(":") else "---" for heading in header]
    return "\n".join(map(line, [[heading.removesuffix(":") for heading in header], rule, *rows]))


def link(label: object, path: str | Path) -> str:
    """A link to a file, by its path from the certificate's folder."""
    return f"[{text(label)}]({quote(Path(path).as_posix())})"


def image(caption: object, path: str | Path) -> str:
    """A figure, by its path from the certificate's folder."""
    return "!" + link(caption, path)


def shell(*words: object) -> str:
    """A command line that passes exactly these words."""
    return shlex.join(map(str, words))


def counted(count: int, noun: str, plural: str = "") -> str:
    """As in "1 graph" and "1,044 graphs"."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


@cache
def _environment() -> Any:
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    helpers = text, paragraphs, code, fenced, inline_math, display_math, table, link, image, shell
    environment.filters.update({helper.__name__: helper for helper in (*helpers, counted)})
    environment.globals.update(table=table, shell=shell)
    return environment


def render(template: str, **values: object) -> str:
    """Fill a Jinja template of this folder, in which the helpers above are filters."""
    return _environment().get_template(template).render(values).strip() + "\n"
