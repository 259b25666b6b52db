"""Goodness of fit, through the tool: its start-up, its reading and its burn-in are in the time."""

import subprocess

import peers
from harness import BUILD, DATA, Timing, row

FORMULA = (
    'edges + nodematch("Grade") + nodematch("Race") + nodematch("Sex") + gwesp(0.25, fixed=TRUE)'
)
# From ergm's own fit.
COEFFICIENTS = "-9.7804,2.7460,0.9060,0.7657,1.8010"
# gof() spaces the graphs of a fit by the interval that the fit ended with, so it needs a real one.
SETUP = f"""
library(ergm)
data(faux.magnolia.high)
fit <- ergm(faux.magnolia.high ~ {FORMULA}, eval.loglik = FALSE, control = control.ergm(seed = 1))
"""


@row("E6", "Goodness of fit of an ERGM: Magnolia, 100 graphs", target=100, threads=True)
def magnolia_goodness() -> Timing:
    edges, nodes = (f"faux.magnolia.high.{table}.csv" for table in ("edges", "nodes"))
    spec = f"ergm formula='{FORMULA}' coefficients={COEFFICIENTS} nodes={nodes}"

    def ours(threads: int) -> None:
        words = f"gof {edges} --nodes {nodes} --seed 1 --threads {threads} --json --model"
        command = [str(BUILD / "rgm"), *words.split(), spec]
        subprocess.run(command, cwd=DATA / "ergm", check=True, capture_output=True)

    return Timing(ours, peers.r(SETUP).timed("gof(fit)"), "ergm", slow_peer=True)
