"""Results as a notebook shows them: HTML tables and plots."""

import io
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
import rgm

matplotlib.use("agg")
HOSTILE = "<script>$a^$</script> & co"


@pytest.fixture(scope="module")
def graph():
    ring = rgm.watts_strogatz(60, 6, 0.1, seed=1)
    return ring.annotate(node_attributes={"side": [HOSTILE] * 30 + ["other"] * 30})


@pytest.fixture(autouse=True)
def close_figures():
    yield
    from matplotlib import pyplot

    pyplot.close("all")


def shown(result):
    """The text of each row of cells, by the table's caption."""
    page = ElementTree.fromstring(f"<div>{result._repr_html_()}</div>")
    assert not list(page.iter("script"))
    return {
        table.findtext("caption"): [
            ["".join(c.itertext()) for c in row] for row in table.iter("tr")
        ]
        for table in page.iter("table")
    }


def test_a_result_shows_its_values_and_tables():
    tables = shown(rgm.census(rgm.Graph([(0, 1), (1, 2), (0, 2), (2, 3)])))
    assert ["nodes", "4"] in tables[None]
    titles, *rows = tables["motifs"]
    name, observed = titles.index("name"), titles.index("observed")
    assert [(row[name], row[observed]) for row in rows] == [("path", "2"), ("triangle", "1")]


def test_a_long_table_is_cut_and_says_so(graph):
    [(caption, rows)] = shown(rgm.node_table(graph).nodes).items()
    assert (caption, len(rows)) == ("the first 20 of 60 rows", 21)


def test_names_stay_text(graph):
    fit = rgm.fit("ergm", graph, formula='edges + nodematch("side", diff=TRUE)')
    name = next(name for name in fit.estimates if HOSTILE in name)
    assert name in [row[0] for row in shown(fit)["parameters"]]
    ax = fit.plot()
    ax.figure.savefig(io.BytesIO(), format="raw")  # As a formula, the name would not parse.
    assert ax.lines[0].get_xdata().tolist() == list(fit.estimates.values())


def test_a_test_plots_its_z_scores(graph):
    result = rgm.motifs(graph, size=4, samples=50, seed=1)
    ax = result.plot()
    assert [bar.get_width() for bar in ax.patches] == result.motifs.z.tolist()
    assert [label.get_text() for label in ax.get_yticklabels()] == result.motifs.name.tolist()
    filled = [bar.get_facecolor()[3] > 0 for bar in ax.patches]
    assert filled == (result.motifs.p_adjusted <= 0.05).tolist()


def test_goodness_of_fit_has_a_panel_for_each_distribution(graph):
    result = rgm.gof(graph, "gnp", samples=10, seed=1)
    axes = result.plot()
    is_degree = result.goodness.statistic == "degree"
    assert axes[0].get_xlabel() == "degree"
    assert np.array_equal(axes[0].lines[0].get_ydata(), result.goodness.observed[is_degree])
    with pytest.raises(rgm.ArgumentError, match=f"{len(axes)} panels"):
        result.plot(ax=axes[0])


def test_other_results_plot_their_main_table(graph):
    census, stats = rgm.census(graph), rgm.stats(graph)
    assert [bar.get_width() for bar in census.plot().patches] == census.motifs.observed.tolist()
    assert stats.plot().lines[0].get_ydata().sum() == graph.n
    sweep = rgm.sweep("gnp n=10", "p", [0, 1], "triangles", samples=2, seed=1).plot()
    assert (sweep.get_xlabel(), list(sweep.lines[0].get_ydata())) == ("p", [0, 120])
    law = rgm.powerlaw(rgm.barabasi_albert(300, 2, seed=1), samples=0, curve=True)
    assert law.plot().lines[0].get_ydata()[0] == 1


def test_a_result_with_no_plot_says_what_to_do(graph):
    with pytest.raises(rgm.ArgumentError, match="curve=True"):
        rgm.powerlaw(rgm.barabasi_albert(300, 2, seed=1), samples=0).plot()
    with pytest.raises(rgm.ArgumentError, match="to_pandas"):
        rgm.registry().plot()
    with pytest.raises(rgm.ArgumentError, match="degrees"):
        rgm.stats(graph).plot("attributes")


def test_matplotlib_is_optional(python):
    source = "import sys; sys.modules['matplotlib'] = None; import rgm\n"
    done = python(source + "r = rgm.stats(rgm.gnm(5, 4)); r._repr_html_(); r.plot()")
    assert "pip install matplotlib" in done.stderr
