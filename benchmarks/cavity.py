"""Belief propagation beside the ldpc package's product-sum decoder, and the decoder's bit errors.

    python benchmarks/cavity.py

Prints Markdown tables of CPU time on one core. Needs the ``peers`` extra.
"""

import numpy as np
from ldpc import BpDecoder
from measuring import header, row, timed
from scipy import sparse

from verify.algorithms import sourlas

NOISE, SWEEPS = 0.1, 30


def transmission(bits, noise):
    rng = np.random.default_rng(0)
    code, message = sourlas.random_code(bits, seed=rng), rng.choice([1, -1], bits)
    return code, message, sourlas.transmit(sourlas.encode(code, message), noise, seed=rng)


def peer_decoder(code, schedule):
    """The same code as parity checks [G | I] on the message and the flips: G x + e = received."""
    entries = np.ones(len(code.members), np.uint8), code.members, code.starts
    generator = sparse.csr_matrix(entries, shape=(len(code), code.spins))
    checks = sparse.hstack([generator, sparse.identity(len(code), np.uint8)], "csr")
    priors = [0.5] * code.spins + [NOISE] * len(code)
    options = {"bp_method": "product_sum", "schedule": schedule, "input_vector_type": "syndrome"}
    return BpDecoder(checks, error_channel=priors, max_iter=SWEEPS, **options), checks.nnz


def speed():
    """Our time includes checking and setting up; the peer's does not, and counts its I's edges."""
    header("bits", "decoder", "sweeps", "seconds", "million updates a second", "bit error")
    for bits in 10**4, 10**5, 10**6:
        code, message, received = transmission(bits, NOISE)

        def ours(code=code, received=received):
            return sourlas.decode(code, received, NOISE, tolerance=0, max_sweeps=SWEEPS)

        seconds, (decoded, beliefs) = timed(ours)
        rate = beliefs.sweeps * len(code.members) / seconds / 1e6
        row(f"{bits:,}", "ours", beliefs.sweeps, seconds, rate, (decoded != message).mean())
        for schedule in ("parallel", "serial") if bits == 10**5 else ():
            decoder, edges = peer_decoder(code, schedule)
            syndrome = (received < 0).astype(np.uint8)
            seconds, found = timed(lambda d=decoder, s=syndrome: d.decode(s), 2)
            rate, errors = decoder.iter * edges / seconds / 1e6, found[:bits] != (message < 0)
            row(f"{bits:,}", f"ldpc, {schedule}", decoder.iter, seconds, rate, errors.mean())


def overlaps():
    header("noise", "population, informed", "population, direct 0.25", "decoder, 10^5 bits")
    for noise in 0.05, 0.10, 0.12, 0.13, 0.135, 0.14:
        informed = sourlas.population_dynamics(noise, seed=0)
        blind = sourlas.population_dynamics(noise, direct=0.25, informed=False, seed=0)
        code, message, received = transmission(10**5, noise)
        decoded = sourlas.decode(code, received, noise).message
        row(noise, *[f"{x:.4f}" for x in (informed, blind, (decoded * message).mean())])


if __name__ == "__main__":
    speed()
    overlaps()
