"""Automatic derivation of a statement from the library."""
