"""Evaluation of statements, verdicts and sharding."""
