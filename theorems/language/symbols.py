"""The LaTeX notation of defined words, and the way to give some to your own."""

from __future__ import annotations

from collections.abc import Callable

from theorems.logic.definitions import DEFINITIONS
from theorems.logic.terms import BUILT_IN, Operator

_given: dict[Operator, tuple[str, ...]] = {}


def notation(*templates: str) -> Callable[[Operator], Operator]:
    r"""Say how certificates typeset a definition.

    In a template, ``$x`` stands for the parameter x. For a parameter f that is a function,
    ``$f.var`` is a new bound variable and ``$f.body`` is f's value there. A template may leave out
    parameters: it is then used only where each of those is a variable of the parameter's own name.
    The first template that can be used is, or else the definition's name. Brackets are added
    wherever they are needed, and the indices of a vector or matrix result follow as subscripts.

    Examples
    --------
    >>> from theorems.language.latex import latex
    >>> from theorems.logic.notation import definition, total
    >>> from theorems.logic.sorts import INT, VECTOR
    >>> from theorems.logic.terms import Variable
    >>> @notation(r"\langle $x, $y \rangle")
    ... @definition(INT, VECTOR, VECTOR)
    ... def inner(n, x, y):
    ...     return total(n, lambda i: x(i) * y(i))
    >>> n, u = Variable("n", INT), Variable("u", VECTOR)
    >>> print(latex(inner(n, u, u) <= inner(n + 1, u, u)))
    \langle u, u \rangle \le \mathrm{inner}(n + 1, u, u)
    """

    def register(operator: Operator) -> Operator:
        _given[operator] = templates
        return operator

    return register


def _of_matrix(template: str, own: str = "", parameter: str = "A") -> tuple[str, ...]:
    """A word on the own graph, on a named matrix of order n, and on a matrix of another order."""
    matrices = f"${parameter}", rf"${parameter}\vert_{{$n}}"
    return *[own][: bool(own)], *(template.replace("@", matrix) for matrix in matrices)


def _invariant(symbol: str) -> tuple[str, ...]:
    return _of_matrix(f"{symbol}(@)", symbol)


def _property(phrase: str) -> tuple[str, ...]:
    return _of_matrix(rf"@ \text{{ is {phrase}}}", rf"G \text{{ is {phrase}}}")


def _indexed(template: str) -> tuple[str, ...]:
    return _of_matrix(template.removesuffix(")") + "; @)", template)


_STANDARD: dict[str, tuple[str, ...]] = {
    "floor": (r"\lfloor $0 \rfloor",),
    "sqrt": (r"\sqrt{$0}",),
    "exp": (r"\exp($0)",),
    "log": (r"\ln($0)",),
    "absolute": (r"\lvert $x \rvert",),
    "ceil": (r"\lceil $x \rceil",),
    "as_integer": (r"\lfloor $x \rfloor",),
    "smaller": (r"\min($x, $y)",),
    "larger": (r"\max($x, $y)",),
    "modulo": (r"$x \bmod $y",),
    "updated": (r"$x[$k \mapsto $c]",),
    "sum_over_maps": (r"\sum_{$f.var \in \{0, \dots, $q - 1\}^{$n}} $f.body",),
    "pi": (r"\pi",),
    "cos": (r"\cos($0)",),
    "sin": (r"\sin($0)",),
    "symmetric": _of_matrix(r"@ \text{ is symmetric}", parameter="M"),
    "simple_graph": _property("a simple graph"),
    "tree": _property("a tree"),
    "triangle_free": _property("triangle-free"),
    **{name: _property(name) for name in ("connected", "regular", "complete", "bipartite")},
    **{name: _property(name) for name in ("planar", "integral")},
    "complement": (r"\overline{$A}",),
    "laplacian": _invariant("L"),
    "m": _invariant("m"),
    "max_degree": _invariant(r"\Delta"),
    "min_degree": _invariant(r"\delta"),
    "average_degree": _invariant(r"\bar{d}"),
    "lambda1": _invariant(r"\lambda_{1}"),
    "adjacency_eig": _invariant(r"\lambda_{$k}"),
    "laplacian_eig": _of_matrix(r"\lambda_{$k}(L(@))", r"\lambda_{$k}(L)"),
    "algebraic_connectivity": _of_matrix(r"\lambda_{$n - 1}(L(@))", r"\lambda_{n - 1}(L)"),
    "chromatic_number": _invariant(r"\chi"),
    "clique_number": _invariant(r"\omega"),
    "independence_number": _invariant(r"\alpha"),
    "matching_number": _invariant(r"\nu"),
    "domination_number": _invariant(r"\gamma"),
    "vertex_connectivity": _invariant(r"\kappa"),
    "s_plus": _invariant("s^{+}"),
    "s_minus": _invariant("s^{-}"),
    "degree": _indexed(r"\deg($v)"),
    "distance": _indexed(r"\mathrm{dist}($u, $v)"),
    "reachable": (r"$u \rightsquigarrow $v",),
    "adjacent": (r"$u \sim $v", r"$u \sim_{$A} $v", r"$A_{$u, $v} \ne 0"),
}


def templates(operator: Operator) -> tuple[str, ...]:
    """The operator's templates, the shortest first."""
    name = operator.name
    standard = operator.body is None or operator is DEFINITIONS.get(name, BUILT_IN.get(name))
    return _given.get(operator, _STANDARD.get(name, ()) if standard else ())
