"""Whether a claim holds on actual objects. Each file here is one theorem's verifier."""
