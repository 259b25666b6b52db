# Rscript bench/r.R [ROW...]
#
# Times rows E1, B1 and Q1 from R, conversion included, beside their peers and on one thread; and
# "igraph", the conversion of a million edges. It needs rgm, ergm, sna, vegan and igraph.

library(rgm)
options(rgm.threads = 1)
set.seed(1)

# The median processor time of a call.
seconds <- function(work, runs = 1, batch = 1) {
  time <- function() system.time(for (call in seq_len(batch)) suppressMessages(work()))
  median(replicate(runs, sum(time()[1:2]))) / batch
}

report <- function(row, ours, peer, target) {
  cat(sprintf(
    "%-12s ours %.4f s, peer %.3f s: %.1f times, for a target of %g\n",
    row, ours, peer, peer / ours, target
  ))
}

dataset <- function(name, package) {
  get(data(list = name, package = package, envir = environment()))
}

fit_row <- function(row, name) {
  suppressPackageStartupMessages(library(ergm))
  net <- dataset(name, "ergm")
  formula <- net ~ edges + nodematch("Grade") + nodematch("Race") + nodematch("Sex") +
    gwesp(0.25, fixed = TRUE)
  ours <- seconds(function() rgm_ergm(formula, quick = TRUE), runs = 5)
  report(row, ours, seconds(function() ergm::ergm(formula, eval.loglik = FALSE)), 50)
}

rows <- list(
  "E1-mesa" = function() fit_row("E1-mesa", "faux.mesa.high"),
  "E1-magnolia" = function() fit_row("E1-magnolia", "faux.magnolia.high"),
  B1 = function() {
    sipoo <- dataset("sipoo", "vegan")
    loadNamespace("vegan")
    ours <- seconds(function() rgm_test(sipoo ~ nodf, samples = 999), runs = 3, batch = 5)
    peer <- function() vegan::oecosimu(sipoo, vegan::nestednodf, "curveball", nsimul = 999)
    report("B1", ours, seconds(peer), 250)
  },
  Q1 = function() {
    arcs <- sna::rgraph(200, tprob = 0.05)
    ours <- function() rgm_test(arcs ~ directed_transitivity, null = "dyads", samples = 1000)
    peer <- function() sna::cug.test(arcs, sna::gtrans, cmode = "dyad.census", reps = 1000)
    report("Q1", seconds(ours, runs = 3, batch = 3), seconds(peer), 200)
  },
  igraph = function() {
    graph <- igraph::sample_gnm(1e5, 1e6)
    copy <- seconds(function() igraph::as_edgelist(graph, names = FALSE), runs = 5, batch = 3)
    report("igraph", seconds(function() rgm_graph(graph), runs = 5, batch = 3), 2 * copy, 1)
  }
)

chosen <- commandArgs(trailingOnly = TRUE)
for (row in if (length(chosen) > 0) chosen else names(rows)) rows[[row]]()
