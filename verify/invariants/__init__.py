"""Graph invariants, one topic a file."""
