"""Runs the manual's commands and snippets in a scratch folder, against the built tool and library.

A page's `sh` blocks run in order, with the commands that its prose gives for compiling. A `c` block
with a main() is saved under the last file name before it; any other is a fragment, which gets a
context and the karate club, and must print something. The `python` blocks run last, as one script.
Each line of a `text` block must be among the lines that the page printed. An indented line is a
model's spec, and is sampled. bindings/r/tools/check.R runs the `r` blocks.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from test_mpi import SETTINGS as MPI_SETTINGS

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["RGM_BUILD"]).resolve()
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.DOTALL | re.MULTILINE)
PAGES = ["README.md", *sorted(f"doc/{page.name}" for page in SOURCE.glob("doc/*.md"))]
PUBLIC_FILES = re.findall(
    r"`([^`]+)`", (SOURCE / "doc/examples.md").read_text().partition("| File | From |")[2]
)
AROUND_A_FRAGMENT = """
#include <inttypes.h>
#include <rgm/rgm.h>
#include <stdio.h>
%s
int main(void)
{
    rgm_context *context = rgm_context_new(1);
    rgm_graph *graph;
    if (rgm_graph_read(context, "karate.txt", NULL, &graph, NULL) != RGM_OK) {
        return 1;
    }
    %s
}
"""


@pytest.fixture
def run(tmp_path):
    """Runs a program as if librgm were installed, and gives its output."""
    libraries = BUILD / ".libs"
    (tmp_path / "rgm.pc").write_text(
        "Name: librgm\nDescription: the build\nVersion: 1.1.0\n"
        f"Cflags: -Wall -Wextra -Werror -I{SOURCE}/include\n"
        f"Libs: -L{libraries} -lrgm -Wl,-rpath,{libraries}\n"
    )
    shutil.copytree(SOURCE / "doc/examples", tmp_path / "doc/examples")
    for name in "karate.txt", "friends.csv", "pupils.csv":
        shutil.copy(SOURCE / "doc/examples" / name, tmp_path)
    environment = {
        **os.environ,
        **MPI_SETTINGS,
        "PATH": f"{BUILD}:{os.environ['PATH']}",
        "PKG_CONFIG_PATH": str(tmp_path),
        "PYTHONPATH": str(SOURCE / "bindings" / "python"),
        "RGM_LIBRARY": str(libraries / "librgm.so"),
    }

    def run(*command):
        options = {"cwd": tmp_path, "env": environment, "capture_output": True, "text": True}
        done = subprocess.run(command, timeout=600, **options)
        assert done.returncode == 0, f"{command[-1]}\n{done.stderr}"
        return done.stdout

    return run


def make_targets():
    makefile = (SOURCE / "Makefile").read_text().replace("\\\n", " ")
    return set(" ".join(re.findall(r"^(?:\.PHONY:|forwarded =)(.*)", makefile, re.M)).split())


def installs(line):
    """Whether a line builds or installs, which .ci/run and tests/install/run.sh do for real. Such a
    line is held to the targets and the folders that exist."""
    line = line.partition(" #")[0]
    for words in re.findall(r"\bmake((?: +[a-z-]+\b)+)", line):
        assert set(words.split()) <= make_targets(), line
    if "pip install" in line and "pip install rgm-*" not in line:
        folder = re.search(r"(?:\./|subdirectory=)([\w/]+)", line)[1]
        assert (SOURCE / folder / "pyproject.toml").is_file(), line
    return bool(re.match(r"(sudo )?make\b|python3 -m venv |\S*pip install ", line))


def squeezed(text):
    return {" ".join(line.split()) for line in text.splitlines()}


@pytest.mark.parametrize("page", PAGES)
def test_page(page, run, tmp_path, request):
    code = "".join(body for _, body in BLOCK.findall((SOURCE / page).read_text()))
    if "mpirun" in code and not (BUILD / "rgm-mpi").exists():
        pytest.skip("needs rgm-mpi")
    if any(name in code for name in PUBLIC_FILES):
        for path in request.getfixturevalue("data").glob("*/*.*"):
            if path.name != "README.md":
                (tmp_path / path.name).symlink_to(path)
    follow(page, run, tmp_path)


def run_fragment(body, run, tmp_path):
    functions, statements = re.fullmatch(r"(static .*?\n}\n)?(.*)", body, re.DOTALL).groups("")
    (tmp_path / "fragment.c").write_text(AROUND_A_FRAGMENT % (functions, statements))
    compiling = "cc fragment.c $(pkg-config --cflags --libs rgm) -Wno-missing-field-initializers"
    printed = run("bash", "-c", f"{compiling} -o fragment && ./fragment")
    assert printed and "nan" not in printed.split(), body
    return printed


def follow(page, run, tmp_path):
    pieces = BLOCK.split((SOURCE / page).read_text())
    printed, shown, script = "", "", ""
    for prose, language, body in zip(pieces[0::3], pieces[1::3], pieces[2::3], strict=False):
        if language == "sh":
            lines = [line for line in body.splitlines() if not installs(line)]
            printed += run("bash", "-e", "-o", "pipefail", "-c", "\n".join(lines))
        elif language == "c" and "int main(" not in body:
            printed += run_fragment(body, run, tmp_path)
        elif language == "c":
            name = re.findall(r"\w+\.c\b", prose)[-1]
            (tmp_path / name).write_text(body)
            for command in re.findall(rf"`(cc {name} [^`]*)`", prose):
                printed += run("bash", "-c", f"{command} -o program && ./program")
        elif language == "python":
            script += body
        elif language == "r":
            assert page in ("README.md", "doc/r.md")
        elif language == "cmake":
            assert squeezed(body) <= squeezed((SOURCE / "tests/install/CMakeLists.txt").read_text())
        else:
            assert language == "text", f"nothing runs a block of {language!r}"
            shown += body
    prose = "".join(pieces[0::3])
    for span in re.findall(r"`([^`\n]+)`", prose):
        installs(span)
    for spec in re.findall(r"^    (\S.*)", prose, re.MULTILINE):
        printed += run("rgm", "generate", *spec.split())[:1000]
    printed += run(sys.executable, "-c", script) if script else ""
    if {"sh", "c", "python"} & set(pieces[1::3]):
        assert printed or any(tmp_path.glob("*.svg"))
    assert not squeezed(shown) - squeezed(printed), printed


def test_the_readme_quotes_its_first_result(run):
    page = (SOURCE / "README.md").read_text()
    command = re.search(r"^rgm test doc/examples/.*", page, re.MULTILINE)[0]
    (row,) = json.loads(run(*command.split(), "--json"))["statistics"]
    assert "has {observed:.0f} triangles".format(**row) in page
    assert "have {mean:.1f} ± {sd:.1f}".format(**row) in page


MIGRATING_NAMES = """
import rgm
n, m, k, p, a, r, exponent, R = 30, 3, 4, 0.1, 1, 0.2, 0.5, 19
graph, directed = rgm.barabasi_albert(n, m, seed=1), rgm.price(n, m, a, seed=1)
graph = graph.annotate(node_attributes={"club": ["a", "b"] * 15})
edges, nodes, lengths = graph.to_pandas(), graph.to_pandas("nodes"), range(graph.m)
table = [[1, 0], [1, 1]]
degrees = weights = graph.degrees()
sizes, matrix, statistic = [3, 4], [[0.5, 0.1], [0.1, 0.5]], rgm.triangles
"""


def test_our_column_of_the_migration_tables(run):
    calls = re.findall(r"^\| `([^`]+)` \|", (SOURCE / "doc/migrating.md").read_text(), re.M)
    assert len(calls) > 25
    run(sys.executable, "-c", MIGRATING_NAMES + "\n".join(calls))


STATNET_NAMES = """
import rgm
net = rgm.read("friends.csv", nodes="pupils.csv", directed=False)
f, unseen = "edges + gwesp(0.25, fixed=TRUE)", rgm.Graph.from_labels([("p001", "p002")])
fit = rgm.fit("ergm", net, f, seed=1)
"""


def test_our_column_of_the_table_from_statnet(run):
    table = (SOURCE / "doc/ergm.md").read_text().partition("## From statnet")[2]
    calls = re.findall(r"^\| [^|]+ \| `([^`]+)` \|", table, re.M)
    assert len(calls) > 20
    run(sys.executable, "-c", STATNET_NAMES + "\n".join(calls))


def test_the_worked_ergm_has_the_estimates_that_the_page_gives(run):
    page = (SOURCE / "doc/ergm.md").read_text().replace("\N{MINUS SIGN}", "-")
    shown = re.findall(r"^\| `([\w.]+)` \| (-?[\d.]+) \| ([\d.]+) \|", page, re.M)
    formula = re.search(r"^formula='(.*)'", page, re.M)[1]
    words = ["rgm", "fit", "ergm", "friends.csv", "--nodes", "pupils.csv", "--seed", "1", "--json"]
    fit = json.loads(run(*words, "--formula", formula))
    assert fit["aic"] == pytest.approx(int(re.search(r"to about (\d+)", page)[1]), abs=3)
    for (name, estimate, se), row in zip(shown, fit["parameters"], strict=True):
        assert row["name"] == name and row["se"] == pytest.approx(float(se), rel=0.2)
        assert row["estimate"] == pytest.approx(float(estimate), abs=0.3 * row["se"])
