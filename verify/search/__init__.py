"""Counterexample search beyond exhaustion."""
