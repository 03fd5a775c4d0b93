"""Time `theorem-check check` beside NumPy: python benchmarks/check.py [FILE.g6]

The file holds graphs of order 10, one on a line. By default nauty writes all 12,005,168, and the
published counts are checked too. Every figure is a whole process.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from measuring import header, row

ORDER = 10
ALL = 12_005_168
CONJECTURES = json.loads(Path(__file__).with_name("conjectures.json").read_text())
EDGE_BOUNDS = {c["id"]: c["statement"] for c in CONJECTURES if c["id"] in ("bhs-42", "bhs-53")}
TARGETS = {
    "lambda1 <= (sqrt(8*m + 1) - 1)/2": 10,
    "chromatic_number <= floor(lambda1) + 1": 5,
    "laplacian_eig(1) <= n": 5,
    "energy != 2*n - 2": 3,
    **dict.fromkeys(EDGE_BOUNDS, 3),
    "laplacian_eig(n) == 0": 1,
}
# OEIS A001349, A000055, A064731 and A084268, and Damnjanović's borderenergetic graphs.
COLOURED = [1, 5478, 2104349, 7855628, 1919895, 115391, 4251, 165, 9, 1]
PUBLISHED = {
    "connected": 11716571,
    "tree": 106,
    "connected and integral": 83,
    "not complete => energy == 2*n - 2": 49,
    **{f"chromatic_number == {k}": count for k, count in enumerate(COLOURED, 1)},
}


def baseline(path):
    """Decode and take eigenvalues, a stack at a time, as a careful NumPy user would."""
    import numpy as np

    lower = np.tril_indices(ORDER, -1)
    width, largest = 2 + -(-len(lower[0]) // 6), 0.0
    with open(path, "rb") as file:
        while block := file.read(width * 4096):
            letters = np.frombuffer(block, np.uint8).reshape(-1, width)[:, 1:-1] - 63
            bits = np.unpackbits(letters[:, :, None], axis=2)[:, :, 2:].reshape(len(letters), -1)
            stack = np.zeros((len(letters), ORDER, ORDER))
            stack[:, lower[0], lower[1]] = bits[:, : len(lower[0])]
            largest = max(largest, np.linalg.eigvalsh(stack)[:, -1].max())
    print(largest)


def process(*command):
    """CPU seconds, wall seconds, peak megabytes and output. BLAS picks its own kernels."""
    environment = {key: value for key, value in os.environ.items() if "OPENBLAS" not in key}
    environment["OPENBLAS_NUM_THREADS"] = "1"
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as child:
        output = child.stdout.read()
        usage = os.wait4(child.pid, 0)[2]
    wall = time.perf_counter() - start
    return usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss // 1024, output


def check(statement, *options, jobs=1):
    command = ["theorem-check", "check", statement, *options, "--jobs", str(jobs), "--json"]
    *figures, output = process(*command)
    return *figures, json.loads(output)


def main(path):
    peer = process(sys.executable, __file__, "--baseline", path)[0]
    print(f"NumPy baseline: {peer:.1f} CPU seconds")
    header("statement", "CPU s", "times NumPy", "target", "MB", "ties", "violations", "undecided")
    for name, target in TARGETS.items():
        statement = EDGE_BOUNDS.get(name, name)
        check(statement, "--order", "1..7")
        seconds, _, megabytes, result = check(statement, "--input", path)
        counts = [f"{result[key]:,}" for key in ("equality", "violations", "undecided")]
        row(f"`{name}`", seconds, peer / seconds, target, megabytes, *counts)
    header("Wilf's bound", "CPU s", "wall s")
    wilf = list(TARGETS)[1]
    row("orders 1 to 7", *check(wilf, "--order", "1..7")[:2])
    for jobs in (1, 2):
        row(f"the file, `--jobs {jobs}`", *check(wilf, "--input", path, jobs=jobs)[:2])
    if result["graphs"] == ALL:
        header("statement", "holds on", "published")
        for statement, count in PUBLISHED.items():
            found = check(statement, "--input", path)[3]["holds"]
            row(f"`{statement}`", f"{found:,}", f"{count:,}")
            if found != count:
                sys.exit("a count is wrong")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--baseline"]:
        baseline(sys.argv[2])
    elif sys.argv[1:]:
        main(sys.argv[1])
    else:
        with tempfile.NamedTemporaryFile(suffix=".g6") as graphs:
            geng = shutil.which("nauty-geng") or "geng"
            subprocess.run([geng, "-q", str(ORDER), graphs.name], check=True)
            main(graphs.name)
