"""GML and GraphML. Vertices are told apart by their ids, so labels may be missing or repeated."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from xml.parsers import expat

from verify.graphs.convert import DIRECTIONS, WEIGHTS, simplify
from verify.graphs.formats import NUMBER, Labelled
from verify.graphs.graph6 import MalformedLine, shown

_GML_TOKEN = re.compile(r'"[^"]*"?|#[^\n]*|[\[\]]|[^\s\[\]"]+|\n')


@dataclass
class _Draft:
    """A graph whose edges may come before their ends are declared."""

    changes: Counter[str]
    directed: bool = False
    vertices: dict[str, int] = field(default_factory=dict)
    edges: list[tuple[int, str | None, str | None]] = field(default_factory=list)

    def declare(self, line: int, name: str | None) -> None:
        if name is None or name in self.vertices:
            cause = "a node has no id" if name is None else f"a second node has the id {name!r}"
            raise MalformedLine(line, cause)
        self.vertices[name] = len(self.vertices)

    def weigh(self, weight: str) -> None:
        if not NUMBER.fullmatch(weight.strip()) or float(weight) != 1:
            self.changes[WEIGHTS] += 1

    def finish(self) -> Labelled:
        ends = []
        for line, *names in self.edges:
            for name in names:
                if name is None or name not in self.vertices:
                    fault = "lacks a source or target" if name is None else f"ends at {name!r}"
                    raise MalformedLine(line, f"an edge {fault}, which must be a node's id")
                ends.append(self.vertices[name])
        self.changes += Counter({DIRECTIONS: self.directed * len(self.edges)})
        return simplify(len(self.vertices), ends, self.changes), list(self.vertices)


def read_gml(lines: Iterable[str], changes: Counter[str]) -> Iterator[Labelled]:
    """``graph [ node [ id 0 ] ... edge [ source 0 target 1 ] ... ]``."""
    draft, line, key = _Draft(changes), 1, None
    opened: list[tuple[str, int, dict[str, str]]] = [("", 0, {})]
    for match in _GML_TOKEN.finditer("".join(lines)):
        token = match[0]
        if token[0] in "\n#":
            pass
        elif key is not None and token != "]":
            if token == "[":
                opened.append((key, line, {}))
            else:
                opened[-1][2][key] = token.strip('"')
            key = None
        elif key is None and token[0].isalpha():
            key = token.lower()
        elif key is None and token == "]" and len(opened) > 1:
            kind, start, values = opened.pop()
            if kind == "graph" and len(opened) == 1:
                draft.directed = values.get("directed") == "1"
                yield draft.finish()
                draft = _Draft(changes)
            elif kind == "node" and len(opened) == 2:
                draft.declare(start, values.get("id"))
            elif kind == "edge" and len(opened) == 2:
                draft.edges.append((start, values.get("source"), values.get("target")))
                draft.weigh(values.get("weight", values.get("value", "1")))
        else:
            wanted = "a key" if key is None else f"a value for {key!r}"
            raise MalformedLine(line, f"expected {wanted}, got {shown(token)}")
        line += token.count("\n")
    if len(opened) > 1:
        kind, start, _ = opened[-1]
        raise MalformedLine(start, f"'{kind} [' is never closed: is the file cut short?")


def read_graphml(lines: Iterable[str], changes: Counter[str]) -> Iterator[Labelled]:
    """Each outermost ``<graph>`` is one graph, together with those nested in it."""
    parser = expat.ParserCreate("utf-8", " ")
    parser.buffer_text = True
    drafts: list[_Draft] = []
    weight_keys: set[str | None] = set()
    opened: list[tuple[str, str | None]] = [("", None)]

    def start(tag: str, attributes: dict[str, str]) -> None:
        tag, line, parent = tag.rpartition(" ")[2], parser.CurrentLineNumber, opened[-1][0]
        if not parent and tag != "graphml":
            raise MalformedLine(line, f"expected <graphml>, got <{tag}>")
        if tag == "hyperedge":
            raise MalformedLine(line, "a hyperedge has no place in a graph")
        if tag == "key" and attributes.get("attr.name", "").lower() == "weight":
            weight_keys.add(attributes.get("id"))
        elif tag == "graph" and parent == "graphml":
            drafts.append(_Draft(changes, attributes.get("edgedefault") == "directed"))
        elif tag == "node" and parent == "graph" and drafts:
            drafts[-1].declare(line, attributes.get("id"))
        elif tag == "edge" and parent == "graph" and drafts:
            drafts[-1].edges.append((line, attributes.get("source"), attributes.get("target")))
        opened.append((tag, attributes.get("key", "") if parent == "edge" else ""))

    def text(data: str) -> None:
        if drafts and opened[-1][1] in weight_keys:
            drafts[-1].weigh(data)

    parser.StartElementHandler, parser.CharacterDataHandler = start, text
    parser.EndElementHandler = lambda tag: opened.pop()
    try:
        for line in lines:
            parser.Parse(line.encode(errors="backslashreplace"))
            while len(drafts) > 1:
                yield drafts.pop(0).finish()
        parser.Parse(b"", True)
    except expat.ExpatError as error:
        raise MalformedLine(error.lineno, f"broken XML: {expat.ErrorString(error.code)}") from None
    yield from (draft.finish() for draft in drafts)
