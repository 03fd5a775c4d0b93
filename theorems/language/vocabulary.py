"""The words of the statement language: what each means, and where it is defined.

A word is the term ``operator(n, A, *arguments)``. Its operator is the logic's definition of that
name if there is one, and otherwise an opaque constant.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from theorems.logic.definitions import DEFINITIONS
from theorems.logic.notation import below
from theorems.logic.sorts import BOOL, INT, INT_MATRIX, MATRIX, REAL, Sort
from theorems.logic.terms import Operand, Operator, Term, Variable

ORDER = Variable("n", INT)
ADJACENCY = Variable("A", INT_MATRIX)


@dataclass(frozen=True)
class Requirement:
    """A condition on ``(n, A, *arguments)``, and what to tell the user where it fails."""

    condition: Callable[..., Term]
    failure: str


@dataclass(frozen=True)
class Word:
    """A graph invariant.

    Attributes
    ----------
    parameters
        ``k`` is a position from 1 to n; ``u`` and ``v`` are vertices.
    needs
        What else must hold for the word to have a value.
    finite
        Where this fails, the value is infinite: it can be compared, but not calculated with.
    """

    name: str
    sort: Sort
    meaning: str
    parameters: tuple[str, ...] = ()
    needs: tuple[Requirement, ...] = ()
    finite: Requirement | None = None

    @property
    def usage(self) -> str:
        """The word as it is typed.

        >>> WORDS["distance"].usage
        'distance(u, v)'
        """
        return f"{self.name}({', '.join(self.parameters)})" if self.parameters else self.name

    @cached_property
    def operator(self) -> Operator:
        return _operator(self.name, self.sort, *[Variable(name, INT) for name in self.parameters])

    @cached_property
    def requirements(self) -> tuple[Requirement, ...]:
        """All that must hold for the word to have a value. Each may rely on those before it."""
        ranges = [_in_range(name, place) for place, name in enumerate(self.parameters)]
        return (*ranges, *self.needs)

    def __call__(self, *arguments: Operand) -> Term:
        """The word's value on the graph (n, A)."""
        return self.operator(ORDER, ADJACENCY, *arguments)


def _operator(name: str, sort: Sort, *parameters: Variable) -> Operator:
    if name in DEFINITIONS:
        return DEFINITIONS[name]
    return Operator(name, (ORDER, Variable("A", MATRIX), *parameters), result=sort)


def _in_range(parameter: str, place: int) -> Requirement:
    if parameter == "k":
        return Requirement(
            lambda n, A, *args: (args[place] >= 1) & (args[place] <= n),
            "an eigenvalue index outside 1..n",
        )
    return Requirement(lambda n, A, *args: below(args[place], n), "a vertex outside 0..n-1")


def _on(name: str, *args: Term) -> Term:
    return WORDS[name].operator(*args)


_CONNECTED = Requirement(
    lambda n, A, *_: _on("connected", n, A), "a distance in a disconnected graph"
)
_TWO_VERTICES = Requirement(lambda n, A: n >= 2, "a word that needs two vertices")
_NEIGHBOUR = Requirement(
    lambda n, A, v: _on("degree", n, A, v) >= 1, "the average neighbour of an isolated vertex"
)
_CYCLE = Requirement(
    lambda n, A: _on("m", n, A) + _on("components", n, A) > n, "the girth of a forest"
)
_K, _V, _UV = ("k",), ("v",), ("u", "v")
_METRIC, _METRIC_PAIRS = (_CONNECTED,), (_TWO_VERTICES, _CONNECTED)

_SPECTRAL = (
    Word("adjacency_eig", REAL, "The k-th largest eigenvalue of the adjacency matrix A.", _K),
    Word("laplacian_eig", REAL, "The k-th largest eigenvalue of the Laplacian D - A.", _K),
    Word("signless_eig", REAL, "The k-th largest eigenvalue of the signless Laplacian D + A.", _K),
    Word(
        "normalized_eig",
        REAL,
        "The k-th largest eigenvalue of D^(-1/2) (D - A) D^(-1/2). An isolated vertex gives 0.",
        _K,
    ),
    Word("distance_eig", REAL, "The k-th largest eigenvalue of the distance matrix.", _K, _METRIC),
    Word("lambda1", REAL, "The largest adjacency eigenvalue."),
    Word(
        "algebraic_connectivity",
        REAL,
        "The second least Laplacian eigenvalue, laplacian_eig(n - 1).",
        needs=(_TWO_VERTICES,),
    ),
    Word("energy", REAL, "The sum of the absolute values of the adjacency eigenvalues."),
    Word("laplacian_energy", REAL, "The sum of abs(x - 2m/n) over the Laplacian eigenvalues x."),
    Word("s_plus", REAL, "The sum of the squares of the positive adjacency eigenvalues."),
    Word("s_minus", REAL, "The sum of the squares of the negative adjacency eigenvalues."),
    Word("n_positive", INT, "The number of positive adjacency eigenvalues, with multiplicity."),
    Word("n_negative", INT, "The number of negative adjacency eigenvalues, with multiplicity."),
    Word("nullity", INT, "The multiplicity of 0 as an adjacency eigenvalue."),
    Word("distinct_eigenvalues", INT, "The number of distinct adjacency eigenvalues."),
    Word("distance_n_positive", INT, "The number of positive distance eigenvalues.", (), _METRIC),
    Word("distance_n_negative", INT, "The number of negative distance eigenvalues.", (), _METRIC),
    Word("spanning_trees", INT, "The number of spanning trees: 1 for K1, 0 if disconnected."),
)
_COUNTING = (
    Word("m", INT, "The number of edges."),
    Word("max_degree", INT, "The greatest degree."),
    Word("min_degree", INT, "The least degree."),
    Word("average_degree", REAL, "The mean degree, 2m/n."),
    Word("triangles", INT, "The number of triangles, each counted once."),
    Word("components", INT, "The number of connected components."),
    Word("chromatic_number", INT, "The least number of colours in a proper vertex colouring."),
    Word("clique_number", INT, "The most vertices that are pairwise adjacent."),
    Word("independence_number", INT, "The most vertices that are pairwise non-adjacent."),
    Word("matching_number", INT, "The most edges that are pairwise disjoint."),
    Word("domination_number", INT, "The fewest vertices that every other one is adjacent to."),
    Word(
        "vertex_connectivity",
        INT,
        "The fewest vertices whose removal disconnects the graph; n - 1 if it is complete.",
    ),
    Word("edge_connectivity", INT, "The fewest edges whose removal disconnects; 0 for K1."),
    Word("degeneracy", INT, "The greatest minimum degree of a subgraph."),
    Word("girth", INT, "The length of a shortest cycle; infinite for a forest.", finite=_CYCLE),
    Word("randic", REAL, "The sum of 1/sqrt(degree(u) degree(v)) over the edges."),
    Word("harmonic", REAL, "The sum of 2/(degree(u) + degree(v)) over the edges."),
)
_DISTANCE = (
    Word("diameter", INT, "The greatest distance; infinite if disconnected.", finite=_CONNECTED),
    Word("radius", INT, "The least eccentricity; infinite if disconnected.", finite=_CONNECTED),
    Word("wiener", INT, "The sum of the distances over unordered pairs.", (), _METRIC),
    Word("average_distance", REAL, "The mean distance of distinct vertices.", (), _METRIC_PAIRS),
    Word("proximity", REAL, "The least transmission, over n - 1.", (), _METRIC_PAIRS),
    Word("remoteness", REAL, "The greatest transmission, over n - 1.", (), _METRIC_PAIRS),
)
_PER_VERTEX = (
    Word("degree", INT, "The number of neighbours of v.", _V),
    Word("avg_neighbor_degree", REAL, "The mean degree of the neighbours of v.", _V, (_NEIGHBOUR,)),
    Word("eccentricity", INT, "The greatest distance from v.", _V, _METRIC),
    Word("transmission", INT, "The sum of the distances from v.", _V, _METRIC),
    Word("distance", INT, "The number of edges on a shortest path from u to v.", _UV, _METRIC),
    Word("adjacent", BOOL, "An edge joins u and v.", _UV),
)
_PREDICATES = (
    Word("connected", BOOL, "A path joins every two vertices. K1 is connected."),
    Word("tree", BOOL, "Connected and without a cycle. K1 is a tree."),
    Word("bipartite", BOOL, "Without an odd cycle. Edgeless graphs are bipartite."),
    Word("regular", BOOL, "All degrees are equal."),
    Word("complete", BOOL, "Every two distinct vertices are adjacent. K1 is complete."),
    Word("triangle_free", BOOL, "No three vertices are pairwise adjacent."),
    Word("planar", BOOL, "It can be drawn in the plane without crossings."),
    Word("integral", BOOL, "Every adjacency eigenvalue is an integer."),
)

TOPICS: dict[str, tuple[Word, ...]] = {
    "Spectral": _SPECTRAL,
    "Counting": _COUNTING,
    "Distance": _DISTANCE,
    "Per vertex": _PER_VERTEX,
    "Predicates": _PREDICATES,
}
WORDS: dict[str, Word] = {word.name: word for words in TOPICS.values() for word in words}

ALIASES = {
    "chi": "chromatic_number",
    "χ": "chromatic_number",
    "omega": "clique_number",
    "ω": "clique_number",
    "alpha": "independence_number",
    "α": "independence_number",
    "Delta": "max_degree",
    "Δ": "max_degree",
    "∆": "max_degree",
    "delta": "min_degree",
    "δ": "min_degree",
    "π": "pi",
    "avg_neighbour_degree": "avg_neighbor_degree",
    "normalised_eig": "normalized_eig",
}

PI = Operator("pi", result=REAL)
COS = Operator("cos", (Variable("x", REAL),), result=REAL)
SIN = Operator("sin", (Variable("x", REAL),), result=REAL)

CONVENTIONS = (
    "Graphs are simple. n is the number of vertices, V is 0..n-1, and E has each edge once, as "
    "u < v. Eigenvalues are counted from 1, largest first, with multiplicity. complement(x) is x "
    "on the complement graph. Infinite values can be compared, but arithmetic on them is "
    "undefined. Other distance words are undefined on a disconnected graph, and everything is "
    "undefined on the null graph."
)
