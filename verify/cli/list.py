"""``theorem-check list``."""

from __future__ import annotations

import shutil
import textwrap
from collections.abc import Sequence

import click

from verify.cli import options


@click.command("list", short_help="Show the theorems, and the vocabulary of statements.")
@options.as_json
def command(as_json: bool) -> None:
    """Show the theorems with their claims, and the vocabulary with each word's meaning."""
    from theorems.language.vocabulary import ALIASES, CONVENTIONS, TOPICS
    from verify.certificates.discovery import Source, claim_id, library

    theorems = [Source(name).load_theorem()[0] for name in library()]
    claims = {each.id: [*dict.fromkeys(map(claim_id, each.claims))] for each in theorems}
    if as_json:
        listed = [{"id": t.id, "title": t.title, "claims": claims[t.id]} for t in theorems]
        words = [
            {"name": word.name, "usage": word.usage, "topic": topic, "meaning": word.meaning}
            for topic, members in TOPICS.items()
            for word in members
        ]
        options.echo_json({"theorems": listed, "vocabulary": words, "aliases": dict(ALIASES)})
        return
    _section("Theorems", [(t.id, f"{t.title} ({', '.join(claims[t.id])})") for t in theorems])
    for topic, members in TOPICS.items():
        _section(topic, [(word.usage, word.meaning) for word in members])
    _section("Other spellings", sorted(ALIASES.items()))
    click.echo(textwrap.fill(CONVENTIONS, 100))


def _section(heading: str, rows: Sequence[tuple[str, str]]) -> None:
    width = min(max(shutil.get_terminal_size((100, 0)).columns, 50), 100)
    wrapper = textwrap.TextWrapper(width, subsequent_indent=" " * 27, break_on_hyphens=False)
    lines = [wrapper.fill(f"  {name:24} {meaning}") for name, meaning in rows]
    click.echo("\n".join([heading, *lines, ""]))
