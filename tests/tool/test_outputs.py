"""An output never costs the user a file, and one that cannot succeed fails before the work."""

import os
import resource
import signal
import subprocess
import xml.etree.ElementTree as ET

import pytest

RING = "0 1\n1 2\n2 3\n3 0\n"
ENDLESS = ["--trials-per-edge", "1e15"]


@pytest.fixture
def ring(rgm):
    path = rgm.folder / "g.txt"
    path.write_text(RING)
    return path


def names_in(rgm):
    return sorted(path.name for path in rgm.folder.iterdir())


@pytest.mark.parametrize(
    "words",
    [
        "fit gnp g.txt -o g.txt",
        "fit gnp g.txt -o link",
        "report g.txt -o ./g.txt",
        "rewire g.txt -o g.txt",
        "convert g.txt out.txt --nodes-output g.txt",
        "convert other.txt g.txt --nodes g.txt",
        "convert g.txt g.txt --largest-component",
        "generate configuration degrees=graph:g.txt -o g.txt",
    ],
)
def test_an_input_is_not_overwritten(rgm, ring, words):
    (rgm.folder / "link").symlink_to(ring)
    (rgm.folder / "other.txt").write_text(RING)
    assert "input" in rgm(*words.split(), status=1).stderr
    assert ring.read_text() == RING


def test_a_table_replaces_itself_only_with_all_its_columns(rgm):
    path = rgm.folder / "w.csv"
    path.write_text("source,target,weight,why\na,b,2,kin\nb,c,3,work\n")
    rgm("convert", path, path)
    whole = "source,target,type,weight,why\na,b,Undirected,2,kin\nb,c,Undirected,3,work\n"
    assert path.read_text() == whole
    for option in ("--no-attributes", "--no-header", "--output-format=mtx"):
        rgm("convert", path, path, option, status=1)
    assert path.read_text() == whole


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("comment.txt", "# Asked in May\n1 2\n2 3\n"),
        ("late-comment.txt", "1 2\n2 3\n# Doubtful:\n3 4\n"),
        ("remark.txt", "1 2\n2 3 # why\n3 4\n"),
        ("title.csv", "Friends\nfrom,to\na,b\nb,c\n"),
        ("units.csv", "from,to,weight\n-,-,kg\n1,2,5\n2,3,6\n"),
        ("row-names.csv", ",from,to\nr7,a,b\nr9,b,c\n"),
        ("zeros.csv", "from,to,weight\na,b,0\na,c,1\nb,c,2\n"),
        ("out.dynamic", "% asym dynamic\n1 2 +1 1\n2 3 +1 2\n1 2 -1 3\n"),
        ("seeded.txt", "# librgm edge list\n# format: 1\n# seed: 1\n# nodes: 2\n0 1\n"),
        ("missing.adj", ",a,b\na,NA,1\nb,1,NA\n"),
        ("rounded.adj", "0 1.0000001\n1 0\n"),
        ("zero.mtx", "%%MatrixMarket matrix coordinate real general\n2 2 2\n1 2 0\n2 1 3\n"),
        ("said.mtx", "%%MatrixMarket matrix coordinate pattern general\n% By Ann\n2 2 1\n1 2\n"),
        ("said.graph", "2 1\n2\n% The second\n1\n"),
        ("said.sif", "# By Ann\na pp b\n"),
    ],
)
def test_a_file_does_not_replace_itself_if_part_of_it_is_not_read(rgm, name, text):
    path = rgm.folder / name
    path.write_text(text)
    assert "not part of the graph" in rgm("convert", path, path, status=1).stderr
    assert path.read_text() == text


@pytest.mark.parametrize("name", ["g.txt", "g.csv", "g.adj", "g.mtx", "g.graph", "g.rgm"])
def test_a_file_that_is_read_whole_may_replace_itself(rgm, ring, name):
    rgm("convert", ring, name)
    before = (rgm.folder / name).read_bytes()
    rgm("convert", name, name)
    assert (rgm.folder / name).read_bytes() == before


@pytest.mark.parametrize("entries", [("'n': 1", "'n': 2"), ("'weight': 'x'", "'weight': 2")])
def test_a_column_that_would_pass_for_the_weight_gets_a_note(rgm, entries):
    text = f"1 2 {{{entries[0]}}}\n2 3 {{{entries[1]}}}\n"
    assert "is not the weight" in rgm("convert", "-", "g.csv", input=text).stderr


@pytest.mark.parametrize("name", ["/dev/stderr", "/dev/fd/{}"])
def test_a_descriptor_is_appended_to(rgm, name):
    log = rgm.folder / "log"
    log.write_text("earlier\n")
    with log.open("a") as file:
        streams = {"stderr": file} if name == "/dev/stderr" else {"pass_fds": [file.fileno()]}
        words = ["generate", "gnm", "n=2", "m=1", "--seed", 1, "--no-header", "--quiet"]
        rgm(*words, "-o", name.format(file.fileno()), capture_output=False, **streams)
    assert log.read_text() in ("earlier\n0 1\n", "earlier\n1 0\n")


def test_a_replaced_file_keeps_its_owner_and_its_links(rgm, ring):
    alone, linked, twin = (rgm.folder / name for name in ("alone", "linked", "twin"))
    owner = (12345, 12346) if os.geteuid() == 0 else (os.geteuid(), os.getegid())
    for path in (alone, linked):
        path.write_text("old and longer than the new\n" * 9)
        path.chmod(0o640)
        os.chown(path, *owner)
    twin.hardlink_to(linked)
    for path in (alone, linked):
        rgm("convert", ring, path, "--no-header")
        facts = path.stat()
        assert (facts.st_uid, facts.st_gid, facts.st_mode & 0o777) == (*owner, 0o640)
    assert [path.read_text() for path in (alone, linked, twin)] == [RING] * 3
    assert names_in(rgm) == ["alone", "g.txt", "linked", "twin"]


FAILING_DISK = """
#include <errno.h>
int fsync(int descriptor) { errno = EIO; return -1; }
"""


def test_the_old_file_stays_until_the_new_one_is_on_the_disk(rgm, ring):
    shim, old = rgm.folder / "shim.so", rgm.folder / "old"
    build = ["cc", "-shared", "-fPIC", "-x", "c", "-", "-o", shim]
    subprocess.run(build, input=FAILING_DISK, text=True, check=True)
    old.write_text("old")
    sanitizer = os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0"
    env = os.environ | {"LD_PRELOAD": str(shim), "ASAN_OPTIONS": sanitizer}
    assert "Input/output error" in rgm("convert", ring, old, status=1, env=env).stderr
    assert old.read_text() == "old"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["rewire", "g.txt", *ENDLESS, "-o", "nodir/x.txt"], "nodir/x.txt"),
        (["rewire", "g.txt", *ENDLESS, "--nodes-output", "nodir/x.csv"], "nodir/x.csv"),
        (["rewire", "g.txt", *ENDLESS, "--directed", "-o", "x.graph"], "METIS cannot hold"),
        (["fit", "gnp", "absent.txt", "-o", "nodir/x.txt"], "nodir/x.txt"),
        (["generate", "gnp", "n=1e6", "p=0.5", "--format", "mtx"], "cannot stream"),
    ],
)
@pytest.mark.usefixtures("ring")
def test_what_cannot_be_written_is_refused_before_the_work(rgm, words, cause):
    assert cause in rgm(*words, status=1).stderr
    assert names_in(rgm) == ["g.txt"]


@pytest.mark.parametrize("form", ["edges", "binary"])
def test_parts_of_two_models_are_not_one_graph(rgm, form):
    def part(spec, index):
        words = [*spec.split(), "--seed", 1, "--part", f"{index}/2", "--format", form]
        return rgm("generate", *words, text=False).stdout

    first = part("gnp n=50 p=0.1", 0)
    done = rgm("stats", "-", input=first + part("gnm n=50 m=99", 1), text=False, status=1)
    assert b"another spec" in done.stderr
    assert any(
        "1 of the graph's 2" in note
        for note in rgm.json("stats", "-", input=first, text=False)["notes"]
    )


def test_a_soft_cpu_limit_leaves_no_file(rgm):
    def limit():
        resource.setrlimit(resource.RLIMIT_CPU, (1, 60))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

    words = ["generate", "gnm", "n=1e9", "m=1e11", "-o", "g.txt.gz"]
    rgm(*words, status=-signal.SIGXCPU, preexec_fn=limit)
    assert names_in(rgm) == []


@pytest.mark.usefixtures("ring")
def test_a_title_that_spells_a_code_point_stays_text(rgm):
    title = r"x \U+0001 y"
    picture = rgm("plot", "degrees", "g.txt", "--title", title, "-o", "-").stdout
    assert title in "".join(ET.fromstring(picture).itertext()).replace("\u2060", "")


def test_a_name_that_is_escaped_for_spreadsheets_is_noted(rgm):
    done = rgm("convert", "-", "g.csv", input="=A1 b\n")
    assert "apostrophe" in done.stderr
    assert rgm("convert", "g.csv", "-", "--no-header").stdout == "=A1 b\n"


@pytest.mark.parametrize("name", ["g.graphml", "g.txt"])
def test_a_sample_is_written_with_its_own_points(rgm, name):
    words = ["geometric", "n=60", "r=0.2", "--seed", 3, "-o", name, "--nodes-output", "n.csv"]
    rgm("generate", *words)
    if name == "g.graphml":
        rgm("convert", name, "g.txt", "--nodes-output", "n.csv")
    header, *rows = (rgm.folder / "n.csv").read_text().splitlines()
    assert header == "id,x1,x2"
    points = [complex(*map(float, row.split(",")[1:])) for row in rows]
    near = {(u, v) for v in range(60) for u in range(v) if abs(points[u] - points[v]) <= 0.2}
    lines = rgm("convert", "g.txt", "-", "--no-header").stdout.splitlines()
    assert {tuple(sorted(map(int, line.split()))) for line in lines} == near
