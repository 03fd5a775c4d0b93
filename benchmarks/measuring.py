"""What the benchmark scripts share: a CPU timer and Markdown tables."""

import time


def timed(work, repeats=3):
    """The least CPU time of a few runs, and the last result."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        result = work()
        times.append(time.process_time() - start)
    return min(times), result


def row(*cells):
    print("|", " | ".join(f"{c:.3g}" if isinstance(c, float) else str(c) for c in cells), "|")


def header(*cells):
    print()
    row(*cells)
    row(*["---"] * len(cells))
