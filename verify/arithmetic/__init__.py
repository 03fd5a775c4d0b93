"""Intervals, integer polynomials and algebraic numbers."""
