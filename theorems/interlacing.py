"""Rayleigh's principle, Cauchy's interlacing theorem, and the bounds on cliques that follow."""

from theorems.foundations.cliques import best_colouring, largest_clique
from theorems.foundations.linear_systems import doubly_orthogonal_vector
from theorems.foundations.spectra import (
    form_above_eigenvalue,
    form_below_eigenvalue,
    obtain_eigenbasis,
    rayleigh_bounds,
    trace_is_sum_of_eigenvalues,
    unit_eigenvector,
)
from theorems.foundations.submatrices import (
    dot_with_padded,
    injection,
    padded,
    padding_keeps_form,
    padding_keeps_norm,
    pigeonhole,
    submatrix,
)
from theorems.foundations.vectors import entry_at_most_norm, norm_squared, quadratic
from theorems.logic.definitions.graphs import clique, colouring
from theorems.logic.definitions.spectra import spectrum, symmetric
from theorems.tactics import (
    VECTOR,
    Proof,
    Stated,
    Theorem,
    at_least,
    at_most,
    claim,
    delta,
    equal,
    equals,
    exists,
    forall,
    function,
    sums,
    termwise,
    total,
    witness,
)


@claim("spectral-theorem")
def trace(p: Proof) -> None:
    """The trace of a symmetric matrix is the sum of its eigenvalues."""
    n = p.natural("n")
    M = p.symmetric_matrix("M", n)
    p.show(equal(total(n, lambda i: M(i, i)), total(n, spectrum(n, M))))
    p.use(trace_is_sum_of_eigenvalues)


@claim("rayleigh", "Rayleigh 1877")
def rayleigh_quotient_is_bounded(p: Proof) -> None:
    """At a non-zero vector, the Rayleigh quotient is at most the largest eigenvalue."""
    n = p.natural("n", least=1)
    M, x = p.symmetric_matrix("M", n), p.vector("x")
    non_zero = p.assume(exists(n, lambda i: ~equal(x(i), 0)))
    p.show(quadratic(n, M, x) / norm_squared(n, x) <= spectrum(n, M)(0))
    p.have(norm_squared(n, x) > 0, by=[non_zero, entry_at_most_norm(n, x)])
    p.use(rayleigh_bounds)


@claim("rayleigh", "Rayleigh 1877")
def rayleigh_quotient_is_attained(p: Proof) -> None:
    """At some unit vector, the quotient equals the largest eigenvalue."""
    n = p.natural("n", least=1)
    M = p.symmetric_matrix("M", n)
    p.show(
        exists(
            VECTOR,
            lambda x: equal(norm_squared(n, x), 1) & equal(quadratic(n, M, x), spectrum(n, M)(0)),
        )
    )
    x, _ = p.obtain("x", unit_eigenvector(n, M, 0))
    p.hence(by=witness(x))


@claim("interlacing", "Cauchy 1829")
def cauchy_interlacing(p: Proof) -> None:
    """The eigenvalues of a principal submatrix of order m interlace those of the matrix.

    The submatrix keeps the distinct rows and columns s(0), ..., s(m - 1).
    """
    n, m = p.natural("n"), p.natural("m")
    M, s = p.symmetric_matrix("M", n), p.map("s")
    chosen = p.assume(injection(m, n, s))
    B = submatrix(M, s)
    lam, beta = spectrum(n, M), spectrum(m, B)
    p.show(forall(m, lambda k: (lam(k) >= beta(k)) & (beta(k) >= lam(k + n - m))))
    p.use(pigeonhole)
    inherited = p.have(symmetric(m, B), by=[symmetric(n, M), chosen])
    U, _ = obtain_eigenbasis(p, "U", n, M)
    W, _ = obtain_eigenbasis(p, "W", m, B, by=inherited)
    with p.block(note="The m - 1 conditions on y leave a non-zero solution.") as upper:
        k = p.index("k", m)
        y, conditions = p.obtain("y", doubly_orthogonal_vector(m, lambda l, a: U(l, s(a)), W, k))
        x = padded(m, s, y)
        p.calc(
            beta(k) * norm_squared(m, y),
            at_most(
                quadratic(m, B, y), by=[form_above_eigenvalue(m, B, beta, W, y, k), conditions]
            ),
            equals(quadratic(n, M, x), by=padding_keeps_form(m, n, s, y, M)),
            at_most(
                lam(k) * norm_squared(n, x),
                by=[
                    form_below_eigenvalue(n, M, lam, U, x, k),
                    conditions,
                    dot_with_padded(m, n, s, y),
                ],
            ),
            equals(lam(k) * norm_squared(m, y), by=padding_keeps_norm(m, n, s, y)),
        )
        p.have(lam(k) >= beta(k))
    with p.block(note="The same argument from the other end of the spectrum.") as lower:
        k = p.index("k", m)
        shifted = function(lambda l, a: U(l + n - m, s(a)))
        y, conditions = p.obtain("y", doubly_orthogonal_vector(m, W, shifted, k))
        x = padded(m, s, y)
        p.calc(
            beta(k) * norm_squared(m, y),
            at_least(
                quadratic(m, B, y), by=[form_below_eigenvalue(m, B, beta, W, y, k), conditions]
            ),
            equals(quadratic(n, M, x), by=padding_keeps_form(m, n, s, y, M)),
            at_least(
                lam(k + n - m) * norm_squared(n, x),
                by=[
                    form_above_eigenvalue(n, M, lam, U, x, k + n - m),
                    conditions,
                    dot_with_padded(m, n, s, y),
                ],
            ),
            equals(lam(k + n - m) * norm_squared(m, y), by=padding_keeps_norm(m, n, s, y)),
        )
        p.have(beta(k) >= lam(k + n - m))
    p.hence(by=[upper, lower])


@claim("clique-bounds")
def clique_needs_colours(p: Proof) -> None:
    """A colouring needs at least as many colours as a clique has vertices."""
    G = p.state("clique_number <= chromatic_number")
    s, members = p.obtain("s", largest_clique, by=G.loopless)
    colour, proper = p.obtain("colour", best_colouring)
    colours = function(lambda a: colour(s(a)))
    p.use(
        pigeonhole(G.clique_number, G.chromatic_number, colours),
        by=[members, proper, clique, colouring],
    )


@claim("clique-bounds", "Wilf 1967")
def clique_bounds_eigenvalue(p: Proof) -> None:
    """The clique number is at most one more than the largest eigenvalue."""
    G = p.state("clique_number <= lambda1 + 1")
    omega, ones = G.clique_number, function(lambda a: 1)
    s, members = p.obtain("s", largest_clique, by=G.loopless)
    K = submatrix(G.A, s)
    p.calc(
        omega * (omega - 1),
        equals(total(omega, lambda a, b: 1 - delta(a, b)), by=sums),
        at_most(quadratic(omega, K, ones), by=termwise(members, clique, G.weights)),
        at_most(
            omega * spectrum(omega, K)(0),
            by=[rayleigh_bounds(omega, K, ones), members, clique, G.symmetric],
        ),
    )
    p.use(cauchy_interlacing(G.n, omega, G.A, s), by=[members, clique, G.loopless])


THEOREM = Theorem(
    id="interlacing",
    title="Cauchy's interlacing theorem",
    headline="interlacing",
    claims=(
        cauchy_interlacing,
        rayleigh_quotient_is_bounded,
        rayleigh_quotient_is_attained,
        clique_needs_colours,
        clique_bounds_eigenvalue,
        Stated(
            "spectral-theorem",
            "A real symmetric matrix has an orthonormal basis of real eigenvectors. "
            "This is one of the assumed facts.",
            "Cauchy 1829",
            cited=True,
        ),
        trace,
    ),
)
