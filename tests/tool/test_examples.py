"""Runs the manual's worked examples. With RGM_PICTURES=doc/pictures it renews their pictures."""

import json
import math
import os
import shlex
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest

SOURCE = Path(__file__).resolve().parents[2]
EXAMPLES = SOURCE / "doc/examples"
MANUAL = (SOURCE / "doc/examples.md").read_text(encoding="utf-8")

pytestmark = pytest.mark.skipif(
    not (shutil.which("gnuplot") and shutil.which("neato")), reason="needs gnuplot and Graphviz"
)


@pytest.fixture
def run(rgm):
    """Runs a program in the scratch folder, and at the end checks the pictures left there."""
    environment = {**os.environ, "PATH": f"{rgm.path.parent}{os.pathsep}{os.environ['PATH']}"}

    def call(*words):
        done = subprocess.run(
            words, capture_output=True, text=True, cwd=rgm.folder, env=environment
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    yield call
    pictures = list(rgm.folder.glob("*.svg"))
    assert pictures
    for picture in pictures:
        ElementTree.parse(picture)
        if "RGM_PICTURES" in os.environ:
            shutil.copy(picture, os.environ["RGM_PICTURES"])
        assert (SOURCE / "doc/pictures" / picture.name).exists()
        assert f"pictures/{picture.name}" in MANUAL


def script(run, name):
    rest, results = run("sh", EXAMPLES / name, "--json"), []
    while rest := rest.lstrip():
        result, end = json.JSONDecoder().raw_decode(rest)
        results.append(result)
        rest = rest[end:]
    return results


def program(run, rgm, name, *arguments):
    library = rgm.path.parent / ".libs"
    if not (library / "librgm.so").exists():
        pytest.skip("needs the shared library")
    flags = [f"-I{SOURCE}/include", f"-L{library}", f"-Wl,-rpath,{library}", "-lrgm"]
    run(*shlex.split(os.environ.get("CC", "cc")), EXAMPLES / f"{name}.c", *flags, "-o", name)
    table = run(f"./{name}", *arguments)
    (rgm.folder / f"{name[2:]}.tsv").write_text(table)
    run("gnuplot", "-d", EXAMPLES / f"{name}.gp")
    return [line.split("\t") for line in table.splitlines()]


def near(share, probability, samples):
    """Within 4.2 sd: level 0.001 over up to 33 comparisons."""
    return abs(share - probability) < 4.2 * math.sqrt(probability * (1 - probability) / samples)


def quoted(*phrases):
    return all(phrase in " ".join(MANUAL.split()) for phrase in phrases)


def test_directed_gnp(run):
    (fit,) = script(run, "1-directed-gnp.sh")
    (p,) = fit["parameters"]
    assert fit["directed"] and p["estimate"] == pytest.approx(fit["edges"] / (40 * 39))
    assert near(p["estimate"], 0.1, 40 * 39)
    assert quoted(
        f"{fit['edges']} of", "{estimate:.3f}".format(**p), "{low:.3f} to {high:.3f}".format(**p)
    )


def test_ring(run):
    before, after = script(run, "2-ring.sh")
    assert before["edges"] == after["edges"] == 30
    assert before["degrees"] == [{"degree": 6, "count": 10}]
    assert before["transitivity"] == pytest.approx(3 * (6 - 2) / (4 * (6 - 1)))
    assert after["degree_sd"] > 0 and after["degrees"][0]["degree"] >= 3
    assert quoted(f"from {after['degrees'][0]['degree']} to {after['max_degree']}")


def test_attachment(run):
    (stats,) = script(run, "3-attachment.sh")
    assert (stats["nodes"], stats["edges"]) == (500, 1 + 2 * 498)
    least = stats["degrees"][0]
    assert least["degree"] == 2 and near(least["count"] / 500, 1 / 2, 500)
    assert quoted(f"{least['count']} nodes", f"degree {stats['max_degree']}")


def test_rewiring(run, rgm):
    rows = program(run, rgm, "4-rewiring")
    assert len({arcs for _, arcs, _ in rows}) == len(rows) == 7
    assert [row[1] for row in rows if row[2] == "original"] == ["0>1 0>2 0>3 1>4 2>4 3>4"]
    assert all(near(float(share), 1 / 7, 10_000) for share, _, _ in rows)
    assert quoted(f"{rows[0][0]}")


def test_nulls(run):
    gnp, degrees = script(run, "5-nulls.sh")
    p = 78 / 561
    expected = [math.comb(34, 3) * p**3, 3 * math.comb(34, 4) * p**4]
    for row, observed, mean in zip(gnp["statistics"], [45, 154], expected, strict=True):
        assert row["observed"] == observed and row["p_over"] < 0.01
        assert row["mean"] == pytest.approx(mean, abs=4 * row["sd"] / math.sqrt(999))
    triangles = degrees["statistics"][0]
    assert triangles["mean"] == pytest.approx(39.4, abs=0.7) and triangles["p_over"] > 0.05
    for row in gnp["statistics"] + degrees["statistics"]:
        assert quoted("| {observed:.0f} | {mean:.1f} | {z:.1f} |".format(**row))


def test_transition(run):
    (sweep,) = script(run, "6-transition.sh")
    assert len(sweep["sweep"]) == 21
    for row in sweep["sweep"]:
        degree, share = 1999 * row["value"], 1.0
        for _ in range(2000):
            share = 1 - math.exp(-degree * share)
        if degree < 0.5:
            assert row["theory"] == pytest.approx(row["mean"], rel=0.25)
        if degree > 1.5:
            assert row["theory"] == pytest.approx(share, abs=1e-3)
            assert row["mean"] == pytest.approx(share, abs=0.03)


def test_edge_probability(run, rgm):
    rows = program(run, rgm, "6-edge-probability", EXAMPLES / "karate.txt")
    assert len(rows) == 33
    for degree, share, probability, edges in ([float(cell) for cell in row] for row in rows):
        exact = sum(
            (-1) ** (r + 1)
            * math.comb(17, r)
            * math.perm(int(degree), r)
            / math.prod(range(155, 155 - 2 * r, -2))
            for r in range(1, 18)
        )
        assert probability == pytest.approx(exact, abs=1e-5) and near(share, exact, 20_000)
        assert edges == pytest.approx(17 * degree / 155, abs=1e-5)
    assert quoted(*(f"{float(cell):.3f}" for cell in rows[0][1:]))
