# Statistics of a graph, and of its nodes and edges.

#' The values of a formula's terms
#'
#' This is statnet's `summary(net ~ terms)`. The values are exact, and are of the simple graph:
#' self-loops are dropped and multi-edges merged.
#'
#' @param x A graph of any class that [rgm_graph()] takes, or a formula with one on its left.
#' @param statistics A [formula][rgm_formula], if `x` is a graph. The default is the usual
#'   statistics, from triangles to the greatest degree.
#' @return A named numeric vector.
#' @examples
#' school <- rgm_example("school")
#' rgm_summary(school ~ edges + triangle + nodematch("sex", diff = TRUE))
#' rgm_summary(school, ~ transitivity + mean_distance + assortativity("grade"))
#' @export
rgm_summary <- function(x, statistics = NULL) {
  original <- left_side(x)
  terms <- translate(statistics_of(x, statistics), list(described_graph(original)), original)
  parts <- invoke("rgm_stats_formula",
    graph = terms$subjects[[1]]$handle, formula = terms$text,
    .context = new_context(graphs = terms$graphs)
  )$result
  tell_notes(parts)
  stats::setNames(parts$tables$statistics$value, parts$tables$statistics$name)
}

statistics_of <- function(x, statistics) {
  if (!inherits(x, "formula")) {
    return(statistics)
  }
  if (!is.null(statistics)) {
    refuse("x is a formula already, so statistics must be NULL; give the other arguments by name")
  }
  x
}

#' Describe a graph
#'
#' `rgm_stats()` gives the size, components, triangles, clustering, assortativity, distances and
#' degrees of the simple graph. The other two give only the distances or the degrees.
#'
#' Distances are over the pairs that a path joins. They are exact if that takes a few seconds.
#' Otherwise `distances_estimated` is true, the mean comes from random sources with the standard
#' error `mean_distance_error`, and the diameter is a lower bound.
#'
#' @inheritParams rgm_graph
#' @inheritParams rgm_sample
#' @param exact Exact distances, however long they take.
#' @param sources Estimates the distances from this many random nodes.
#' @param along_arcs Paths follow the arcs of a directed graph.
#' @return A [result][rgm_details]. `as.data.frame()` makes it one row. `rgm_degree_table()` gives a
#'   data frame of each `degree` and its `count`.
#' @examples
#' school <- rgm_example("school")
#' rgm_stats(school)
#' rgm_distances(school)$diameter
#' rgm_degree_table(school)
#' @export
rgm_stats <- function(x, exact = FALSE, sources = NULL, seed = NULL) {
  describe("rgm_stats", x, flags(RGM_STATS_EXACT = exact), sources, seed)
}

#' @rdname rgm_stats
#' @export
rgm_distances <- function(x, along_arcs = FALSE, exact = FALSE, sources = NULL, seed = NULL) {
  bits <- flags(RGM_STATS_EXACT = exact, RGM_STATS_ALONG_ARCS = along_arcs)
  describe("rgm_distances", x, bits, sources, seed)
}

describe <- function(name, x, bits, sources, seed) {
  seed <- choose_seed(seed)
  made <- invoke(name,
    graph = described_graph(x)$handle, options = list(flags = bits, sources = nonzero(sources)),
    .context = new_context(seed)
  )
  new_result(made$result, NULL, seed = seed)
}

#' @rdname rgm_stats
#' @export
rgm_degree_table <- function(x) {
  new_table(invoke("rgm_degree_table", graph = described_graph(x)$handle)$result, "degrees")
}

#' Values for each node
#'
#' All but `rgm_degrees()` are of the simple graph, in which multi-edges add their weights.
#'
#' @inheritParams rgm_graph
#' @param direction `"all"`, `"out"` or `"in"`.
#' @param weighted `"none"`, or the weighted clustering of `"barrat"` or `"onnela"`.
#' @return `rgm_node_table()` gives a data frame with a row for each node. The others give a vector,
#'   with the nodes' names if they have any: the degree, in which an undirected self-loop counts
#'   twice; the sum of the edges' weights; the greatest k for which the node is in a k-core; the
#'   share of its pairs of neighbours that are joined, or 0 below degree 2; and its weak component.
#' @examples
#' school <- rgm_example("school")
#' head(rgm_node_table(school))
#' tapply(rgm_clustering(school), rgm_degrees(school), mean)
#' table(rgm_coreness(school))
#' max(table(rgm_components(school)))
#' rgm_strengths(rbind(c(0, 2, 1), c(2, 0, 0), c(1, 0, 0)))
#' @export
rgm_node_table <- function(x) {
  graph <- described_graph(x)
  new_table(invoke("rgm_node_table", graph = graph$handle)$result, "nodes")
}

# Calls a function that fills its array `output` with a value for each node.
node_values <- function(name, x, output, ...) {
  graph <- described_graph(x)
  arguments <- list(name, graph = graph$handle, ...)
  arguments[[output]] <- outline(graph)$n
  values <- do.call(invoke, arguments)[[output]]
  names(values) <- rgm_names(graph)
  values
}

#' @rdname rgm_node_table
#' @export
rgm_degrees <- function(x, direction = "all") {
  node_values("rgm_graph_degrees", x, "degrees", direction = direction_code(direction))
}

#' @rdname rgm_node_table
#' @export
rgm_strengths <- function(x, direction = "all") {
  node_values("rgm_strengths", x, "strengths", direction = direction_code(direction))
}

#' @rdname rgm_node_table
#' @export
rgm_coreness <- function(x) {
  node_values("rgm_coreness", x, "coreness")
}

#' @rdname rgm_node_table
#' @export
rgm_clustering <- function(x, weighted = "none") {
  kinds <- c(barrat = "RGM_BARRAT", onnela = "RGM_ONNELA")
  if (one_of(weighted, c("none", names(kinds))) == "none") {
    node_values("rgm_local_clustering", x, "clustering")
  } else {
    node_values("rgm_weighted_clustering", x, "clustering", kind = constant(kinds[[weighted]]))
  }
}

#' @rdname rgm_node_table
#' @export
rgm_components <- function(x) {
  node_values("rgm_components", x, "labels")
}

#' The roles of nodes and edges in small subgraphs
#'
#' A graphlet is a connected undirected graph on two to five nodes, and its orbits are its nodes or
#' edges up to symmetry. They are numbered as in ORCA. Counts are exact, and of induced subgraphs.
#'
#' @inheritParams rgm_graph
#' @param size The most nodes in a graphlet: 3, 4 or, for nodes, 5.
#' @param triad_roles Counts instead the 30 roles in the 13 connected triads of a directed graph.
#'   The feed-forward loop has `030T.0`, `030T.1` and `030T.2`.
#' @param graphs A list of graphs, which may have names.
#' @return A data frame with a row for each node or edge, and a column for each orbit.
#'   `rgm_graphlet_distances()` gives the graphlet correlation distance GCD-11 of each two graphs,
#'   which is 0 if their nodes' roles go together alike, whatever their sizes.
#' @examples
#' head(rgm_orbits(rgm_example("school")))
#' head(rgm_edge_orbits(rgm_example("school"), size = 3))
#' rgm_graphlet_distances(list(
#'   ring = rgm_sample("watts-strogatz n=300 k=6 p=0.1"),
#'   random = rgm_sample("gnm n=300 m=900"), larger = rgm_sample("gnm n=600 m=1800")
#' ))
#' @export
rgm_orbits <- function(x, size = 4, triad_roles = FALSE) {
  orbit_table(if (check_switch(triad_roles)) "rgm_triad_roles" else "rgm_node_orbits", x, size)
}

#' @rdname rgm_orbits
#' @export
rgm_edge_orbits <- function(x, size = 4) {
  orbit_table("rgm_edge_orbits", x, size)
}

orbit_table <- function(name, x, size) {
  graph <- described_graph(x)
  new_table(invoke(name, graph = graph$handle, size = size)$result, "orbits")
}

#' @rdname rgm_orbits
#' @export
rgm_graphlet_distances <- function(graphs) {
  if (!is.list(graphs) || is.object(graphs)) {
    refuse("graphs must be a list of graphs")
  }
  made <- invoke("rgm_graphlet_distances",
    count = length(graphs), graphs = lapply(graphs, function(x) described_graph(x)$handle),
    names = names(graphs) %||% seq_along(graphs)
  )
  new_table(made$result, "distances")
}
