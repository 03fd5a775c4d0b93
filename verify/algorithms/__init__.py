"""The algorithms that the theorems are about."""
