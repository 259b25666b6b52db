"""Life in a Python process: Ctrl-C, threads, settings, fork and spawn."""

import logging
import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import rgm

GRAPH = rgm.gnm(2000, 20000, seed=1)


def endless():
    """Takes hours, unless it is stopped."""
    rgm.Model.rewiring(GRAPH).with_trials(10**13).sample()


def with_progress():
    with rgm.settings(progress=lambda stage, fraction: None):
        endless()


def small_calls():
    while True:
        rgm.sample("gnm n=10 m=7")


def streaming():
    for _ in rgm.stream("gnm n=1e9 m=1e14"):
        pass


def with_function():
    rgm.test(GRAPH, lambda graph: 0, trials_per_edge=1e9)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "work", [endless, with_progress, streaming, with_function] + [small_calls] * 20
)
def test_ctrl_c_stops_a_call(work):
    """The signal comes from a thread, which therefore runs during the call."""
    before = threading.active_count()
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(
        0.003 if work is small_calls else 0.05, os.kill, (os.getpid(), signal.SIGINT)
    )
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            work()
    finally:
        signal.signal(signal.SIGINT, handler)
    timer.join()
    assert threading.active_count() == before
    assert rgm.gnm(2000, 20000, seed=1) == GRAPH


def test_any_handler_may_call_the_library_or_raise():
    seen = []

    def handler(*_):
        seen.append(rgm.gnm(10, 7).m)
        if len(seen) == 3:
            raise TimeoutError
        signal.setitimer(signal.ITIMER_REAL, 0.02)

    old = signal.signal(signal.SIGALRM, handler)
    try:
        with pytest.raises(TimeoutError):
            signal.setitimer(signal.ITIMER_REAL, 0.02)
            endless()
    finally:
        signal.signal(signal.SIGALRM, old)
    assert seen == [7, 7, 7]


def test_progress_cancels_and_leaves_no_file(tmp_path):
    reports = []

    def progress(stage, fraction):
        reports.append((bool(stage), 0 <= fraction <= 1, threading.get_ident(), rgm.tree(5).m))
        return len(reports) >= 3

    with rgm.settings(progress=progress), pytest.raises(rgm.CancelledError):
        rgm.models.gnm(10**8, 10**9).write(tmp_path / "huge.txt")
    assert reports[-1] == (True, True, threading.get_ident(), 4)
    assert not list(tmp_path.iterdir())


def test_the_memory_limit_holds_within_its_block():
    with rgm.settings(memory_limit=10**6), rgm.settings(threads=1), pytest.raises(MemoryError):
        rgm.gnm(10**5, 10**6)
    assert rgm.gnm(10**5, 10**6).m == 10**6


def test_threads_share_graphs_and_models():
    model, graph = rgm.models.gnm(300, 3000), rgm.gnm(300, 3000, seed=1)

    def work(seed):
        return model.sample(seed=seed), rgm.motifs(graph, samples=3, seed=seed)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, range(8))) == list(map(work, range(8)))


def test_handles_are_freed():
    def resident_bytes():
        with open("/proc/self/statm") as file:
            return int(file.read().split()[1]) * os.sysconf("SC_PAGESIZE")

    before = resident_bytes()
    for _ in range(60):
        assert len(rgm.gnm(10**5, 10**6).edges) == 10**6
    assert resident_bytes() - before < 20 * 8 * 10**6


MULTIPROCESSING = """
import multiprocessing
import rgm

def work(model, seed):
    graph = model.sample(seed=seed, threads=2)
    return graph, rgm.fit("gnm", graph)

if __name__ == "__main__":
    jobs = [(rgm.models.gnm(10**4, 3 * 10**5), seed) for seed in range(2)]
    expected = [work(*job) for job in jobs]
    for method in ("fork", "spawn"):
        with multiprocessing.get_context(method).Pool(2) as pool:
            assert pool.starmap(work, jobs) == expected
            assert len(set(pool.map(rgm.tree, [50] * 8, chunksize=1))) == 8
    unfinished = rgm.stream("gnm n=1e9 m=1e14")
    next(unfinished)
"""


def test_fork_spawn_and_exit_with_an_open_stream(python):
    done = python(MULTIPROCESSING)
    assert (done.returncode, done.stderr) == (0, "")


FORKED_STREAM = """
import os, sys
import rgm

stream = rgm.stream("gnm n=1e9 m=1e14")
next(stream)
if not os.fork():
    try:
        for _ in stream:
            pass
    except rgm.Error as error:
        sys.exit(str(error))
os.wait()
print(len(next(stream)) > 0)
"""


def test_a_stream_refuses_to_go_on_in_a_forked_child(python):
    done = python(FORKED_STREAM)
    assert (done.stdout, "forked child" in done.stderr) == ("True\n", True)


def test_a_numpy_boolean_cancels():
    with rgm.settings(progress=lambda *_: np.True_), pytest.raises(rgm.CancelledError):
        endless()


def test_a_long_wait_is_logged():
    class Stop(logging.Handler):
        def emit(self, record):
            raise TimeoutError(record.getMessage())

    logger, handler = logging.getLogger("rgm"), Stop()
    logger.addHandler(handler)
    try:
        with pytest.raises(TimeoutError, match="will take"):
            endless()
    finally:
        logger.removeHandler(handler)


@pytest.mark.filterwarnings("ignore::rgm.Note")
@pytest.mark.parametrize("reading", [True])
def test_a_signal_while_a_fifo_opens(reading, tmp_path):
    """The open goes on after a handler that returns, and stops for one that raises."""
    fifo, graph = tmp_path / "fifo", rgm.Graph([[0, 1]])
    os.mkfifo(fifo)

    def work():
        return rgm.read(fifo) if reading else graph.write(fifo) or graph

    def stop(*_):
        raise TimeoutError

    partner = threading.Timer(
        0.2, lambda: fifo.write_text("0 1\n") if reading else fifo.read_text()
    )
    partner.daemon = True
    old = signal.signal(signal.SIGALRM, lambda *_: None)
    try:
        partner.start()
        signal.setitimer(signal.ITIMER_REAL, 0.05)
        assert work() == graph
        partner.join()
        signal.signal(signal.SIGALRM, stop)
        with pytest.raises(TimeoutError):
            signal.setitimer(signal.ITIMER_REAL, 0.1)
            work()
    finally:
        signal.signal(signal.SIGALRM, old)
