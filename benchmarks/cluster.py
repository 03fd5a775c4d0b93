"""How `check` scales on all graphs of order 10: two jobs against one, and Dask against local.

Run it on an idle machine: wall time is the point here. Start-up is left out of every figure.
"""

import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from distributed import Client, LocalCluster
from measuring import header, row

import verify

STATEMENT = "chromatic_number <= floor(lambda1) + 1"
GRAPHS = 12_005_168
REPEATS = 3


def cpu():
    """Of this process and the children that have ended."""
    return sum(os.times()[:4])


def measured(work, clock=cpu):
    """The least wall time and the least CPU time of a few runs."""
    times = []
    for _ in range(REPEATS):
        start, used = time.perf_counter(), clock()
        result = work()
        times.append((time.perf_counter() - start, clock() - used))
        if (result.verdict, result.holds) != ("holds", GRAPHS):
            raise SystemExit(f"wrong result:\n{result}")
    return tuple(map(min, zip(*times, strict=True)))


def piped(path, jobs):
    with subprocess.Popen(["cat", path], stdout=subprocess.PIPE, text=True) as writer:
        sys.stdin = writer.stdout
        return verify.check(STATEMENT, "-", jobs=jobs)


def local(path):
    sources = {
        "file": lambda jobs: verify.check(STATEMENT, path, jobs=jobs),
        "pipe from cat": lambda jobs: piped(path, jobs),
        "geng": lambda jobs: verify.check(STATEMENT, order=10, jobs=jobs),
    }
    header("source", "1 job: wall s", "CPU s", "2 jobs: wall s", "CPU s", "speed-up")
    for name, work in sources.items():
        one, two = (measured(lambda: work(jobs)) for jobs in (1, 2))  # noqa: B023
        row(name, *one, *two, one[0] / two[0])
    peaks = [resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
    print("\nPeak memory: driver {} MB, worker {} MB".format(*[p.ru_maxrss >> 10 for p in peaks]))
    return two


def cluster(baseline):
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as workers,
        Client(workers) as client,
    ):
        verify.check(STATEMENT, order=9, scheduler=client)
        dask = measured(
            lambda: verify.check(STATEMENT, order=10, scheduler=client),
            lambda: cpu() + sum(client.run(cpu).values()),
        )
    header("executor, 2 workers", "wall s", "CPU s")
    row("local", *baseline)
    row("Dask", *dask)
    row(
        "overhead",
        *[f"{ours / theirs - 1:+.0%}" for ours, theirs in zip(dask, baseline, strict=True)],
    )


if __name__ == "__main__":
    verify.check(STATEMENT, order=9, jobs=1)
    print(f"Load before the run: {os.getloadavg()[0]:.1f}")
    with tempfile.TemporaryDirectory() as folder:
        graphs = Path(folder, "order10.g6")
        subprocess.run([shutil.which("nauty-geng") or "geng", "-q", "10", graphs], check=True)
        two_jobs = local(graphs)
    cluster(two_jobs)
