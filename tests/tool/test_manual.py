"""Runs the manual's commands and snippets in a scratch folder, against the built tool and library.

A page's `sh` blocks run in order, with the commands that its prose gives for compiling. A `c` block
is saved under the last file name before it. The `python` blocks run last, as one script. Each line
of a `text` block must be among the lines that the page printed.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["RGM_BUILD"]).resolve()
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.DOTALL | re.MULTILINE)


@pytest.fixture
def run(tmp_path):
    """Runs a program as if librgm were installed, and gives its output."""
    libraries = BUILD / ".libs"
    (tmp_path / "rgm.pc").write_text(
        "Name: librgm\nDescription: the build\nVersion: 1.1.0\n"
        f"Cflags: -Wall -Wextra -Werror -I{SOURCE}/include\n"
        f"Libs: -L{libraries} -lrgm -Wl,-rpath,{libraries}\n"
    )
    for table in (SOURCE / "doc/examples").glob("*.csv"):
        shutil.copy(table, tmp_path)
    environment = os.environ | {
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
    line = line.partition("#")[0]
    for words in re.findall(r"\bmake((?: +[a-z-]+\b)+)", line):
        assert set(words.split()) <= make_targets(), line
    if "pip install" in line:
        assert (SOURCE / re.search(r"\./\S+", line)[0] / "pyproject.toml").is_file(), line
    return bool(re.match(r"(sudo )?make\b|python3 -m venv |\S*pip install ", line))


def squeezed(text):
    return {" ".join(line.split()) for line in text.splitlines()}


@pytest.mark.parametrize(
    "page",
    [
        "README.md",
        "doc/tutorial.md",
        "doc/python.md",
        "doc/installing.md",
        "doc/embedding.md",
        "doc/tables.md",
        "doc/ergm.md",
        "doc/ergm-methods.md",
        "doc/communities.md",
    ],
)
def test_page(page, run, tmp_path):
    follow(page, run, tmp_path)


def test_the_questions_on_public_networks(run, tmp_path, data):
    for path in data.glob("*/*.*"):
        if path.name != "README.md":
            (tmp_path / path.name).symlink_to(path)
    follow("doc/questions.md", run, tmp_path)


def follow(page, run, tmp_path):
    pieces = BLOCK.split((SOURCE / page).read_text())
    printed, shown, script = "", "", ""
    for prose, language, body in zip(pieces[0::3], pieces[1::3], pieces[2::3], strict=False):
        if language == "sh":
            lines = [line for line in body.splitlines() if not installs(line)]
            printed += run("bash", "-e", "-o", "pipefail", "-c", "\n".join(lines))
        elif language == "c":
            name = re.findall(r"\w+\.c\b", prose)[-1]
            (tmp_path / name).write_text(body)
            for command in re.findall(rf"`(cc {name} [^`]*)`", prose):
                printed += run("bash", "-c", f"{command} -o program && ./program")
        elif language == "python":
            script += body
        elif language == "cmake":
            assert squeezed(body) <= squeezed((SOURCE / "tests/install/CMakeLists.txt").read_text())
        else:
            assert language == "text", f"nothing runs a block of {language!r}"
            shown += body
    for span in re.findall(r"`([^`\n]+)`", "".join(pieces[0::3])):
        installs(span)
    printed += run(sys.executable, "-c", script) if script else ""
    assert printed
    assert not squeezed(shown) - squeezed(printed), printed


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
