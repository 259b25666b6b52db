"""ERGMs beside statnet's ergm, each from a network that is already in memory.

A fit by simulation takes more or less time with its seed. Ours is the mean over several seeds, and
ergm's, which takes up to minutes, is that of one."""

import csv
import functools
import time
from typing import Any

import numpy as np
import peers
import rgm
from harness import DATA, Elapsed, Timing, row

FOLDER = DATA.resolve() / "ergm"
DIRECTED = ("samplike", "faux.dixon.high")
MOST_ERROR = 0.035  # The Monte Carlo error, in standard errors.
SEEDS_SECONDS = 3  # Our fit is repeated with new seeds for this long.

SETUP = f"""
library(ergm)
table_of <- function(name, part) read.csv(paste0("{FOLDER}/", name, ".", part, ".csv"))
network_of <- function(name, directed, bipartite) {{
    nodes <- table_of(name, "nodes")
    edges <- table_of(name, "edges")
    net <- network.initialize(nrow(nodes), directed = directed, bipartite = bipartite)
    add.edges(net, edges$source, edges$target)
    for (column in names(nodes)[-(1:2)]) net <- set.vertex.attribute(net, column, nodes[[column]])
    net
}}
data(florentine)
suppressMessages(suppressWarnings(ergm(flomarriage ~ edges + triangle)))  # Loads all its code.
"""


class Case:
    """A model of fits.tsv, and its network."""

    def __init__(self, model: str) -> None:
        with (FOLDER / "fits.tsv").open() as file:
            table = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
            rows = [line for line in table if line["model"] == model and line["seed"] == "1"]
        self.formula, self.constraints = rows[0]["formula"], rows[0]["constraints"]
        self.estimates = [float(line["estimate"]) for line in rows]
        dataset: str = rows[0]["dataset"]
        self.name, _, missing = dataset.partition("+")
        self.graph = self.read("edges")
        self.missing = self.read("missing") if missing else None

    def read(self, part: str) -> rgm.Graph:
        return rgm.read(
            FOLDER / f"{self.name}.{part}.csv",
            nodes=FOLDER / f"{self.name}.nodes.csv",
            directed=self.name in DIRECTED,
            two_mode=self.name == "davis",
        )

    def fit(self, **options: Any) -> Any:
        given = {"constraints": self.constraints, "missing": self.missing, **options}
        return rgm.fit("ergm", self.graph, self.formula, **given)

    def time_fits(self, threads: int, quick: bool) -> Elapsed:
        start, seeds = time.perf_counter(), 0
        while seeds == 0 or time.perf_counter() - start < SEEDS_SECONDS:
            seeds += 1
            table = self.fit(quick=quick, seed=seeds, threads=threads).parameters
            assert np.nanmax(np.divide(table["mc_error"], table["se"])) <= MOST_ERROR
        return Elapsed((time.perf_counter() - start) / seeds)

    @functools.cached_property
    def r(self) -> peers.Peer:
        directed = str(self.name in DIRECTED).upper()
        bipartite = "18" if self.name == "davis" else "FALSE"
        r = peers.r(f'{SETUP}\nnet <- network_of("{self.name}", {directed}, {bipartite})')
        if self.missing is not None:
            r.run(f'net[as.matrix(table_of("{self.name}", "missing"))] <- NA')
        r.run(f"f <- net ~ {self.formula}; kept <- {self.constraints}; set.seed(1)")
        return r

    @functools.cached_property
    def peer_fit(self) -> Elapsed:
        return self.r.run(quietly("fit <- ergm(f, constraints = kept, eval.loglik = FALSE)"))

    def peer_fit_with_likelihood(self) -> Elapsed:
        return Elapsed(
            self.peer_fit.seconds + self.r.run(quietly("logLik(fit, add = TRUE)")).seconds
        )


case = functools.cache(Case)


def quietly(code: str) -> str:
    return f"suppressMessages(suppressWarnings({code}))"


def quick_fit(model: str) -> Timing:
    own = case(model)
    ours = functools.cache(lambda threads: own.time_fits(threads, quick=True))
    return Timing(ours, lambda: own.peer_fit, "ergm")


def whole_fit(model: str) -> Timing:
    own = case(model)
    ours = functools.cache(lambda threads: own.time_fits(threads, quick=False))
    return Timing(ours, own.peer_fit_with_likelihood, "ergm", slow_peer=True)


def effective_sample(model: str) -> Timing:
    """Each side runs long chains at ergm's estimates, and counts by its slowest statistic."""
    own = case(model)

    def ours(threads: int) -> Elapsed:
        start = time.perf_counter()
        with rgm.settings(threads=threads):
            sampler = rgm.models.ergm(own.formula, own.estimates, graph=own.graph, burn_in=6000)
        seconds = time.perf_counter() - start
        # The pilot's effective size is that of its later half.
        return Elapsed(seconds / 2 / sampler.sample_report()[1].effective_sample_size)

    def peer() -> Elapsed:
        control = f"control.simulate.formula(MCMC.interval = {10 * own.graph.m})"
        estimates = ", ".join(map(str, own.estimates))
        spent = own.r.run(
            f'draws <- simulate(f, coef = c({estimates}), nsim = 4000, output = "stats", '
            f"control = {control})"
        )
        return Elapsed(spent.seconds / own.r.numbers("min(coda::effectiveSize(draws))")[0])

    return Timing(ours, peer, "ergm", slow_peer=True)


def pseudo_likelihood() -> Timing:
    own = case("magnolia_gwesp")
    peer = own.r.timed(quietly('ergm(f, estimate = "MPLE", eval.loglik = FALSE)'))
    return Timing(lambda threads: own.fit(pseudo=True, threads=threads), peer, "ergm")


def large_fit() -> Timing:
    """The graph is drawn from the model, with 50 groups."""
    n, formula = 100_000, "edges + nodematch(group) + gwesp(0.25, fixed=TRUE)"
    nodes = rgm.Graph([], n, node_attributes={"group": np.arange(n) % 50})
    graph = rgm.models.ergm(formula, [-10.61, 4, 1.4], nodes=nodes).sample(seed=1)
    assert 290_000 < graph.m < 310_000

    @functools.cache
    def ours(threads: int) -> Elapsed:
        start = time.perf_counter()
        assert rgm.fit("ergm", graph, formula, quick=True, seed=1, threads=threads).converged
        return Elapsed(time.perf_counter() - start)

    return Timing(ours, lambda: case("magnolia_gwesp").peer_fit, "ergm on Magnolia")


def declare() -> None:
    headline = ("mesa_gwesp", "magnolia_gwesp", "lazega_gwesp")
    others = (
        "sampson_odegrees lazega_curved davis_gw mesa_missing mesa_degrees mesa_tutorial "
        "ecoli_degree dixon_gwesp"
    )
    for name, work, target, prepare, models in (
        ("E1", "Fit, without the log-likelihood", 50, quick_fit, headline),
        ("E2", "Fit, with the log-likelihood", 35, whole_fit, headline),
        ("E3", "Fit, without the log-likelihood", 20, quick_fit, others.split()),
        ("E4", "One effective sample", 25, effective_sample, headline[:2]),
    ):
        for model in models:
            declared = row(f"{name}-{model}", f"{work}: {model}", target, threads=name == "E1")
            declared(functools.partial(prepare, model))
    row("E5", "Pseudo-likelihood estimate on Magnolia", 50)(pseudo_likelihood)
    row("E7", "Fit of an ERGM: 100,000 nodes and 300,000 ties", 0.1)(large_fit)


if FOLDER.is_dir():
    declare()
