"""Peers that cannot be imported here: R's packages, and graph-tool and bctpy.

Each runs in an interpreter of its own, which keeps its variables and times the work itself, so that
neither its start nor its reading of the data counts against it:

    r = peers.r("library(sna); g <- rgraph(200)")
    return Timing(ours, r.timed("cug.test(g, gtrans)"), "sna")

`scripts/with-peers.sh --all` installs them, and sets the variables that name their folders.
"""

import json
import os
import subprocess
import weakref
from collections.abc import Callable
from pathlib import Path

from harness import Elapsed

# An interpreter reads code as a quoted string on one line. It answers with this mark, the seconds
# that the code took, and, if the line starts with "?", the numbers that the code gave.
MARK = "@peer"

R_LOOP = f"""
local({{
    input <- file("stdin", "r")
    while (length(line <- readLines(input, 1))) {{
        code <- parse(text = eval(parse(text = substring(line, 2))))
        start <- Sys.time()
        value <- eval(code, globalenv())
        seconds <- as.numeric(Sys.time() - start, units = "secs")
        numbers <- c(seconds, if (startsWith(line, "?")) as.numeric(value))
        cat("\\n{MARK}", sub("NA", "NaN", sprintf("%.17g", numbers)), "\\n")
        flush(stdout())
    }}
}})
"""

PYTHON_LOOP = f"""
import json, sys, time, numpy
variables = {{}}
for line in sys.stdin:
    code = compile(json.loads(line[1:]), "peer", "eval" if line[0] == "?" else "exec")
    start = time.perf_counter()
    value = eval(code, variables)
    seconds = time.perf_counter() - start
    numbers = numpy.ravel(value).astype(float) if line[0] == "?" else []
    print("\\n{MARK}", seconds, *numbers, flush=True)
"""


class Peer:
    """A running interpreter, on one thread. It ends when nothing refers to it any more."""

    def __init__(self, variable: str, program: str, *arguments: str) -> None:
        if variable not in os.environ:
            raise RuntimeError(f"{variable} is not set; run this row through make bench")
        self._process = subprocess.Popen(
            [str(Path(os.environ[variable]) / "bin" / program), *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env={**os.environ, "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"},
        )
        weakref.finalize(self, self._process.communicate)

    def _ask(self, kind: str, code: str) -> list[float]:
        assert self._process.stdin and self._process.stdout
        print(kind + json.dumps(code, ensure_ascii=False), file=self._process.stdin, flush=True)
        for line in self._process.stdout:
            if line.startswith(MARK):
                return [float(word) for word in line.split()[1:]]
        raise RuntimeError(f"the peer failed at: {code}")

    def run(self, code: str) -> Elapsed:
        """Runs statements, and returns the time that they took."""
        return Elapsed(self._ask("!", code)[0])

    def timed(self, code: str) -> Callable[[], Elapsed]:
        """The statements as the peer of a Timing."""
        return lambda: self.run(code)

    def numbers(self, expression: str) -> list[float]:
        """The value of an expression, to check that both sides do the same work."""
        return self._ask("?", expression)[1:]


def r(setup: str) -> Peer:
    """R, with ergm, sna, vegan, backbone and igraph to hand, after it has run `setup`."""
    peer = Peer("RGM_R_PEERS", "Rscript", "--vanilla", "-e", R_LOOP)
    peer.run(f"suppressPackageStartupMessages({{\n{setup}\n}})")
    return peer


def python(setup: str) -> Peer:
    """Python, with graph_tool and bct to hand, after it has run `setup`."""
    peer = Peer("RGM_PYTHON_PEERS", "python", "-I", "-c", PYTHON_LOOP)
    peer.run(setup)
    return peer
