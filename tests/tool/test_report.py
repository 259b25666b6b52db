"""rgm report: its findings, its pictures, and the commands that reproduce it."""

import html
import json
import os
import re
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest

KARATE = Path(__file__).resolve().parents[2] / "doc/examples/karate.txt"

pytestmark = pytest.mark.skipif(
    not (shutil.which("gnuplot") and shutil.which("neato")), reason="needs gnuplot and Graphviz"
)


def report(rgm, *words):
    rgm("report", *words, "-o", "page.html", errors="replace")
    return (rgm.folder / "page.html").read_text(encoding="utf-8")


def words_in(page, name):
    element = re.search(rf'<(\w+) id="{name}">(.*?)</\1>', page, re.DOTALL)
    return html.unescape(re.sub("<.*?>", "", element[2]))


def pictures(page):
    return [ElementTree.fromstring(svg) for svg in re.findall("<svg.*?</svg>", page, re.DOTALL)]


def bash(rgm, line):
    path = f"{rgm.path.parent}{os.pathsep}{os.environ['PATH']}"
    options = {"cwd": rgm.folder, "env": {**os.environ, "PATH": path}, "capture_output": True}
    return subprocess.run(["bash", "-c", line.encode()], check=True, **options).stdout


def test_the_page_leads_with_findings_and_stands_alone(rgm):
    page = report(rgm, KARATE, "--seed", 1)
    findings = words_in(page, "findings")
    assert page.index('id="findings"') < page.index("<svg")
    assert "34 nodes and 78 edges. It is in one piece" in findings and "2.41 steps" in findings
    assert "Its triangles do not stand out from chance. It has 45" in findings
    assert "models tried, these could not be ruled out: hyperbolic." in findings
    assert 'id="limits"' not in page
    assert len(pictures(page)) == 5 and "power law" not in page
    ids = re.findall(r""" id=["'](.*?)["']""", page)
    assert len(ids) == len(set(ids))
    links = re.findall(r"""(?:href=["']|src=["']|url\()([^"')]*)""", page)
    assert links and set(links) <= {f"#{name}" for name in ids}
    assert "<script" not in page


def test_findings_follow_the_null_and_the_graph(rgm):
    findings = words_in(report(rgm, KARATE, "--null", "gnm", "--seed", 1), "findings")
    assert "more triangles than chance" in findings and "with the gnm null" in findings
    assert "high degree tend to join nodes of low degree, more so than by chance" in findings


def test_surviving_models_are_listed_and_classes_without_names_get_numbers(rgm):
    rgm("generate", "gnm", "n=40", "m=100", "--seed", 1, "-o", "g.txt")
    page = report(rgm, "g.txt", "--size", 5, "--samples", 39, "--seed", 1)
    models = rgm.json("compare", "g.txt", "--seed", 1)["models"]
    kept = ", ".join(row["model"] for row in models if not row["rejected"])
    assert f"could not be ruled out: {kept}." in words_in(page, "findings")
    assert re.search(r"<td>class \d+</td>", page)
    assert "39 random graphs, so no p is below 0.025" in words_in(page, "limits")


def test_a_planted_motif_is_named(rgm):
    loops = [(i, i + 1, i, i + 2, i + 1, i + 2) for i in range(0, 60, 3)]
    (rgm.folder / "g.txt").write_text("".join("{} {}\n{} {}\n{} {}\n".format(*a) for a in loops))
    page = report(rgm, "g.txt", "--directed", "--seed", 1)
    assert "More common: feed-forward loop." in words_in(page, "findings")
    assert "The in-degrees" in page and "The out-degrees" in page


def test_its_commands_reproduce_it_whatever_the_names(rgm):
    name = "<script>&amp; it's `touch made` \udcff\n.txt"
    (rgm.folder / name).write_text(re.sub(r"\b33\b", "<img/src=x>", KARATE.read_text()))
    page = report(rgm, name, "--samples", 99, "--largest-component")
    assert "<script" not in page and "<img" not in page and "&lt;img/src=x" in page
    assert "<h1>&lt;script&gt;&amp;amp; it's `touch made` \ufffd\ufffd.txt</h1>" in page
    (rgm.folder / "page.html").unlink()
    bash(rgm, words_in(page, "command").strip() + " --threads 1")
    assert (rgm.folder / "page.html").read_text(encoding="utf-8") == page
    lines = words_in(page, "parts").splitlines()
    stats, test, motifs, models = (json.loads(bash(rgm, f"{line} --json")) for line in lines)
    figures = [stats["transitivity"]]
    figures += [row["z"] for row in test["statistics"] + motifs["motifs"]]
    figures += [row["p"] for row in models["models"]]
    assert all(f"<td>{figure:.3g}</td>" in page for figure in figures)
    assert sorted(os.listdir(rgm.folder)) == [name, "page.html"]


@pytest.mark.parametrize("spec", ["n=0 p=0", "n=5 p=0", "n=2 p=1", "n=3 p=1 directed loops"])
def test_tiny_graphs(rgm, spec):
    rgm("generate", "gnp", spec, "-o", "g.txt")
    page = report(rgm, "g.txt")
    assert f"has {spec[2]} nodes" in words_in(page, "findings")
    assert ("left out: the graph has no edges" in page) == spec.endswith("p=0")
    assert len(pictures(page)) >= 2
    assert not re.search(r"\bnan\b|\(null\)", page)


def test_a_large_graph_says_what_was_sampled_and_left_out(rgm):
    rgm("generate", "barabasi-albert", "n=80000", "m=3", "--seed", 1, "-o", "g.txt")
    limits = words_in(report(rgm, "g.txt"), "limits")
    assert "shows a sample" in limits and "estimated from 256" in limits
    assert "motifs are left out: the graph has over 300,000" in limits


def test_failures_leave_no_file(rgm):
    assert "give -o" in rgm("report", KARATE, status=2).stderr
    assert "nonsense" in rgm("report", KARATE, "--null", "nonsense", "-o", "a", status=2).stderr
    assert "absent.txt" in rgm("report", "absent.txt", "-o", "a", status=1).stderr
    assert "install" in rgm("report", KARATE, "-o", "a", env={"PATH": "/none"}, status=1).stderr
    assert os.listdir(rgm.folder) == []


def test_the_page_says_what_the_reader_assumed(rgm):
    (rgm.folder / "g.txt").write_text("a b\nb c\nc a\nc d\n")
    said = rgm("report", "g.txt", "-o", "g.html", "--seed", "1").stderr
    assert "read as undirected" in said
    assert "read as undirected" in (rgm.folder / "g.html").read_text()


def findings_of(page):
    return words_in(page, "findings").strip().splitlines()


def parts_of(rgm, page, word):
    lines = [line for line in words_in(page, "parts").splitlines() if word in line]
    return [json.loads(bash(rgm, f"{line} --json")) for line in lines]


def test_a_power_law_gets_room_if_there_is_a_tail(rgm):
    rgm("generate", "barabasi-albert", "n=400", "m=2", "--seed", 1, "-o", "g.txt")
    page = report(rgm, "g.txt", "--samples", 19, "--seed", 1)
    (tail,) = parts_of(rgm, page, "powerlaw")
    assert f"exponent {tail['alpha']:.2f}" in words_in(page, "findings")
    assert f"<td>{tail['alpha_high']:.3g}</td>" in page


def test_attributes_lead_with_homophily_whatever_their_names(rgm):
    odd = '<b>a"\\b'
    people = "".join(f"{u},{u // 10},{u % 2},{u % 3 or ''},p{u}\n" for u in range(30))
    (rgm.folder / "n.csv").write_text('id,"<b>a""\\b",parity,gaps,nickname\n' + people)
    ties = [(u, v) for u in range(30) for v in range(u) if u // 10 == v // 10 and (u + v) % 2]
    (rgm.folder / "g.csv").write_text("source,target\n" + "".join(f"{u},{v}\n" for u, v in ties))
    page = report(rgm, "g.csv", "--nodes", "n.csv", "--samples", 99, "--seed", 1)
    _, first, second, *_ = findings_of(page)
    assert (
        first.startswith(f"Nodes of the same {odd} are joined far more often") and odd not in page
    )
    assert second.startswith("Nodes of the same parity are joined far less often")
    alike = sum(u % 3 == v % 3 != 0 for u, v in ties)  # Two missing values are no match.
    (test,) = parts_of(rgm, page, "nodematch")
    assert [row["observed"] for row in test["statistics"]] == [75, 0, alike]
    assert "could not be ruled out: block." in findings_of(page)[-1]  # Six blocks give this graph.
    assert page.index("<h2>Homophily") < page.index("<h2>Against chance")


def test_two_modes_lead_with_nestedness_and_are_kept(rgm, data):
    page = report(rgm, data / "two-mode/safariland.csv", "--samples", 99, "--seed", 1)
    shape, nested, weighted, cycles, *_ = findings_of(page)
    assert "two modes, of 9 and 27 nodes" in shape and "four-cycles" in cycles
    assert "not clearly more or less nested" in nested and "NODF is 24.5" in nested
    assert "weighted NODF is 11.6" in weighted and "triangles" not in words_in(page, "findings")
    assert all(part["two_mode"] for part in parts_of(rgm, page, "rgm test"))


def test_weights_lead_with_clustering_and_the_rich_club(rgm):
    club = [(u, v, 9) for u in range(6) for v in range(u)]
    rest = [(u, v, 1) for u in range(6, 36) for v in (u % 6, 6 + (u + 1) % 30)]
    lines = "".join("{},{},{}\n".format(*edge) for edge in club + rest)
    (rgm.folder / "g.csv").write_text("source,target,weight\n" + lines)
    page = report(rgm, "g.csv", "--null", "gnm", "--samples", 199, "--seed", 1)
    _, clustering, rich, *_ = findings_of(page)
    assert "more concentrated in triangles" in clustering and "weights shuffled" in clustering
    assert rich.startswith("It has a rich club") and "coefficient is 1," in rich
    nulls = [part["null"] for part in parts_of(rgm, page, "rgm test")]
    assert nulls == ["weights", "degrees,weights", "gnm n=36 m=75"]


def test_a_slight_difference_in_assortativity_is_called_slight(rgm, data):
    words = [data / "signed/trrust_rawdata.human.tsv", "--undirected", "--samples", 39, "--size", 3]
    said = next(
        line for line in findings_of(report(rgm, *words, "--seed", 1)) if "assortativity" in line
    )
    assert said.startswith("Nodes of high degree tend to join nodes of low degree, ")
    assert "slightly" in said or "chance could explain" in said


def test_a_long_report_says_so_at_the_start(rgm):
    rgm("generate", "gnm", "n=5000", "m=20000", "--seed", 1, "-o", "g.txt")
    line = [rgm.path, "report", "g.txt", "--samples", "999999", "--seed", "1", "-o", "page.html"]
    with subprocess.Popen(line, cwd=rgm.folder, stderr=subprocess.PIPE, text=True) as running:
        first = running.stderr.readline()
        running.terminate()
        running.communicate()
    assert "The report will take about" in first
