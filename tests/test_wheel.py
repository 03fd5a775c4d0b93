import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
THEOREM = """
from theorems.tactics import claim

@claim("order")
def order(p):
    p.state("n >= 2 => n + 1 >= 3")
"""


def test_the_wheel_holds_every_file_and_runs_from_any_folder(tmp_path):
    source, site, elsewhere = tmp_path / "source", tmp_path / "site", tmp_path / "elsewhere"
    for package in ("theorems", "verify"):
        shutil.copytree(
            ROOT / package, source / package, ignore=shutil.ignore_patterns("__pycache__")
        )
    files = {path.relative_to(source) for path in source.rglob("*") if path.is_file()}
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    offline = ["--no-deps", "--no-index", "--no-build-isolation"]
    subprocess.run([*pip, "wheel", *offline, "--wheel-dir", tmp_path, source], check=True)
    wheel = next(tmp_path.glob("*.whl"))
    subprocess.run([*pip, "install", *offline, "--no-compile", "--target", site, wheel], check=True)
    assert not {path for path in files if not (site / path).is_file()}

    elsewhere.mkdir()
    (elsewhere / "mine.py").write_text(THEOREM + "import verify; print(verify.__file__)")
    done = subprocess.run(
        [sys.executable, site / "bin" / "theorem-check", "run", "mine.py", "--json"],
        cwd=elsewhere,
        env={**os.environ, "PYTHONPATH": str(site)},
        capture_output=True,
        text=True,
    )
    assert str(site) in done.stderr
    (report,) = json.loads(done.stdout)["theorems"]
    assert report["status"] == "proved" and report["instances"] > 12_000
    assert (elsewhere / report["certificate"]).is_file()
