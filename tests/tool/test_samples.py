"""--samples writes many graphs, each to a file with its number."""

from collections import Counter

import pytest


def edges_in(path):
    lines = path.read_text().splitlines()
    return frozenset(frozenset(line.split()) for line in lines if line[0] != "#")


def test_the_first_sample_is_the_graph_of_the_seed(rgm):
    words = ["generate", "geometric", "n=30", "r=0.3", "--seed", 4]
    rgm(*words, "--samples", 3, "-o", "%s-%02d.txt", "--nodes-output", "n%d.csv")
    paths = sorted(rgm.folder.iterdir())
    graphs = [f"%s-0{i}.txt" for i in range(3)]
    assert [path.name for path in paths] == [*graphs, "n0.csv", "n1.csv", "n2.csv"]
    assert paths[0].read_text() == rgm(*words).stdout
    assert "# seed: 4\n# sample: 2\n" in paths[2].read_text()
    assert len({path.read_text() for path in paths[3:]}) == len(set(map(edges_in, paths[:3]))) == 3


def test_rewired_samples_are_uniform_and_independent(rgm):
    """Four nodes have three perfect matchings, so successive samples have nine equal outcomes."""
    count = 900
    rgm("rewire", "-", "--samples", count, "--seed", 1, "-o", "%d", input="a b\nc d\n")
    graphs = [edges_in(rgm.folder / str(i)) for i in range(count)]
    pairs = Counter(zip(graphs[::2], graphs[1::2], strict=True))
    assert len(pairs) == 9
    assert sum((seen - 50) ** 2 / 50 for seen in pairs.values()) < 31.8  # p = 0.0001 for 8 degrees.


def test_runs_that_did_not_mix_are_counted(rgm):
    rgm("generate", "gnm", "n=100", "m=300", "-o", "g.txt")
    words = ["rewire", "g.txt", "--samples", 4, "-o", "r%d.txt"]
    assert "4 of the 4 runs did not mix" in rgm(*words, "--trials-per-edge", 0.01).stderr
    assert "did not mix" not in rgm(*words).stderr


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        ("rewire g2.txt --samples 3", 2, "%d"),
        ("rewire g2.txt --samples 3 -o r.txt", 2, "%d"),
        ("rewire g2.txt --samples 0 -o r%d.txt", 2, "at least 1"),
        ("rewire g2.txt --samples 3 -o g%d.txt", 1, "'g2.txt' is also an input"),
        ("generate tree n=5 --samples 2 -o r%d.txt --nodes-output n.csv", 2, "--nodes-output"),
        ("generate tree n=5 --samples 2 -o r%d.txt --part 0/2 --seed 1", 2, "not both"),
    ],
)
def test_wrong_names_are_refused_before_any_is_written(rgm, words, status, cause):
    (rgm.folder / "g2.txt").write_text("0 1\n2 3\n")
    assert cause in rgm(*words.split(), status=status).stderr
    assert [path.name for path in rgm.folder.iterdir()] == ["g2.txt"]


def test_samples_of_a_null_keep_their_weights(rgm):
    words = ["rewire", "-", "--null", "weights", "--samples", 20, "--seed", 1, "--no-header"]
    rgm(*words, "-o", "%d", input="a b 2\nb c 3\n")
    texts = {path.read_text() for path in rgm.folder.iterdir()}
    assert texts == {"a b 2\nb c 3\n", "a b 3\nb c 2\n"}
