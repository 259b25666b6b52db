"""rgm-mpi on local ranks, which talk through shared memory and loopback alone."""

import contextlib
import gzip
import os
import shlex
import shutil
import subprocess
import time

import pytest

SETTINGS = {
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OMPI_MCA_rmaps_base_oversubscribe": "1",
    "PRTE_MCA_rmaps_default_mapping_policy": ":oversubscribe",
    "OMPI_MCA_pml": "ob1",
    "OMPI_MCA_btl": "self,vader",
    "OMPI_MCA_btl_vader_single_copy_mechanism": "none",
    "OMPI_MCA_oob_tcp_if_include": "lo",
    "OMPI_MCA_odls_base_sigkill_timeout": "0",
}


@pytest.fixture
def mpi(rgm):
    """Runs `words` on a number of ranks, or on one rank in each of a list of folders."""
    program = rgm.path.with_name("rgm-mpi")
    if not program.exists() or not shutil.which("mpirun"):
        pytest.skip("needs rgm-mpi and mpirun")

    def run(ranks, words, status=0, text=""):
        tail = [program, *shlex.split(words)]
        if isinstance(ranks, int):
            line = ["-n", str(ranks), *tail]
        else:
            line = [word for at in ranks for word in [":", "-n", "1", "-wdir", at, *tail]][1:]
        options = {"cwd": rgm.folder, "env": os.environ | SETTINGS, "timeout": 300, "input": text}
        done = subprocess.run(["mpirun", *line], capture_output=True, text=True, **options)
        assert done.returncode == status, done.stderr
        return done

    return run


@pytest.fixture
def graph(rgm):
    rgm("generate", "barabasi-albert", "n=80", "m=2", "--seed", 1, "-o", "g.txt")
    return (rgm.folder / "g.txt").read_text()


@pytest.fixture
def machines(rgm):
    """Two folders, to stand for the disks of two machines."""
    folders = [rgm.folder / name for name in "ab"]
    for folder in folders:
        folder.mkdir()
    return folders


def messages(done):
    return [line for line in done.stderr.splitlines() if "rgm: " in line]


@pytest.mark.usefixtures("graph")
@pytest.mark.parametrize(
    ("ranks", "words"),
    [
        (1, "motifs g.txt --samples 50"),
        (2, "motifs g.txt --directed --size 5 --samples 31 --tsv"),  # Shares of several pieces.
        (3, "test g.txt --null gnp --samples 2 --json"),
        (3, "compare g.txt --samples 19"),
        (2, "powerlaw g.txt --degrees --samples 25 --json"),
        (2, "generate gnp n=30 p=0.2"),
    ],
)
def test_the_output_is_that_of_rgm(rgm, mpi, ranks, words):
    alone = rgm(*words.split(), "--seed", 5)
    shared = mpi(ranks, f"{words} --seed 5")
    assert shared.stdout == alone.stdout
    assert alone.stderr in shared.stderr


def test_all_ranks_get_standard_input_and_one_seed(rgm, mpi, graph):
    text = "# padding that takes the input past one chunk\n" * 2000 + graph
    shared = mpi(3, "test - --stat triangles --samples 20 --distribution", text=text)
    _, rest = shared.stderr.split("--seed ")
    words = ["test", "-", "--stat", "triangles", "--samples", "20", "--distribution", "--seed"]
    assert shared.stdout == rgm(*words, rest.split(".")[0], input=text).stdout


@pytest.mark.parametrize("ranks", [1, 3])
def test_the_shards_are_the_graph_of_rgm(rgm, mpi, ranks):
    words = "generate gnm n=3000 m=20000 --seed 5 --no-header"
    mpi(ranks, f"{words} -o web.v1.txt.gz")
    shards = sorted(rgm.folder.iterdir())
    assert [path.name for path in shards] == [
        f"web.v1.part-{rank}-of-{ranks}.txt.gz" for rank in range(ranks)
    ]
    joined = b"".join(gzip.decompress(path.read_bytes()) for path in shards)
    assert joined.decode() == rgm(*words.split()).stdout


def test_a_vector_from_standard_input_reaches_every_rank(rgm, mpi):
    words = "generate chung-lu weights=@- --seed 5 --no-header"
    weights = "".join(f"{4 + i % 9}\n" for i in range(2000))
    mpi(2, f"{words} -o g", text=weights)
    joined = "".join(path.read_text() for path in sorted(rgm.folder.glob("g.part-?-of-2")))
    assert joined == rgm(*words.split(), input=weights).stdout


WITHOUT_THREADS = """
#include <mpi.h>
#include <pthread.h>
#include <dlfcn.h>
#include <stdlib.h>
static int started;
int MPI_Init_thread(int *argc, char ***argv, int required, int *provided)
{
    int status = PMPI_Init_thread(argc, argv, MPI_THREAD_SINGLE, provided);
    *provided = MPI_THREAD_SINGLE;
    started = 1;
    return status;
}
int pthread_create(pthread_t *thread, const pthread_attr_t *how, void *(*run)(void *), void *user)
{
    if (started) abort();
    __typeof__(pthread_create) *create = dlsym(RTLD_NEXT, "pthread_create");
    return create(thread, how, run, user);
}
"""


@pytest.mark.skipif(not shutil.which("mpicc"), reason="needs mpicc")
@pytest.mark.usefixtures("graph")
def test_no_thread_starts_if_mpi_allows_none(rgm, mpi, monkeypatch):
    words = "motifs g.txt --samples 200 --threads 2 --seed 5"
    alone = rgm(*words.split())
    shim = rgm.folder / "shim.so"
    build = ["mpicc", "-D_GNU_SOURCE", "-shared", "-fPIC", "-x", "c", "-", "-x", "none", "-o", shim]
    subprocess.run(build, input=WITHOUT_THREADS, text=True, check=True)
    monkeypatch.setenv("LD_PRELOAD", str(shim))
    shared = mpi(1, words)
    assert shared.stdout == alone.stdout
    assert "does not allow threads" in shared.stderr


def test_wrong_usage_is_reported_once(mpi):
    done = mpi(3, "motifs g.txt --sise 3", status=2)
    assert messages(done) == ["rgm: unknown option '--sise'"]


@pytest.mark.parametrize("size", ["n=100 m=200", "n=1e9 m=1e11"])
def test_a_rank_that_cannot_write_stops_the_job_and_leaves_no_shard(mpi, machines, size):
    (machines[0] / "out").mkdir()
    done = mpi(machines, f"generate gnm {size} --seed 1 -o out/g.txt.gz", status=1)
    (message,) = messages(done)
    assert message.startswith("rank 1 of 2: ")
    assert "out/g.part-1-of-2.txt.gz" in message
    assert list((machines[0] / "out").iterdir()) == []


def test_ranks_must_read_the_same_graph(mpi, machines, graph):
    (machines[0] / "g.txt").write_text(graph)
    (message,) = messages(mpi(machines, "motifs g.txt --samples 1e7", status=1))
    assert message.startswith("rank 1 of 2: ")
    assert "g.txt" in message
    (machines[1] / "g.txt").write_text(graph + "0 79\n")
    done = mpi(machines, "motifs g.txt", status=1)
    assert ["different input" in message for message in messages(done)] == [True]
    assert done.stdout == ""


def test_a_file_that_a_null_names_must_be_the_same_too(mpi, machines, graph):
    for folder, extra in zip(machines, ["", "0 79\n"], strict=True):
        (folder / "g.txt").write_text(graph)
        (folder / "other.txt").write_text(graph + extra)
    words = "test g.txt --stat triangles --null 'configuration degrees=graph-out:other.txt'"
    assert "different input" in mpi(machines, words, status=1).stderr


def test_a_pipe_is_refused_and_descriptor_0_is_shared(rgm, mpi, graph):
    os.mkfifo(rgm.folder / "pipe")
    assert "is a pipe" in mpi(2, "test pipe", status=1).stderr
    words = "test /dev/fd/0 --stat triangles --samples 20 --seed 5"
    assert mpi(2, words, text=graph).stdout == rgm(*words.split(), input=graph).stdout


@pytest.mark.usefixtures("mpi")
def test_a_signal_to_mpirun_leaves_no_file(rgm):
    words = ["generate", "gnm", "n=1e9", "m=1e11", "--seed", "1", "-o", "g.txt.gz"]
    line = ["mpirun", "-n", "2", rgm.path.with_name("rgm-mpi"), *words]
    # By default mpirun gives the ranks a second between its SIGTERM and its SIGKILL.
    env = os.environ | SETTINGS | {"OMPI_MCA_odls_base_sigkill_timeout": "1"}
    with subprocess.Popen(line, cwd=rgm.folder, env=env, stdin=subprocess.DEVNULL) as job:
        while job.poll() is None and sum(map(has_bytes, rgm.folder.iterdir())) < 2:
            time.sleep(0.02)
        assert job.poll() is None
        job.terminate()
    assert list(rgm.folder.iterdir()) == []


def has_bytes(path):
    with contextlib.suppress(FileNotFoundError):
        return path.stat().st_size > 0
    return False


@pytest.mark.parametrize(
    "words",
    [
        "test w.csv --nodes n.csv --stat weighted-rich-club --null mutual,mixing(side),weights",
        "test w.csv --nodes n.csv --stat weighted-rich-club --null strengths",
        "motifs w.csv --nodes n.csv --null order(time),types(sign)",
    ],
)
def test_nulls_with_attributes_and_weights(rgm, mpi, words):
    arcs = [(u, v) for u in range(14) for v in range(u) if (u * v + u) % 3]
    lines = "".join(f"{u},{v},{1 + (u + 2 * v) % 7},{(u + v) % 2}\n" for u, v in arcs)
    (rgm.folder / "w.csv").write_text("source,target,weight,sign\n" + lines)
    nodes = "".join(f"{u},{u},{u % 2}\n" for u in range(14))
    (rgm.folder / "n.csv").write_text("id,time,side\n" + nodes)
    words += " --directed --samples 40 --distribution --json --seed 5"
    assert mpi(2, words).stdout == rgm(*words.split()).stdout
