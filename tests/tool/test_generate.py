"""`rgm generate`."""

import re
import resource
import signal
import subprocess
import time

import pytest

SMALL = ["generate", "gnm", "n=50", "m=20"]
ENDLESS = ["generate", "gnp", "n=1e9", "p=0.5", "--seed", "1"]


def edges(text):
    return [line for line in text.splitlines() if not line.startswith("#")]


def test_header_makes_the_file_again(rgm):
    done = rgm(*SMALL, "--directed")
    header = dict(re.findall(r"^# (\w+): (.*)$", done.stdout, re.MULTILINE))
    assert header["spec"] == "gnm n=50 m=20 directed"
    assert (header["nodes"], header["direction"]) == ("50", "directed")
    assert header["version"] in rgm("--version").stdout
    assert header["seed"] in done.stderr
    assert rgm("generate", header["spec"], "--seed", header["seed"]).stdout == done.stdout


def test_no_header_leaves_the_edges_alone(rgm):
    bare = rgm(*SMALL, "--seed", 0, "--no-header").stdout.splitlines()
    assert bare == edges(rgm(*SMALL, "--seed", 0).stdout)
    assert len(bare) == 20


@pytest.mark.parametrize("form", ["edges", "matrix", "mtx", "pajek", "gml", "graphml", "binary"])
def test_isolated_nodes_and_direction_survive(rgm, form):
    rgm(*SMALL, "directed", "--seed", 1, "--format", form, "-o", "graph")
    got = rgm.json("stats", "graph")
    assert (got["nodes"], got["edges"], got["directed"]) == (50, 20, True)


@pytest.mark.parametrize("name", ["part.txt", "part.rgm", "part.txt.gz"])
def test_joined_parts_are_the_whole_graph(rgm, name):
    spec = ["generate", "gnp", "n=2000", "p=0.01", "--seed", 5]
    joined = b""
    for part in range(3):
        rgm(*spec, "--part", f"{part}/3", "-o", name)
        joined += (rgm.folder / name).read_bytes()
    whole = rgm("convert", "-", "-", input=joined, text=False).stdout.decode()
    assert edges(whole) == edges(rgm(*spec).stdout)


@pytest.mark.parametrize("part", ["3/3", "1", "-1/2", "a/b", "0/0", "1/2x", "0/1" + "0" * 20])
def test_bad_part_is_wrong_usage(rgm, part):
    assert "K/N" in rgm(*SMALL, "--seed", 1, "--part", part, status=2).stderr


def test_part_needs_a_seed(rgm):
    assert "--seed" in rgm(*SMALL, "--part", "0/2", status=2).stderr


def test_failed_write_leaves_the_old_file(rgm):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    path = rgm.folder / "graph.txt"
    path.write_text("old")
    done = rgm(*ENDLESS, "-o", path, status=1, preexec_fn=limit_files)
    assert "File too large" in done.stderr
    assert [(file, file.read_text()) for file in rgm.folder.iterdir()] == [(path, "old")]


def test_endless_graph_streams_and_stops_at_a_closed_pipe(rgm):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([rgm.path, *ENDLESS], **pipes) as process:
        assert len(process.stdout.read(20_000_000)) == 20_000_000
        process.stdout.close()
        assert process.wait(60) == -signal.SIGPIPE
        assert process.stderr.read() == b""


def test_interrupt_leaves_no_file(rgm):
    with subprocess.Popen([rgm.path, *ENDLESS, "-o", "graph.txt.gz"], cwd=rgm.folder) as process:
        while process.poll() is None and not any(rgm.folder.iterdir()):
            time.sleep(0.01)
        process.terminate()
        assert process.wait(60) == -signal.SIGTERM
    assert not any(rgm.folder.iterdir())
