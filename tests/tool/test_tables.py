"""Tables as real sources write them: each is read right, or refused with advice that then is."""

import re
import shlex

import pytest


@pytest.fixture(scope="module")
def faults(data):
    return data.parent / "faults"


def size(stats):
    return stats["nodes"], stats["edges"], stats["directed"]


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("biogrid.tab2.txt", (4, 4, False)),
        ("times-first.csv", (5, 6, False)),
        ("r-index-column.csv --directed", (10, 30, True)),
        ("string_web.tsv --min-weight 0.9", (2, 1, False)),
        ("string_web.tsv --columns node1,node2", (3, 3, False)),
        ("hashtags.csv", (5, 5, False)),
        ("all-pairs-zero.csv --directed", (4, 3, True)),
        ("stored-zero.mtx", (4, 3, False)),
        ("out.konect-dynamic", (3, 1, True)),
        ("two-mode-matrix.csv", (8, 8, False)),
        ("square-two-mode.csv", (8, 8, False)),
        ("nearly-symmetric.txt", (4, 4, False)),
        ("scipy-ring100.mtx", (100, 100, False)),
        ("comment-directed.edges", (4, 4, True)),
        ("gephi-french-type.csv", (3, 3, True)),
        ("missing-end.csv", (5, 2, False)),
        ("scientific-id.csv", (3, 3, False)),
        ("tf_case.tsv --directed --fold-case", (3, 3, True)),
        ("trailing.gz", (3, 2, False)),
        ("ring.g6", (5, 5, False)),
        ("gephi-mixed.gml", (3, 3, True)),
        ("utf8.graphml", (3, 2, False)),
        ("ncon0.graph", (3, 2, False)),
    ],
)
def test_a_file_is_read_as_it_is_meant(rgm, faults, arguments, expected):
    name, *options = arguments.split()
    stats = rgm.json("stats", faults / "files" / name, *options)
    assert size(stats) == expected
    assert stats["two_mode"] == ("two-mode" in name)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("contacts-tij.txt", (5, 5, False)),
        ("relation-in-middle.txt", (3, 3, False)),
        ("all-pairs-zero-two-ties.csv", (4, 3, False)),
        ("count-line.in", (4, 5, False)),
        ("adjacency-list-isolate.csv", (5, 3, False)),
        ("nominations.csv", (6, 11, False)),
    ],
)
def test_the_first_advice_of_a_refusal_gives_the_graph(rgm, faults, name, expected):
    path = faults / "files" / name
    advice = re.search(r"--[a-z-]+ [\w,-]*\w", rgm("stats", path, status=1).stderr).group()
    assert size(rgm.json("stats", path, *shlex.split(advice))) == expected


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("ragged.csv", "line 3: this row has 3 fields"),
        ("node-table.csv", "a table of nodes"),
        ("edge-index.txt", "as if each column were an edge"),
        ("people.vna", "VNA"),
    ],
)
def test_what_is_no_edge_list_is_refused(rgm, faults, name, cause):
    assert cause in rgm("stats", faults / "files" / name, status=1).stderr


@pytest.mark.parametrize("format_name", ["edges", "mtx", "csv"])
def test_a_file_of_ours_that_is_cut_is_refused(rgm, format_name):
    whole = rgm("generate", "gnm", "n=1000", "m=5000", "--seed", 1, "--format", format_name).stdout
    rgm("stats", "-", input=whole[:-2], status=1)


def test_a_net_file_may_be_a_plain_list(rgm):
    (rgm.folder / "plain.net").write_text("1 2\n2 3\n")
    assert size(rgm.json("stats", "plain.net")) == (3, 2, False)


def test_names_that_differ_in_case_are_counted(rgm):
    said = rgm("stats", "-", input="Ab cd\naB Cd\nef AB\n").stderr
    assert "3 names differ" in said
    assert "--fold-case" in said


@pytest.mark.parametrize(
    "command", ["stats", "fit gnp", "test --samples 20", "motifs --samples 20"]
)
def test_every_result_names_the_columns(rgm, command):
    (rgm.folder / "t.csv").write_text("n,to,from\n1,a,b\n2,b,c\n3,c,d\n4,a,c\n")
    result = rgm.json(*command.split(), "t.csv", "--seed", 1)
    keys = ("source_column", "target_column", "weight_column")
    assert [result[key] for key in keys] == ["from", "to", "n"]
    assert re.search(r"source.column +from", rgm(*command.split(), "t.csv", "--seed", 1).stdout)


def test_a_node_table_adds_the_nodes_that_have_no_edge(rgm, data):
    folder = data / "ergm"
    stats = rgm.json(
        "stats", folder / "faux.mesa.high.edges.csv", "--nodes", folder / "faux.mesa.high.nodes.csv"
    )
    assert size(stats) == (205, 203, False)


@pytest.mark.parametrize(
    ("name", "nodes", "edges"), [("davis", 32, 89), ("safariland", 36, 39), ("sipoo", 68, 201)]
)
def test_real_matrices_have_two_modes(rgm, data, name, nodes, edges):
    stats = rgm.json("stats", data / "two-mode" / f"{name}.csv")
    assert size(stats) == (nodes, edges, False)
    assert stats["two_mode"]
    assert stats["weighted"] == (name == "safariland")


def test_a_node_table_names_a_bare_matrix_in_order(rgm):
    (rgm.folder / "m.csv").write_text("0,1,0,0\n1,0,0,0\n0,0,0,1\n0,0,1,0\n")
    (rgm.folder / "n.csv").write_text("region,side\nz,L\ny,L\nx,R\nw,R\n")
    written = rgm("convert", "m.csv", "-", "--nodes", "n.csv", "--no-header")
    assert written.stdout == "z y\nx w\n"
    assert "rows in order" in written.stderr
    (rgm.folder / "n.csv").write_text("region,side\nz,L\ny,L\nx,R\n")
    assert "has 3 rows of nodes" in rgm("stats", "m.csv", "--nodes", "n.csv", status=1).stderr


@pytest.mark.parametrize("n", [4, 600])
@pytest.mark.parametrize(("header", "row"), [("", "area{}"), ("id,side\n", "{},left")])
def test_an_atlas_names_a_bare_matrix(rgm, n, header, row):
    """A list of labels with no header, or ids from 1. The one edge joins the first to the last."""
    cells = [["1" if {i, j} == {0, n - 1} else "0" for j in range(n)] for i in range(n)]
    (rgm.folder / "m.csv").write_text("".join(",".join(line) + "\n" for line in cells))
    rows = [row.format(number + 1) for number in range(n + 1)]
    (rgm.folder / "n.csv").write_text(header + "\n".join(rows[:n]) + "\n")
    nodes = rgm.json("stats", "m.csv", "--nodes", "n.csv", "--per-node")["nodes"]
    joined = [str(node["node"]) for node in nodes if node["degree"] > 0]
    assert joined == [rows[0].split(",")[0], rows[n - 1].split(",")[0]]
    (rgm.folder / "n.csv").write_text(header + "\n".join(rows) + "\n")
    rgm("stats", "m.csv", "--nodes", "n.csv", status=1)


def test_gaps_among_integer_ids_are_noted_and_can_be_filled(rgm, faults):
    path = faults / "fits" / "gnp_nx.txt"
    assert re.search("with gaps.*--nodes FILE", rgm("fit", "gnp", path).stderr)
    (rgm.folder / "ids.txt").write_text("".join(f"{node}\n" for node in range(1000)))
    fit = rgm.json("fit", "gnp", path, "--nodes", "ids.txt")
    edges = len(path.read_text().splitlines())
    assert fit["parameters"][0]["estimate"] == pytest.approx(edges / (1000 * 999 / 2))


def test_blocks_come_from_the_column_that_is_meant(rgm, faults):
    graph, people = faults / "fits" / "ties.graphml", faults / "fits" / "people.csv"
    said = rgm("fit", "block", graph, "--partition", people, status=1).stderr
    assert "--nodes FILE" in said
    rgm("fit", "block", graph, "--partition", people, "--columns", "name,sex", status=1)
    by_name = rgm("fit", "block", graph, "--nodes", people, "--partition", "sex")
    assert "p[F,M]" in by_name.stdout


@pytest.mark.parametrize(
    "command",
    [
        "fit block --partition",
        "test --null block --stat triangles --samples 20 --partition",
        "motifs --null block --samples 20 --partition",
        "compare --samples 20 --partition",
        "fit attachment --times",
        "test --null attachment --stat triangles --samples 20 --times",
        "motifs --null attachment --samples 20 --times",
        "compare --samples 20 --times",
    ],
)
def test_an_attribute_serves_as_a_file_of_values_does(rgm, command):
    rgm("generate", "barabasi-albert", "n=40", "m=2", "--seed", 1, "-o", "g.txt")
    values = [node % 2 if "partition" in command else node for node in range(40)]
    (rgm.folder / "values.txt").write_text("".join(f"{value}\n" for value in values))
    rows = "".join(f"{node},{value}\n" for node, value in enumerate(values))
    (rgm.folder / "nodes.csv").write_text("id,x\n" + rows)
    by_file, by_name = (
        rgm.json(*command.split(), word, "g.txt", "--nodes", "nodes.csv", "--seed", 1)
        for word in ("values.txt", "x")
    )
    assert by_file == by_name
    assert (
        "the attributes are x"
        in rgm(*command.split(), "y", "g.txt", "--nodes", "nodes.csv", status=1).stderr
    )


def test_the_blocks_of_a_fitted_null_are_those_of_its_nodes(rgm):
    model = ("block", "sizes=40,40", "probabilities=0.3,0.02,0.02,0.3", "--seed", 1, "--no-header")
    ends = [int(word) for word in rgm("generate", *model).stdout.split()]
    ids = [2 * (node % 40) + node // 40 for node in ends]
    (rgm.folder / "g.txt").write_text(
        "".join(f"{u} {v}\n" for u, v in zip(ids[::2], ids[1::2], strict=True))
    )
    (rgm.folder / "n.csv").write_text("id,b\n" + "".join(f"{i},{i % 2}\n" for i in range(80)))
    words = ("g.txt", "--nodes", "n.csv", "--null", "block", "--partition", "b", "--seed", 1)
    row = rgm.json("test", *words, "--stat", "nodematch(b)", "--samples", 50)["statistics"][0]
    assert row["mean"] == pytest.approx(row["observed"], rel=0.03)


def test_a_spec_takes_its_nodes_from_a_table(rgm):
    (rgm.folder / "n.csv").write_text("name,club\nAnn,x\nBo,y\nCy,x\nDi,y\n")
    model = ("ergm", "formula=edges+nodematch(club)", "coefficients=-40,80", "nodes=n.csv")
    lines = rgm("generate", *model, "--seed", 1, "--no-header").stdout.splitlines()
    assert sorted(sorted(line.split()) for line in lines) == [["Ann", "Cy"], ["Bo", "Di"]]


def test_values_without_labels_need_an_order_of_the_users_own(rgm, faults):
    graph, blocks = faults / "fits" / "sbm_names_shuffled.txt", faults / "fits" / "blocks.txt"
    said = rgm("fit", "block", graph, "--partition", blocks, status=1).stderr
    assert "the nodes have no order" in said


def test_labels_follow_their_nodes_into_the_largest_component(rgm):
    (rgm.folder / "g.net").write_text("*Vertices 5\n*Edges\n2 3\n3 4\n4 5\n")
    (rgm.folder / "b.txt").write_text("1 x\n2 x\n3 x\n4 y\n5 y\n")
    fit = rgm.json("fit", "block", "g.net", "--largest-component", "--partition", "b.txt")
    assert sorted(row["estimate"] for row in fit["parameters"]) == [0.25, 1, 1]
