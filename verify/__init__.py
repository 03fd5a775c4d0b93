"""Whether a claim holds on actual objects. Each file here is one theorem's verifier."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from verify.algorithms.cavity import belief_propagation as belief_propagation
    from verify.algorithms.factor_graphs import factor_graph as factor_graph
    from verify.certificates.proving import prove as prove
    from verify.certificates.records import recheck as recheck
    from verify.certificates.runner import run as run
    from verify.engine.checking import assert_holds as assert_holds
    from verify.engine.checking import check as check
    from verify.engine.description import describe as describe
    from verify.engine.result import CheckResult as CheckResult
    from verify.invariants.homomorphisms import hom as hom
    from verify.invariants.homomorphisms import homomorphism_counts as homomorphism_counts
    from verify.search.hunting import hunt as hunt
    from verify.search.result import HuntResult as HuntResult

# Each public name's module is imported on first use, so that importing the package costs nothing.
_HOMES = {
    "CheckResult": "verify.engine.result",
    "HuntResult": "verify.search.result",
    "assert_holds": "verify.engine.checking",
    "belief_propagation": "verify.algorithms.cavity",
    "check": "verify.engine.checking",
    "describe": "verify.engine.description",
    "factor_graph": "verify.algorithms.factor_graphs",
    "hom": "verify.invariants.homomorphisms",
    "homomorphism_counts": "verify.invariants.homomorphisms",
    "prove": "verify.certificates.proving",
    "hunt": "verify.search.hunting",
    "recheck": "verify.certificates.records",
    "run": "verify.certificates.runner",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'verify' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return sorted([*globals(), *_HOMES])
