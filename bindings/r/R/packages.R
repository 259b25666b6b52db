# The graphs of the packages igraph and network.

#' Convert a graph to another class
#'
#' igraph's `as.igraph()`, network's `as.network()`, [as.matrix()] and [as.data.frame()] do the same
#' for an `rgm_graph`.
#'
#' An entry of a matrix is the number of edges between its two nodes, or the sum of their weights,
#' and is `NA` for a pair that was not observed. The matrix of a two-mode graph has a row for each
#' node of the first mode, and a column for each of the second. A network object needs the first
#' mode's nodes to come first, so they are moved there.
#'
#' @inheritParams rgm_graph
#' @param output `"rgm"`, `"igraph"`, `"network"`, `"matrix"`, `"sparse"` or `"data.frame"`.
#' @param ... Not used.
#' @return The graph in that class, with all the names and attributes that the class can hold.
#' @examples
#' graph <- rgm_sample("gnm", n = 5, m = 4)
#' as.matrix(graph)
#' if (requireNamespace("igraph", quietly = TRUE)) rgm_as(graph, "igraph")
#' @export
rgm_as <- function(x, output) {
  graph <- rgm_graph(x)
  switch(one_of(output, c("rgm", "igraph", "network", "matrix", "sparse", "data.frame")),
    rgm = graph,
    igraph = to_igraph(graph),
    network = to_network(graph),
    matrix = to_matrix(graph),
    sparse = to_sparse(graph),
    data.frame = as.data.frame(graph)
  )
}

#' @rdname rgm_as
#' @export
as.matrix.rgm_graph <- function(x, ...) {
  to_matrix(x)
}

#' @exportS3Method igraph::as.igraph
as.igraph.rgm_graph <- function(x, ...) { # nolint: object_name_linter. The generic is igraph's.
  to_igraph(x)
}

#' @exportS3Method network::as.network
as.network.rgm_graph <- function(x, ...) { # nolint: object_name_linter. The generic is network's.
  to_network(x)
}

# The attributes that are plain vectors of `count` values. A note names the rest.
plain_columns <- function(columns, count, of) {
  columns <- lapply(columns, plain_column)
  is_plain <- lengths(columns) == count & !vapply(columns, is.null, TRUE)
  left_out <- if (count > 0) names(columns)[!is_plain]
  tell(sprintf("The %s attribute %s is left out, since it is not a plain vector.", of, left_out))
  columns[is_plain]
}

assemble <- function(graph, nodes, edges, names, modes, weight) {
  shape <- outline(graph)
  nodes <- plain_columns(nodes, shape$n, "node")
  edges <- plain_columns(edges, shape$m, "edge")
  if (is.null(weight) && is.numeric(edges[["weight"]])) {
    weight <- "weight"
  }
  rgm_annotate(graph, nodes, edges, names, weight, modes)
}

# network, and as.matrix() of a dist or a network, label nodes 1, 2, ... if they have no names.
unless_default <- function(names) {
  if (!identical(as.character(names), as.character(seq_along(names)))) names
}

# Both packages look for the weight under the name `weight`, so it goes out under that too.
edges_with_weight <- function(graph, reserved = NULL) {
  edges <- edge_attributes(graph)
  weight <- outline(graph)$weight
  own <- if (!is.null(weight)) list(weight = edges[[weight]])
  join_columns(own, edges, c(names(own), reserved))
}

from_igraph <- function(x, weight = NULL) {
  need("igraph")
  ends <- igraph::as_edgelist(x, names = FALSE)
  # Asked for no attributes, igraph would still list every node or edge.
  nodes <- if (length(igraph::vertex_attr_names(x)) > 0) igraph::vertex_attr(x)
  edges <- if (length(igraph::edge_attr_names(x)) > 0) igraph::edge_attr(x)
  names <- nodes[["name"]]
  nodes[["name"]] <- NULL
  # A projection keeps the attribute `type`, and has one mode.
  modes <- nodes[["type"]]
  is_two_mode <- is.logical(modes) && setequal(modes, c(FALSE, TRUE)) &&
    all(modes[ends[, 1]] != modes[ends[, 2]])
  if (is_two_mode) {
    nodes[["type"]] <- NULL
  }
  graph <- graph_of_edges(ends, igraph::vcount(x), igraph::is_directed(x))
  assemble(graph, nodes, edges, names, if (is_two_mode) modes, weight)
}

to_igraph <- function(graph) {
  need("igraph")
  shape <- outline(graph)
  made <- igraph::make_empty_graph(shape$n, shape$directed)
  made <- igraph::add_edges(made, t(rgm_edges(described_graph(graph))))
  own <- list()
  own$name <- rgm_names(graph)
  own$type <- if (shape$two_mode) rgm_modes(graph) == 2
  nodes <- join_columns(own, node_attributes(graph))
  edges <- edges_with_weight(graph)
  if (length(nodes) > 0) {
    igraph::vertex_attr(made) <- nodes
  }
  if (length(edges) > 0) {
    igraph::edge_attr(made) <- edges
  }
  made
}

from_network <- function(x, weight = NULL) {
  need("network")
  if (network::is.hyper(x) || inherits(x, "networkDynamic")) {
    refuse("a hypergraph or a dynamic network is not one graph; extract one from it first")
  }
  n <- network::network.size(x)
  ends <- network::as.matrix.network.edgelist(x, na.rm = FALSE)
  ends <- matrix(as.numeric(ends), ncol = 2)
  of_nodes <- function(name) network::get.vertex.attribute(x, name, unlist = FALSE)
  of_edges <- function(name) {
    network::get.edge.attribute(x, name, unlist = FALSE, null.na = TRUE, deleted.edges.omit = TRUE)
  }
  nodes <- setdiff(network::list.vertex.attributes(x), c("na", "vertex.names"))
  edges <- setdiff(network::list.edge.attributes(x), "na")
  unseen <- unlist(of_edges("na")) %in% TRUE
  names <- plain_column(of_nodes("vertex.names"))
  first_mode <- network::get.network.attribute(x, "bipartite")
  graph <- assemble(
    graph_of_edges(ends[!unseen, , drop = FALSE], n, network::is.directed(x)),
    nodes = sapply(nodes, of_nodes, simplify = FALSE),
    edges = sapply(edges, function(name) of_edges(name)[!unseen], simplify = FALSE),
    names = if (!all(is.na(names))) unless_default(names),
    modes = if (network::is.bipartite(x)) seq_len(n) > first_mode,
    weight = weight
  )
  with_missing(graph, ends[unseen, , drop = FALSE])
}

to_network <- function(graph) {
  need("network")
  if (is.unsorted(rgm_modes(graph))) {
    graph <- rgm_subgraph(graph, nodes = order(rgm_modes(graph)))
  }
  shape <- outline(graph)
  ends <- rbind(ends_by_mode(graph), if (!is.null(graph$missing)) ends_by_mode(graph$missing))
  loops <- ends[, 1] == ends[, 2]
  distinct <- outline(rgm_simplify(graph_of_edges(ends, shape$n, shape$directed)))$m
  made <- network::network.initialize(shape$n,
    directed = shape$directed, loops = any(loops),
    multiple = distinct + length(unique(ends[loops, 1])) < nrow(ends),
    bipartite = if (shape$two_mode) sum(rgm_modes(graph) == 1) else FALSE
  )
  nodes <- join_columns(
    list(vertex.names = node_ids(graph)), node_attributes(graph), c("vertex.names", "na")
  )
  for (name in if (shape$n > 0) names(nodes)) {
    made <- network::set.vertex.attribute(made, name, nodes[[name]])
  }
  if (nrow(ends) > 0) {
    made <- network::add.edges(made, ends[, 1], ends[, 2])
    edges <- edges_with_weight(graph, "na")
    edges$na <- seq_len(nrow(ends)) > shape$m
    for (name in names(edges)) {
      made <- network::set.edge.attribute(made, name, edges[[name]][seq_len(nrow(ends))])
    }
  }
  made
}
