"""NetworKit opens what we write, and we open what it writes. `make check-peers` runs this."""

import networkit
import pytest
from test_interop import bag, read_ours

FORMATS = ["GML", "GraphML", "MatrixMarket"]


@pytest.mark.parametrize(
    ("form", "directed"),
    [("METIS", False), *((form, directed) for form in FORMATS for directed in (False, True))],
)
def test_networkit(rgm, directed, form):
    spec = ["gnm", "n=30", "m=40", *["directed"] * directed]
    rgm("generate", *spec, "--format", form.lower(), "-o", "ours")
    kind = getattr(networkit.Format, form)
    graph = networkit.readGraph(str(rgm.folder / "ours"), kind)
    edges = (bag(graph.iterEdges(), directed), graph.isDirected())
    assert (graph.numberOfNodes(), graph.numberOfEdges()) == (30, 40)
    assert read_ours(rgm, "ours") == edges
    if form in ("GML", "METIS"):
        networkit.writeGraph(graph, str(rgm.folder / "theirs"), kind)
        assert read_ours(rgm, "theirs", "--format", form) == edges


@pytest.mark.parametrize("form", ["GraphML", "METIS", "MatrixMarket"])
def test_networkit_reads_the_weights(rgm, form):
    rgm("convert", "-", "ours", "--output-format", form.lower(), input="0 1 3\n1 2 5\n")
    graph = networkit.readGraph(str(rgm.folder / "ours"), getattr(networkit.Format, form))
    assert (graph.numberOfEdges(), graph.weight(0, 1), graph.weight(1, 2)) == (2, 3, 5)
