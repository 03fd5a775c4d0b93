"""The search for counterexamples behind ``hunt``."""
