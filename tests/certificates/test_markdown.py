import shlex

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from verify.certificates import markdown
from verify.certificates.figures import graph_svg
from verify.graphs import families

PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
awkward = st.text("ab1 \\`*_[]()<>|$~&#+-=.!;", min_size=1).map(lambda s: " ".join(s.split()))


def inline(source):
    """Each inline token of a page, with its kind."""
    return [(t.type, t.content) for block in PARSER.parse(source) for t in block.children or []]


@given(awkward.filter(bool))
def test_text_renders_as_itself(words):
    assert [block.type for block in PARSER.parse(markdown.text(words))][:1] == ["paragraph_open"]
    assert inline(markdown.text(words)) == [("text", words)]


@given(awkward.filter(bool))
def test_text_and_code_stay_in_their_cells(words):
    page = markdown.table(["x", "y:"], [[markdown.text(words), markdown.code(words)]])
    assert inline(page)[2:] == [("text", words), ("code_inline", words)]


@pytest.mark.parametrize("content", ["```", "a\n````\n# b", r"G?`\|"])
def test_nothing_closes_a_fence(content):
    assert [block.content for block in PARSER.parse(markdown.fenced(content))] == [content + "\n"]


def test_a_command_keeps_its_words():
    words = ["theorem-check", "describe", "G?`\\|", "it's $HOME"]
    assert shlex.split(markdown.shell(*words)) == words


def test_a_drawing_is_small_and_the_same_each_time():
    drawing = graph_svg(families.petersen())
    assert drawing == graph_svg(families.petersen())
    assert len(drawing) < 20_000
    assert all(f">{vertex}</text>" in drawing for vertex in range(10))
