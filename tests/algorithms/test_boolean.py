from functools import cache

import numpy as np
import pytest

from theorems.logic.errors import InvalidArgument
from verify.algorithms.boolean import (
    block_sensitivity,
    degree,
    multilinear_coefficients,
    sensitivity,
    truth_table,
)


def by_definition(f):
    """Sensitivity and block sensitivity, trying every block."""
    size = len(f)

    @cache
    def blocks(x, free):
        usable = (b for b in range(1, size) if b & free == b and f[x ^ b] != f[x])
        return max((1 + blocks(x, free ^ b) for b in usable), default=0)

    bits = [1 << i for i in range(size.bit_length() - 1)]
    return (
        max(sum(f[x] != f[x ^ b] for b in bits) for x in range(size)),
        max(blocks(x, size - 1) for x in range(size)),
    )


def test_measures_against_their_definitions():
    four = np.arange(2**16)[:, None] >> np.arange(16) & 1
    gap = four[block_sensitivity(four) > sensitivity(four)]
    assert len(gap) == 24
    rng = np.random.default_rng(1)
    five = [np.where(rng.random(32) < 0.05, 1, np.tile(f, 2)) for f in gap]
    for f in [[0], [1, 0], *gap, *four[::331], *five]:
        assert (sensitivity(f), block_sensitivity(f)) == by_definition(list(map(int, f)))


def test_the_polynomial_takes_the_functions_values():
    tables = np.random.default_rng(1).integers(2, size=(3, 7, 64))
    monomials = np.array([[x & s == s for x in range(64)] for s in range(64)])
    assert (multilinear_coefficients(tables) @ monomials == tables).all()
    assert (sensitivity(np.asfortranarray(tables)) == sensitivity(tables)).all()


def test_rubinsteins_function():
    rows = {(1, 1, 0, 0), (0, 0, 1, 1)}
    f = truth_table(lambda x: any(x[i : i + 4] in rows for i in range(0, 16, 4)), 16)
    assert (sensitivity(f), block_sensitivity(f), degree(f)) == (4, 8, 16)


def test_degree_can_be_below_sensitivity():
    def mixed(*x):
        return len(set(x)) == 2

    f = truth_table(lambda x: mixed(mixed(*x[:3]), mixed(*x[3:6]), mixed(*x[6:])), 9)
    assert (sensitivity(f), degree(f)) == (9, 4)


@pytest.mark.parametrize("table", [[], [0, 1, 1], [0, 2], 1, [[0, 1], [1]], np.zeros(2**17)])
def test_bad_tables(table):
    with pytest.raises(InvalidArgument):
        block_sensitivity(table)
