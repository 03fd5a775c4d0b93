"""Terms, the kernel, assumed facts, definitions and replay. Trusted; standard library only."""
