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
    click.echo(CONVENTIONS)


def _section(heading: str, rows: Sequence[tuple[str, str]]) -> None:
    click.echo(heading)
    width = min(shutil.get_terminal_size((100, 0)).columns, 100)
    for name, meaning in rows:
        first = f"  {name:24} "
        click.echo(
            textwrap.fill(meaning, max(width, 50), initial_indent=first, subsequent_indent=" " * 27)
        )
    click.echo()
