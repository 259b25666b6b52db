"""rgm plot network: attributes and modes as colours, shapes and sizes, with a legend."""

from collections import Counter

import pytest
from test_plot import SVG, plot, pytestmark, texts  # noqa: F401

PEOPLE = "id,side,age\nann,<b>&\\N,10\nbob,right,20\ncy,right,50\ndee,,\n"


@pytest.fixture
def files(rgm):
    (rgm.folder / "people.csv").write_text(PEOPLE)
    (rgm.folder / "ties.csv").write_text("source,target\nann,bob\nbob,cy\ncy,ann\ncy,dee\n")
    return "ties.csv", "--nodes", "people.csv"


def markers(svg):
    shapes = svg.findall(f".//{SVG}g[@class='node']/*[@fill]")
    return [shape for shape in shapes if shape.tag != SVG + "text"]


def test_levels_have_a_colour_a_shape_and_a_key(rgm, files):
    svg = plot(rgm, "network", *files, "--color", "side")
    assert {"side:", "<b>&\\N", "right", "missing", "ann", "dee"} <= set(texts(svg))
    looks = Counter((shape.tag.removeprefix(SVG), shape.get("fill")) for shape in markers(svg))
    # Each level's nodes, and its key.
    assert looks == {
        ("ellipse", "#0072b2"): 2,
        ("polygon", "#e69f00"): 3,
        ("ellipse", "#ffffff"): 2,
    }


def test_area_grows_in_step_with_the_value(rgm, files):
    svg = plot(rgm, "network", *files, "--size", "age")
    assert {"age:", "10", "20", "50", "missing"} <= set(texts(svg))
    _, ten, twenty, fifty = sorted({round(float(m.get("rx")), 1) ** 2 for m in markers(svg)})
    assert (twenty - ten) / (fifty - ten) == pytest.approx(0.25, abs=0.05)


def test_the_two_modes_look_different(rgm, files):
    (rgm.folder / "visits.csv").write_text("source,target\na,x\na,y\nb,y\nb,z\n")
    svg = plot(rgm, "network", "visits.csv", "--two-mode")
    assert {"mode:", "first", "second"} <= set(texts(svg))
    assert Counter(m.tag.removeprefix(SVG) for m in markers(svg)) == {"ellipse": 3, "polygon": 4}


def test_a_wrong_attribute_is_refused_with_the_known_ones(rgm, files):
    command = ("plot", "network", *files, "-o", "a.svg")
    assert "side, age" in rgm(*command, "--color", "sex", status=2).stderr
    assert "is a category" in rgm(*command, "--size", "side", status=1).stderr
    assert not (rgm.folder / "a.svg").exists()


def lines_of(svg):
    paths = svg.findall(f".//{SVG}g[@class='edge']/{SVG}path")
    return sorted((float(path.get("stroke-width", 1)), path.get("stroke")) for path in paths)


@pytest.mark.parametrize("layout", ["force", "ring", "blocks"])
def test_edges_show_their_weights_and_signs(rgm, layout):
    rows = "a,b,1,<up>\nb,a,10,down\nc,b,60,\nc,b,40,\nc,c,1e9,down\n"
    (rgm.folder / "g.csv").write_text("source,target,weight,sign\n" + rows)
    svg = plot(rgm, "network", "g.csv", "--directed", "--layout", layout, "--edge-colors", "sign")
    assert {"sign:", "<up>", "down", "missing"} <= set(texts(svg))
    (thin, middle, wide), colours = zip(*lines_of(svg), strict=True)
    assert colours == ("#0072b2", "#e69f00", "#000000")
    assert wide / middle == pytest.approx(middle / thin, rel=0.02) and wide > 2 * middle


def test_the_two_signs_get_the_two_first_colours(rgm):
    rows = "a,b,1,activator\nb,c,10,repressor\nc,d,50,activator\nc,d,50,repressor\n"
    (rgm.folder / "g.csv").write_text("source,target,weight,sign\n" + rows)
    svg = plot(rgm, "network", "g.csv", "--directed", "--edge-colors", "sign")
    assert [colour for _, colour in lines_of(svg)] == ["#0072b2", "#e69f00", "#009e73"]
