"""Sourlas codes: a message of signs is sent as products of them, through a channel that flips."""

from __future__ import annotations

from math import log
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from theorems.logic.errors import InvalidArgument
from verify.algorithms.cavity import Beliefs, belief_propagation
from verify.algorithms.factor_graphs import FactorGraph, as_signs, factor_graph
from verify.algorithms.messages import parity
from verify.graphs.parameters import Seed, between, generator, probability, whole

MAX_SOCKETS = 10**8
_LEAST_NOISE = 1e-9  # What the decoder assumes of a noiseless channel, to keep beta finite.


class Decoded(NamedTuple):
    """The likelier sign of each bit. A bit of which nothing is known is 0, never a guess."""

    message: NDArray[np.int8]
    beliefs: Beliefs


def random_code(
    bits: int, arity: int = 3, degree: int = 6, *, direct: float = 0.25, seed: Seed = None
) -> FactorGraph:
    """A random code in which each bit is in ``degree`` checks of ``arity`` bits.

    Parameters
    ----------
    direct
        The share of the bits that are also sent alone, as checks of arity 1. Without them
        decoding cannot start. The rate is ``1 / (degree / arity + direct)``. If the arity does not
        divide ``bits * degree``, a few bits are in one check fewer.

    Examples
    --------
    >>> np.bincount(random_code(100, seed=0).arities).tolist()
    [0, 25, 0, 200]
    """
    _require_ensemble(arity, degree, direct)
    whole("bits", bits, 1)
    if bits < arity or bits * degree > MAX_SOCKETS:
        raise InvalidArgument(f"expected {arity} to {MAX_SOCKETS // degree:,} bits, got {bits:,}")
    rng = generator(seed)
    # Each round lists every bit once. A check that spans two rounds must not repeat a bit.
    sockets = np.empty((degree, bits), np.int64)
    for index in range(degree):
        order = rng.permutation(bits)
        carried = index * bits % arity
        late = np.isin(order, sockets[index - 1, bits - carried :])
        opening = np.flatnonzero(~late)[: arity - carried]
        sockets[index] = np.concatenate([order[opening], np.delete(order, opening)])
    checks = factor_graph(bits, sockets.ravel()[: sockets.size // arity * arity].reshape(-1, arity))
    alone = rng.choice(bits, round(direct * bits), replace=False).astype(np.int32)
    starts = np.concatenate([np.arange(len(alone)), checks.starts + len(alone)])
    return FactorGraph(bits, starts, np.concatenate([alone, checks.members]))


def encode(code: FactorGraph, message: ArrayLike) -> NDArray[np.int8]:
    """The product of the message's signs in each check.

    Examples
    --------
    >>> encode(factor_graph(2, [(0,), (0, 1)]), [-1, -1]).tolist()
    [-1, 1]
    """
    return code.products(message)


def transmit(signs: ArrayLike, noise: float, *, seed: Seed = None) -> NDArray[np.int8]:
    """Flip each sign independently with probability ``noise``.

    Examples
    --------
    >>> transmit([1, -1], 1.0).tolist()
    [-1, 1]
    """
    probability("noise", noise)
    sent = as_signs(signs)
    return np.where(generator(seed).random(len(sent)) < noise, -sent, sent)


def nishimori_beta(noise: float) -> float:
    """The inverse temperature at which exp(-beta H) / Z is the posterior of the message.

    Examples
    --------
    >>> round(nishimori_beta(0.1), 6)
    1.098612
    """
    between("noise", noise, np.nextafter(0, 1), np.nextafter(1, 0), "in (0, 1)")
    return (log(1 - noise) - log(noise)) / 2


def decode(code: FactorGraph, received: ArrayLike, noise: float, **options: Any) -> Decoded:
    """Estimate each bit by belief propagation at Nishimori's temperature, from zero messages.

    Parameters
    ----------
    noise
        The channel's probability of a flip.
    **options
        Those of `verify.algorithms.cavity.belief_propagation`. Here the tolerance is 1e-4 and
        ``max_sweeps`` is 200 by default.

    Examples
    --------
    >>> code, message = random_code(1000, seed=1), np.resize([1, -1, -1], 1000)
    >>> received = transmit(encode(code, message), 0.03, seed=2)
    >>> bool((decode(code, received, 0.03).message == message).mean() > 0.99)
    True
    """
    probability("noise", noise)
    beta = nishimori_beta(min(max(noise, _LEAST_NOISE), 1 - _LEAST_NOISE))
    options = {"tolerance": 1e-4, "max_sweeps": 200} | options
    beliefs = belief_propagation(code, as_signs(received, len(code)), beta, **options)
    return Decoded(np.sign(beliefs.fields).astype(np.int8), beliefs)


def shannon_limit(rate: float) -> float:
    """The noise p <= 1/2 at which the capacity 1 - H_2(p) falls to this rate.

    Examples
    --------
    >>> round(shannon_limit(1 / 2), 6)
    0.110028
    """
    from scipy.optimize import brentq
    from scipy.special import entr

    between("rate", rate, 0, 1)
    return float(brentq(lambda p: 1 - (entr(p) + entr(1 - p)) / log(2) - rate, 0, 0.5))


def population_dynamics(
    noise: float,
    arity: int = 3,
    degree: int = 6,
    *,
    direct: float = 0.0,
    informed: bool = True,
    size: int = 100_000,
    sweeps: int = 100,
    seed: Seed = None,
) -> float:
    """The overlap with the message that belief propagation reaches on an infinitely long code.

    The bit error is (1 - overlap) / 2. The message is taken to be all +1, which loses nothing,
    and a population of messages stands for their law. The last quarter of the sweeps is averaged.

    Parameters
    ----------
    arity, degree, direct
        As for `random_code`.
    informed
        Whether to start from the true message, or like `decode` from no knowledge.

    Examples
    --------
    >>> round(population_dynamics(0.1, size=20_000, sweeps=20, seed=0), 2)
    0.98
    """
    _require_ensemble(arity, degree, direct)
    whole("size", size, 1)
    whole("sweeps", sweeps, 1)
    rng, strength = generator(seed), 2 * nishimori_beta(noise)

    def channel() -> NDArray[np.float64]:
        return np.where(rng.random(size) < noise, strength, -strength)

    def drawn(population: NDArray[np.float64], count: int) -> NDArray[np.float64]:
        return population[rng.integers(size, size=(count, size))]

    log_odds, overlaps = np.full(size, -np.inf if informed else 0.0), []
    for _ in range(sweeps):
        messages = np.exp(channel())
        for cavity in drawn(np.exp(log_odds.clip(-300, 300)), arity - 1):
            messages = parity(messages, cavity, False)
        incoming = drawn(np.log(messages), degree)
        log_odds = incoming[1:].sum(axis=0) + channel() * (rng.random(size) < direct)
        overlaps.append(np.sign(-log_odds - incoming[0]).mean())
    return float(np.mean(overlaps[3 * sweeps // 4 :]))


def _require_ensemble(arity: int, degree: int, direct: float) -> None:
    whole("arity", arity, 1)
    whole("degree", degree, 1)
    probability("direct", direct)
