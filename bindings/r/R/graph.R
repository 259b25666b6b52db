# The class rgm_graph: a handle, and perhaps a second graph of the pairs that were not observed.

new_graph <- function(handle, missing = NULL) {
  graph <- list(handle = handle, missing = missing)
  class(graph) <- "rgm_graph"
  graph
}

outline <- function(graph) {
  .Call(C_graph_outline, graph$handle)
}

# The C code calls these two, to save a graph and to load it.
bytes_of_graph <- function(handle, unused) {
  options <- list(format = "binary", flags = constant("RGM_OUTPUT_LOSSLESS"))
  invoke("rgm_graph_write_sink", graph = handle, options = options)$bytes
}

graph_of_bytes <- function(bytes, unused) {
  options <- list(format = "binary", name = "the saved graph")
  invoke("rgm_graph_read_memory", bytes = bytes, size = length(bytes), options = options)$graph
}

#' Make a graph
#'
#' Every function converts its graph by itself. Call `rgm_graph()` to say how an object is to be
#' read, or to convert a large one only once. The result is immutable, and takes 8 bytes an edge.
#'
#' @section What is read:
#' * **igraph and network objects** keep their direction, names, attributes and two modes. The edge
#'   attribute `weight` is the weight.
#' * **A matrix**, base or sparse, has an edge for each entry that is not 0, and weights unless all
#'   are 1. It is undirected if it is symmetric to six digits. One that is not square, or whose rows
#'   and columns have different names, has two modes, and the rows are the first. With
#'   `format = "edges"`, each row of a matrix is an edge between two numbered nodes.
#' * **A data frame** is read by the same rules as a file: see [rgm_read()]. It may list edges or
#'   hold a matrix. A node that has no edge is only in `nodes`, so give that table if you have it.
#'
#' Factors become text, whose levels are in the order of their bytes; use `levels` in a term to
#' choose another order or baseline. Dates become numbers.
#'
#' @section Missing values:
#' `NA` in an attribute is a missing value, and a term that needs it names the node. `NA` in a
#' matrix, or `net[i, j] <- NA` in a network object, is a pair that was not observed. [rgm_ergm()]
#' and [rgm_gof()] allow for those. Descriptions count them as having no edge, and say so. Tests and
#' other fits refuse them, unless you choose `missing = FALSE`.
#'
#' @param x A graph: an igraph or network object, a matrix, a data frame or an `rgm_graph`.
#' @param ... For a data frame, the arguments of [rgm_read()], such as `nodes` and `directed`. For a
#'   matrix, `directed`, `two_mode`, and `format = "edges"` or `"matrix"`; a matrix of edges also
#'   takes `n`, the number of nodes. For igraph and network objects, the `weight`.
#' @param missing The pairs that were not observed, as the edges of another graph. `FALSE` counts
#'   those that `x` marks as having no edge.
#' @return An object of class `rgm_graph`.
#' @seealso [rgm_as()] converts it back, and [rgm_nodes()] gives its parts.
#' @examples
#' ties <- data.frame(from = c("Ann", "Bo", "Cy"), to = c("Bo", "Cy", "Ann"), weight = c(2, 1, 5))
#' people <- data.frame(id = c("Ann", "Bo", "Cy", "Di"), sex = c("F", "M", "M", "F"))
#' rgm_graph(ties, nodes = people, directed = TRUE)
#'
#' rgm_graph(cbind(1:3, 2:4), format = "edges", n = 5)
#' @export
rgm_graph <- function(x, ..., missing = NULL) {
  graph <- switch(class_of(x),
    # An rgm_graph is read already, so any argument in `...` is an error.
    rgm = identity(x, ...),
    igraph = from_igraph(x, ...),
    network = from_network(x, ...),
    data.frame = rgm_read(x, ...),
    from_matrix(x, ...)
  )
  if (!is.null(missing)) {
    graph$missing <- if (!isFALSE(missing)) on_nodes_of(graph, missing)
  }
  graph
}

class_of <- function(x) {
  classes <- c(
    rgm = "rgm_graph", igraph = "igraph", network = "network", data.frame = "data.frame",
    sparse = "sparseMatrix", matrix = "Matrix"
  )
  found <- c(names(classes)[inherits(x, classes, which = TRUE) > 0], if (is.matrix(x)) "matrix")
  if (length(found) == 0) {
    refuse(
      "a graph must be an igraph or network object, a matrix, a data frame or an rgm_graph, and ",
      "not of class ", class(x)[1], if (is_string(x)) "; rgm_read() reads a file"
    )
  }
  found[1]
}

# The class in which to return graphs like `x`. A frame of edges would lose the isolated nodes.
class_like <- function(x) {
  if (!is.data.frame(x)) class_of(x) else if (is_labelled_table(x)) "matrix" else "rgm"
}

# Converts `x`, which says something about the pairs of `graph`, as a covariate does.
graph_about <- function(graph, x, name) {
  if (!class_of(x) %in% c("matrix", "sparse")) {
    return(rgm_graph(x))
  }
  pairs <- rgm_graph(x, two_mode = if (outline(graph)$two_mode) TRUE)
  is_numbered <- !outline(pairs)$named && length(unlist(dimnames(x))) > 0
  names <- unless_default(rgm_names(graph))
  if (is_numbered && setequal(names, node_ids(pairs))) {
    refuse(
      name, " is labelled 1, 2, ..., and the graph has those names in another order; to match by ",
      "name, index the matrix by the graph's names, and to match by position, remove its dimnames"
    )
  }
  pairs
}

# Which node of `graph` each node of `pairs` is, by position. With two modes, that is the position
# within the mode, since a matrix lists its rows first and a graph's modes may be in any order.
nodes_by_position <- function(graph, pairs, is_matrix) {
  modes <- rgm_modes(pairs)
  fits <- if (is.null(modes)) {
    !is_matrix || outline(pairs)$n == outline(graph)$n
  } else {
    identical(sort(modes), sort(rgm_modes(graph)))
  }
  if (!fits) {
    refuse(
      "missing has no names, and not the shape of the graph's matrix; ",
      "to list the pairs, give a data frame"
    )
  }
  if (is.null(modes)) node_ids(pairs) else order(rgm_modes(graph))[order(order(modes))]
}

# The edges of `x` as a graph on the nodes of `graph`, matched by name or else by position.
on_nodes_of <- function(graph, x) {
  shape <- outline(graph)
  pairs <- if (is.data.frame(x)) {
    rgm_graph(x, directed = shape$directed)
  } else {
    graph_about(graph, x, "missing")
  }
  ends <- rgm_edges(pairs)
  ids <- node_ids(graph)
  if (outline(pairs)$named || is.data.frame(x)) {
    if (anyDuplicated(ids)) {
      refuse("two nodes share a name, so mark the missing pairs with NA in a matrix")
    }
    ends[] <- match(node_ids(pairs), ids)[ends]
  } else {
    ends[] <- nodes_by_position(graph, pairs, class_of(x) %in% c("matrix", "sparse"))[ends]
  }
  if (anyNA(ends) || any(ends > shape$n)) {
    refuse("missing has a node that the graph lacks")
  }
  if (shape$directed && !outline(pairs)$directed) {
    ends <- rbind(ends, ends[, 2:1])
  }
  with_missing(graph, ends)$missing
}

# Marks the pairs in the rows of `ends` as not observed.
with_missing <- function(graph, ends) {
  if (nrow(ends) > 0) {
    shape <- outline(graph)
    graph$missing <- rgm_annotate(
      graph_of_edges(ends, shape$n, shape$directed),
      names = rgm_names(graph), modes = rgm_modes(graph)
    )
  }
  graph
}

# A graph for a call that takes every pair to be observed.
observed_graph <- function(x) {
  graph <- rgm_graph(x)
  if (!is.null(graph$missing)) {
    refuse(
      "some pairs (", outline(graph$missing)$m, ") were not observed, which only rgm_ergm() and ",
      "rgm_gof() allow for; to count them as having no edge, use rgm_graph(x, missing = FALSE)"
    )
  }
  graph
}

# A graph for a call that only describes its edges.
described_graph <- function(x) {
  graph <- rgm_graph(x)
  if (!is.null(graph$missing)) {
    tell(paste0("Pairs not observed (", outline(graph$missing)$m, ") count as having no edge."))
    graph$missing <- NULL
  }
  graph
}

graph_of_edges <- function(ends, n, directed) {
  bits <- flags(RGM_DIRECTED = directed)
  new_graph(invoke("rgm_graph_new", n = n, ends = ends, edges = nrow(ends), flags = bits)$graph)
}

#' The parts of a graph
#'
#' @inheritParams rgm_graph
#' @param ... Not used.
#' @return
#' * `rgm_edges()`: a matrix with a row for each edge, of the numbers of its two nodes.
#' * `as.data.frame()`: the edges' `source` and `target`, by name if there are names, and their
#'   attributes.
#' * `rgm_nodes()`: a data frame of each node's `id` (its name or number), its `mode` if there are
#'   two, and its attributes. Those of a sample include its hidden structure, such as its `block`,
#'   which is a label from 0.
#' * `rgm_names()`, `rgm_modes()`: each node's name, or its mode as 1 or 2; `NULL` if it has none.
#' * `rgm_node_count()`, `rgm_edge_count()`, `rgm_is_directed()`: one value.
#' @examples
#' school <- rgm_example("school")
#' c(rgm_node_count(school), rgm_edge_count(school))
#' rgm_is_directed(school)
#' head(rgm_nodes(school))
#' head(rgm_edges(school))
#' head(as.data.frame(school))
#'
#' islands <- rgm_example("islands")
#' split(rgm_names(islands), rgm_modes(islands))
#' @export
rgm_nodes <- function(x) {
  graph <- rgm_graph(x)
  own <- list(id = node_ids(graph))
  own$mode <- rgm_modes(graph)
  list2DF(join_columns(own, node_attributes(graph)))
}

#' @rdname rgm_nodes
#' @export
rgm_edges <- function(x) {
  .Call(C_graph_edges, rgm_graph(x)$handle)
}

#' @rdname rgm_nodes
#' @export
rgm_names <- function(x) {
  .Call(C_graph_names, rgm_graph(x)$handle)
}

#' @rdname rgm_nodes
#' @export
rgm_modes <- function(x) {
  .Call(C_graph_modes, rgm_graph(x)$handle)
}

#' @rdname rgm_nodes
#' @export
rgm_node_count <- function(x) {
  outline(rgm_graph(x))$n
}

#' @rdname rgm_nodes
#' @export
rgm_edge_count <- function(x) {
  outline(rgm_graph(x))$m
}

#' @rdname rgm_nodes
#' @export
rgm_is_directed <- function(x) {
  outline(rgm_graph(x))$directed
}

#' @rdname rgm_nodes
#' @export
as.data.frame.rgm_graph <- function(x, ...) {
  ends <- ends_by_mode(described_graph(x))
  ids <- node_ids(x)
  list2DF(join_columns(list(source = ids[ends[, 1]], target = ids[ends[, 2]]), edge_attributes(x)))
}

node_ids <- function(graph) {
  rgm_names(graph) %||% seq_len(outline(graph)$n)
}

node_attributes <- function(graph) {
  .Call(C_graph_attributes, graph$handle, FALSE)
}

edge_attributes <- function(graph) {
  .Call(C_graph_attributes, graph$handle, TRUE)
}

# The edges, with the first mode's end first unless they are arcs.
ends_by_mode <- function(graph) {
  ends <- rgm_edges(graph)
  if (!outline(graph)$directed) {
    turned <- which(rgm_modes(graph)[ends[, 1]] == 2)
    ends[turned, ] <- ends[turned, 2:1]
  }
  ends
}

# An attribute whose name is among `own` is dropped if it only repeats that, and else is renamed.
join_columns <- function(own, attributes, reserved = names(own)) {
  for (name in intersect(names(attributes), reserved)) {
    if (identical(attributes[[name]], own[[name]])) {
      attributes[[name]] <- NULL
    } else {
      free <- utils::tail(make.unique(c(names(attributes), name)), 1)
      tell(paste0("The attribute ", name, " is renamed ", free, ", since that name has a use."))
      names(attributes)[names(attributes) == name] <- free
    }
  }
  c(own, attributes)
}

#' @export
print.rgm_graph <- function(x, ...) {
  shape <- outline(x)
  kind <- c(if (shape$directed) "A directed" else "An undirected", if (shape$two_mode) "two-mode")
  cat(kind, "graph of", count_text(shape$n), "nodes and", count_text(shape$m), "edges\n")
  parts <- list(
    "Node names" = rgm_names(x),
    "Node attributes" = names(node_attributes(x)),
    "Edge attributes" = names(edge_attributes(x)),
    "Weight" = shape$weight,
    "Pairs not observed" = if (!is.null(x$missing)) count_text(outline(x$missing)$m)
  )
  for (name in names(Filter(length, parts))) {
    cat(name, ": ", toString(utils::head(parts[[name]], 40), width = 70), "\n", sep = "")
  }
  invisible(x)
}

count_text <- function(count) {
  formatC(count, format = "f", digits = 0, big.mark = ",")
}
