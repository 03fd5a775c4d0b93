"""Lemmas on sums, vectors, spectra, graphs and expectation."""
