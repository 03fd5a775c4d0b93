"""Untrusted proof search that ends in kernel calls."""
