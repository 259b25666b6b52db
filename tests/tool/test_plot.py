"""rgm plot: what the pictures show, names as text, and failures that leave no damage."""

import math
import os
import re
import shutil
import signal
import struct
import subprocess
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import pytest

KARATE = Path(__file__).resolve().parents[2] / "doc/examples/karate.txt"
SVG = "{http://www.w3.org/2000/svg}"

pytestmark = pytest.mark.skipif(
    not (shutil.which("gnuplot") and shutil.which("neato")), reason="needs gnuplot and Graphviz"
)


def plot(rgm, *words):
    done = rgm("plot", *words, "--seed", 1, "-o", "-", errors="replace")
    return ElementTree.fromstring(done.stdout)


def texts(svg):
    return ["".join(text.itertext()).replace("\u2060", "") for text in svg.iter(SVG + "text")]


def edges(svg):
    return svg.findall(f".//{SVG}g[@class='edge']")


def stand_in(rgm, name, body):
    """An environment in which a shell script takes the place of a drawing program."""
    program = rgm.folder / "bin" / name
    program.parent.mkdir()
    program.write_text(f'#!/bin/sh\n[ "$1" = -V ] && exit\n{body}\n')
    program.chmod(0o755)
    return {**os.environ, "PATH": f"{program.parent}{os.pathsep}{os.environ['PATH']}"}


def plotted(rgm, *words):
    """The numbers that gnuplot is given."""
    gnuplot = shutil.which("gnuplot")
    environment = stand_in(rgm, "gnuplot", f"tee script | '{gnuplot}' \"$@\"")
    rgm("plot", *words, "--seed", 1, "-o", "a.svg", env=environment)
    block = re.search(r"<< END\n(.*?)END", (rgm.folder / "script").read_text("utf-8"), re.DOTALL)
    return [[float(cell) for cell in line.split()] for line in block[1].splitlines()]


def test_a_small_network_has_every_edge_and_labels_apart(rgm):
    svg = plot(rgm, "network", KARATE)
    assert len(edges(svg)) == 78
    assert set(texts(svg)) == {"karate.txt", "34 nodes, 78 edges", *map(str, range(34))}
    centres = [(float(e.get("cx")), float(e.get("cy"))) for e in svg.iter(SVG + "ellipse")]
    assert min(math.dist(*pair) for pair in combinations(centres, 2)) >= 22


def test_nodes_without_names_have_the_numbers_of_their_file(rgm):
    matrix = "%%MatrixMarket matrix coordinate pattern symmetric\n3 3 2\n2 1\n3 2\n"
    (rgm.folder / "g.mtx").write_text(matrix)
    assert set(texts(plot(rgm, "network", "g.mtx"))) == {"g.mtx", "3 nodes, 2 edges", *"123"}


@pytest.mark.parametrize("layout", ["force", "ring"])
def test_arrows_point_at_their_targets(rgm, layout):
    (rgm.folder / "g.txt").write_text("a b\nc b\nc b\nb b\nc d\nd c\n")
    svg = plot(rgm, "network", "g.txt", "--directed", "--layout", layout)
    assert "4 nodes, 4 arcs" in texts(svg)
    at = {t.text: (float(t.get("x")), float(t.get("y"))) for t in svg.iter(SVG + "text")}
    tips = [
        tuple(map(float, head.get("points").split()[1].split(",")))
        for edge in edges(svg)
        for head in edge.iter(SVG + "polygon")
    ]
    nearest = [min("abcd", key=lambda name: math.dist(at[name], tip)) for tip in tips]
    assert sorted(nearest) == list("bbcd")


def test_a_small_world_goes_on_a_ring_with_its_shortcuts_dashed(rgm):
    pairs = [(i, (i + j) % 80) for i in range(80) for j in (1, 2)] + [(0, 40), (7, 30)]
    (rgm.folder / "g.txt").write_text("".join(f"{a} {b}\n" for a, b in pairs))
    assert len(plot(rgm, "network", "g.txt").findall(".//*[@stroke-dasharray]")) == 2


def test_a_large_network_is_sampled_and_says_so(rgm):
    rgm("generate", "gnm", "n=3000", "m=2500", "--seed", 1, "-o", "g.txt")
    svg = plot(rgm, "network", "g.txt", "--max-edges", 1800)
    assert f"a sample: 602 of 3,000 nodes, {len(edges(svg))} edges" in texts(svg)
    assert len(edges(plot(rgm, "network", KARATE, "--max-edges", 60))) <= 60


def test_a_crowded_network_names_its_hubs_alone(rgm):
    pairs = [f"{hub} {hub}-leaf-{i}\n" for hub in ("north", "south") for i in range(60)]
    (rgm.folder / "g.txt").write_text("".join(pairs))
    assert texts(plot(rgm, "network", "g.txt", "--title", "")) == [
        *("122 nodes, 120 edges", "north", "south")
    ]


NAMES = ['a"b', "back\\", "\\N\\n\\G", "&amp; &#65;", "<b>x</b>", "`date`", "é中", "]]> -->"]


def test_node_names_stay_text(rgm):
    rows = [b'hub,"%s"\n' % name.replace('"', '""').encode() for name in NAMES]
    rows += [b"hub,bad\xff\xc3\n", b"hub,\xef\xbf\xbf\n", b"hub," + b"x" * 99 + b"\n"]
    (rgm.folder / "g.csv").write_bytes(b"source,target\n" + b"".join(rows))
    shown = set(texts(plot(rgm, "network", "g.csv")))
    assert {*NAMES, "bad\ufffd\ufffd", "\ufffd" * 3, "x" * 15 + "…"} <= shown


@pytest.mark.parametrize("kind", ["network", "degrees"])
@pytest.mark.parametrize(
    "name", ["''`touch made` @dot \"a_b^{c}\\", "&#x; &lt; <i> ]]> %s \\U+221E $x", "\udcff\n\x1b1"]
)
def test_file_names_stay_text(rgm, kind, name):
    shutil.copy(KARATE, rgm.folder / name)
    assert re.sub("[\udcff\n\x1b]", "\ufffd", name) in texts(plot(rgm, kind, name))
    assert os.listdir(rgm.folder) == [name]


def test_the_histogram_has_the_counts_and_the_binomial_law(rgm):
    counts = {row["degree"]: row["count"] for row in rgm.json("stats", KARATE)["degrees"]}
    rows = plotted(rgm, "degrees", KARATE)
    assert [row[:2] for row in rows] == [[k, counts.get(k, 0)] for k in range(1, 18)]
    p = 78 / 561
    law = [34 * math.comb(33, k) * p**k * (1 - p) ** (33 - k) for k in range(1, 18)]
    assert [row[2] for row in rows] == pytest.approx(law, abs=1e-3)


def test_the_tail_is_that_of_the_power_law_fit(rgm):
    rgm("generate", "price", "n=2000", "c=3", "a=1", "--seed", 1, "-o", "g.txt")
    curve = rgm.json("powerlaw", "g.txt", "--in-degrees", "--curve", "--samples", 0)["curve"]
    rows = {row[0]: row[1:] for row in plotted(rgm, "degrees", "g.txt")}
    shared = [point for point in curve if point["fitted"] and point["x"] in rows]
    assert len(shared) > 20
    for point in shared:
        assert rows[point["x"]] == pytest.approx([point["observed"], point["fitted"]], rel=1e-4)


def test_the_null_has_the_samples_of_rgm_test(rgm):
    test = rgm.json("test", KARATE, "--stat", "triangles", "--distribution", "--seed", 1)
    values = [row["triangles"] for row in test["distribution"]]
    rows = plotted(rgm, "null", KARATE)
    assert sum(count for _, count in rows) == 999
    assert all(count == values.count(value) for value, count in rows)
    assert "observed 45" in texts(ElementTree.parse(rgm.folder / "a.svg"))


def test_a_far_value_is_off_the_scale_and_a_fixed_one_is_drawn(rgm):
    rgm("generate", "watts-strogatz", "n=300", "k=6", "p=0", "-o", "g.txt")
    assert "observed 900, off the scale" in texts(plot(rgm, "null", "g.txt", "--samples", 30))
    assert "observed 3.82" in texts(plot(rgm, "null", KARATE, "--stat", "degree-sd"))


def test_the_profile_names_each_class_or_the_furthest_out(rgm):
    motifs = rgm.json("motifs", KARATE, "--size", 4, "--seed", 1)["motifs"]
    shown = texts(plot(rgm, "motifs", KARATE, "--size", 4))
    names = [row["name"] for row in motifs]
    assert [text for text in shown if text in names] == names
    scores = [f"z = {round(row['z'], 2):.3g}" for row in motifs]
    assert [text for text in shown if text.startswith("z = ")] == scores
    words = [KARATE, "--size", 6, "--samples", 19]
    motifs = rgm.json("motifs", *words, "--seed", 1)["motifs"]
    first = max(motifs, key=lambda row: abs(row["z"] or 0))
    shown = texts(plot(rgm, "motifs", *words))
    assert sum(bool(re.match(r"\d.* vs ", text)) for text in shown) == 21
    assert (first["name"] or f"class {first['id']}") in shown


@pytest.mark.parametrize(
    ("words", "values"),
    [
        ("gnp n=20 --vary p=0:0.4:5", [0, 0.1, 0.2, 0.3, 0.4]),
        ("gnp n=20 --vary p=0.01:1:3 --log", [0.01, 0.1, 1]),
        ("gnm n=20 --vary m=1:3", [1, 2, 3]),
        ("gnm n=20 --vary m=7,30", [7, 30]),
    ],
)
def test_a_sweep_gives_its_table_without_gnuplot(rgm, words, values):
    table = rgm.json("plot", "sweep", *words.split(), "--stat", "triangles", env={"PATH": "/none"})
    assert [row["value"] for row in table["sweep"]] == values


def test_a_sweep_draws_theory_against_the_mean_degree(rgm):
    words = "sweep gnp n=21 --vary p=0.1,0.5 --by-degree --stat triangles,components"
    rows = plotted(rgm, *words.split())
    assert [row[0] for row in rows] == pytest.approx([2, 10])
    assert [row[3] for row in rows] == pytest.approx([1330 * 0.1**3, 1330 * 0.5**3])
    shown = texts(ElementTree.parse(rgm.folder / "a.svg"))
    assert {"triangles", "components", "mean degree", "theory"} <= set(shown)


@pytest.mark.parametrize("kind", ["network", "degrees"])
def test_png(rgm, kind):
    rgm("plot", kind, KARATE, "-o", "a.PNG")
    assert struct.unpack(">x3s12xI", (rgm.folder / "a.PNG").read_bytes()[:20]) == (b"PNG", 960)


@pytest.mark.parametrize("kind", ["network", "degrees", "null", "motifs"])
@pytest.mark.parametrize("spec", ["n=0 p=0", "n=2 p=1 directed"])
def test_tiny_graphs(rgm, kind, spec):
    rgm("generate", "gnp", spec, "-o", "g.txt")
    assert "g.txt" in texts(plot(rgm, kind, "g.txt"))


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("pie K -o a.svg", "KIND is 'pie'"),
        ("network K", "give -o"),
        ("network K K -o a.svg", "one too many"),
        ("network K -o a.pdf", ".svg or .png"),
        ("network K -o a.svg --layout tree", "force, ring or blocks"),
        ("network K -o a.svg --samples 5", "--samples does not apply"),
        ("degrees K -o a.svg --law zipf", "zipf"),
        ("null K -o a.svg --stat triangles,components", "one statistic"),
        ("motifs K -o a.svg --size 4294967299", "--size is"),
        ("sweep gnp n=9 --stat triangles", "needs --vary"),
        ("sweep gnp n=9 --stat triangles --vary p=0:x", "FROM:TO"),
        ("sweep gnp n=9 --stat triangles --vary p=0:1:1", "1 steps"),
        ("sweep gnp n=9 --stat triangles --vary p=0:1 --log", "above 0"),
        ("sweep gnp n=9 --stat triangles --vary p=0:2 -o a.svg", "p is"),
        ("sweep gnp n=9 --stat triangles --vary p=0:1 -o - --json", "cannot both"),
    ],
)
def test_wrong_usage(rgm, words, message):
    words = [KARATE if word == "K" else word for word in words.split()]
    assert message in rgm("plot", *words, status=2).stderr
    assert os.listdir(rgm.folder) == []


@pytest.mark.parametrize(("kind", "package"), [("network", "graphviz"), ("null", "gnuplot-nox")])
def test_a_missing_program_is_named(rgm, kind, package):
    done = rgm("plot", kind, KARATE, "-o", "a.svg", env={"PATH": "/none"}, status=1)
    assert f"apt install {package}" in done.stderr


@pytest.mark.parametrize(
    ("body", "status", "message"),
    [
        ("echo '<svg></svg>'; echo no fonts >&2; exit 3", 1, "status 3: no fonts"),
        ("echo '<svg>'", 1, "incomplete"),
        ("kill -KILL $$", 1, "ended by a signal"),
        ("echo '<svg>'; kill -INT $PPID; exec sleep 900", -signal.SIGINT, "interrupted"),
    ],
)
def test_a_failure_or_ctrl_c_leaves_the_old_file(rgm, body, status, message):
    (rgm.folder / "a.svg").write_text("old")
    done = rgm(
        *("plot", "degrees", KARATE, "-o", "a.svg"),
        env=stand_in(rgm, "gnuplot", body),
        status=status,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    assert message in done.stderr
    assert (rgm.folder / "a.svg").read_text() == "old"
    assert sorted(os.listdir(rgm.folder)) == ["a.svg", "bin"]


def test_a_full_disk_is_a_failure(rgm):
    with open("/dev/full", "w") as full:
        streams = {"capture_output": False, "stdout": full, "stderr": subprocess.PIPE}
        assert "No space" in rgm("plot", "degrees", KARATE, "-o", "-", status=1, **streams).stderr


def test_a_nested_matrix_is_drawn_as_a_triangle(rgm):
    (rgm.folder / "m.csv").write_text(",x,<y>,z\n`a`,0,5,0\nb,1,2,3\nc,0,4,6\n")
    cells = {(column, row): weight for column, row, weight in plotted(rgm, "matrix", "m.csv")}
    assert cells == {(0, 0): 2, (1, 0): 3, (2, 0): 1, (0, 1): 4, (1, 1): 6, (0, 2): 5}
    names = [name.strip() for name in texts(plot(rgm, "matrix", "m.csv"))]
    assert [name for name in names if name in ("`a`", "b", "c")] == ["b", "c", "`a`"]
    assert [name for name in names if name in ("x", "<y>", "z")] == ["<y>", "z", "x"]


def test_the_cells_of_a_large_matrix_show_the_share_of_edges(rgm):
    rgm("generate", "two-mode", "n1=300", "n2=3", "p=1", "-o", "g.txt")
    shares = [share for _, _, share in plotted(rgm, "matrix", "g.txt")]
    assert shares == pytest.approx([1] * 140 * 3)


@pytest.mark.parametrize(
    "rows", [[[0, 0, 2], [0, 0, 5], [2, 5, 0]], [[0, 0, 2], [0, 0, 5], [3, 0, 0]]]
)
def test_a_one_mode_matrix_is_drawn_as_it_stands(rgm, rows):
    (rgm.folder / "m.csv").write_text("".join(",".join(map(str, row)) + "\n" for row in rows))
    drawn = [[0] * 3 for _ in rows]
    for column, row, weight in plotted(rgm, "matrix", "m.csv", "--format", "matrix"):
        drawn[int(row)][int(column)] = weight
    assert drawn == rows


def test_a_wide_bell_of_degrees_gets_no_power_law(rgm):
    """Degrees of 10 to 39, as in a connectome: the variance is 3 means, but no node is a hub."""
    degrees = ",".join(map(str, 4 * list(range(10, 40))))
    rgm("generate", "configuration", f"degrees={degrees}", "--seed", 1, "-o", "g.txt")
    assert not [text for text in texts(plot(rgm, "degrees", "g.txt")) if "power law" in text]


def test_a_crowded_two_mode_network_names_its_hubs(rgm):
    visits = [f"{plant},visitor-{i}\n" for i in range(90) for plant in ("daisy", f"rare-{i % 9}")]
    (rgm.folder / "web.csv").write_text("source,target\n" + "".join(visits))
    names = texts(plot(rgm, "network", "web.csv", "--two-mode"))
    assert "daisy" in names
    assert not [name for name in names if name.startswith("visitor")]


def test_a_curve_has_the_band_and_the_marks_of_rgm_test(rgm):
    words = [KARATE, "--stat", "rich-club(k=c(2,5,9,12))", "--null", "edges", "--samples", 199]
    test = rgm.json("test", *words, "--distribution", "--seed", 1)
    points = plotted(rgm, "null", *words)
    assert [point[0] for point in points] == [2, 5, 9, 12]
    for (_, observed, mean, *band, marked), row in zip(
        points[:2], test["statistics"], strict=False
    ):
        values = sorted(sample[row["name"]] for sample in test["distribution"])
        assert (observed, mean, band) == (row["observed"], row["mean"], [values[4], values[-5]])
        assert marked == (row["p_adjusted"] <= 0.05)
    assert {"rich-club", "95% with as many edges"} <= set(
        texts(plot(rgm, "null", *words[:2], "rich-club(k=1:5)", *words[3:]))
    )


def test_several_profiles_share_one_picture(rgm):
    rgm("generate", "watts-strogatz", "n=60", "k=4", "p=0.1", "--seed", 1, "-o", "it's `a`.txt")
    words = ["motifs", KARATE, "it's `a`.txt", "--size", 4, "--samples", 99]
    assert {"karate.txt", "it's `a`.txt", "clique", "ratio profile"} <= set(
        texts(plot(rgm, *words))
    )
    alone = rgm.json(*words[:2], *words[3:], "--seed", 1)["motifs"]
    assert [point[0] for point in plotted(rgm, *words)] == [row["ratio_profile"] for row in alone]
    said = rgm("plot", *words[:3], "--size", 6, "--samples", 3, "-o", "b.svg").stderr
    assert "Only the 21 of the 112 classes" in said
    rgm("generate", "gnm", "n=9", "m=9", "directed", "-o", "arcs.txt")
    assert (
        "--undirected" in rgm("plot", "motifs", KARATE, "arcs.txt", "-o", "c.svg", status=1).stderr
    )


SIGNED = "source,target,sign\n" + "".join(
    f"{node},{(node + step) % 30},{['<up>', 'down'][node % 3 // step % 2]}\n"
    for node in range(30)
    for step in (1, 2)
)


def test_a_motif_picture_has_the_chosen_classes_and_a_key(rgm):
    words = ["plot", "motifs", "-", "--directed", "--edge-colors=sign", "--signs=<up>,down", "-o-"]
    words += ["--samples=19", "--seed=1"]
    svg = rgm(*words, "--classes=I1,C1", input=SIGNED).stdout
    assert svg.index("I1 feed-forward loop") < svg.index("C1 feed-forward loop")
    assert "C2" not in svg
    assert "&lt;up" in svg
    assert "chain/" in rgm(*words, input=SIGNED).stdout
    assert "'C9'" in rgm(*words, "--classes=38,C9", input=SIGNED, status=2).stderr
