# Graphs that are made from other graphs.

#' Give a graph names, attributes, a weight or two modes
#'
#' @inheritParams rgm_graph
#' @param nodes,edges Attributes, as a named list or a data frame, with a value for each node or
#'   edge in order. Each replaces any that has its name. `FALSE` drops all of them. To join a table
#'   by its ids, use `nodes` in [rgm_read()].
#' @param names A name for each node.
#' @param weight The name of the edge attribute that is the weight, or `FALSE` for none.
#' @param modes Each node's mode as 1 or 2, or as `FALSE` or `TRUE`; the name of a node attribute
#'   with two values; or `FALSE` alone for one mode.
#' @return An [rgm_graph()], which shares the edges of `x`.
#' @examples
#' path <- rgm_graph(cbind(1:3, 2:4), format = "edges")
#' rgm_annotate(path,
#'   nodes = list(age = c(31, 45, NA, 27)), names = letters[1:4],
#'   edges = list(calls = c(5, 1, 2)), weight = "calls"
#' )
#' @export
rgm_annotate <- function(x, nodes = NULL, edges = NULL, names = NULL, weight = NULL, modes = NULL) {
  graph <- rgm_graph(x)
  n <- outline(graph)$n
  if (!is.null(names) && (length(names) != n || anyNA(names))) {
    refuse("names must have a name for each of the ", n, " nodes")
  }
  changes <- list(
    flags = flags(
      RGM_DROP_NODE_ATTRIBUTES = isFALSE(nodes), RGM_DROP_EDGE_ATTRIBUTES = isFALSE(edges),
      RGM_DROP_WEIGHT = isFALSE(weight), RGM_DROP_MODES = isFALSE(modes)
    ),
    names = if (!is.null(names)) id_text(names),
    node_attributes = new_attributes(nodes),
    edge_attributes = new_attributes(edges),
    weight = if (!isFALSE(weight)) weight,
    modes_by = if (is_string(modes)) modes,
    modes = if (!is.null(modes) && !is_string(modes) && !isFALSE(modes)) mode_bytes(modes, n)
  )
  changes$node_attribute_count <- length(changes$node_attributes)
  changes$edge_attribute_count <- length(changes$edge_attributes)
  keep_missing(annotated(graph, changes), graph)
}

annotated <- function(graph, changes) {
  new_graph(invoke("rgm_graph_annotate", graph = graph$handle, annotations = changes)$annotated)
}

# Copies the missing pairs of `old` to `made`, whose node i is node `kept[i]` of `old`.
keep_missing <- function(made, old, kept = seq_len(outline(old)$n)) {
  if (is.null(old$missing)) {
    return(made)
  }
  ends <- matrix(match(rgm_edges(old$missing), kept), ncol = 2)
  with_missing(made, ends[stats::complete.cases(ends), , drop = FALSE])
}

mode_bytes <- function(modes, n) {
  modes <- if (is.logical(modes)) modes + 1 else modes
  if (length(modes) != n || !is.numeric(modes) || !all(modes %in% 1:2)) {
    refuse("modes must have a 1 or a 2 for each of the ", n, " nodes")
  }
  as.raw(modes - 1)
}

# as.character() would make the id 100000 into "1e+05".
id_text <- function(ids) {
  is_whole <- is.double(ids) && !is.object(ids) && all(ids %% 1 == 0)
  if (isTRUE(is_whole)) sprintf("%.0f", ids) else as.character(ids)
}

new_attributes <- function(columns) {
  if (isFALSE(columns) || length(columns) == 0) {
    return(list())
  }
  if (!is.list(columns) || is.null(names(columns))) {
    refuse("attributes must come as a named list or a data frame")
  }
  Map(new_attribute, names(columns), columns)
}

# A column as a logical, integer, double or character vector, or NULL if it has no such form.
plain_column <- function(values) {
  if (is.list(values) && !is.object(values) && all(lengths(values) <= 1)) {
    values[lengths(values) == 0] <- NA
    values <- unlist(lapply(values, plain_column), use.names = FALSE)
  }
  if (inherits(values, c("Date", "POSIXt", "difftime"))) {
    as.numeric(values)
  } else if (is.factor(values) || inherits(values, "integer64")) {
    as.character(values)
  } else if (NCOL(values) == 1 && mode(values) %in% c("logical", "numeric", "character")) {
    as.vector(unclass(values))
  }
}

new_attribute <- function(name, column) {
  values <- plain_column(column)
  if (length(values) != length(column) || is.null(values)) {
    refuse(name, " must hold numbers, text, a factor or logical values")
  }
  maker <- switch(typeof(values),
    logical = "rgm_attribute_from_booleans",
    integer = "rgm_attribute_from_integers",
    double = "rgm_attribute_from_reals",
    character = "rgm_attribute_from_text"
  )
  invoke(maker, name = name, values = values, texts = values, count = length(values))$attribute
}

#' Parts of a graph, and its simple graph
#'
#' Nodes and edges keep their attributes. If a graph with no names loses or moves nodes, they get
#' their old numbers as names.
#'
#' @inheritParams rgm_graph
#' @param nodes The nodes to keep, in their new order: numbers, names or a logical vector.
#' @param edges The edges to keep: numbers or a logical vector.
#' @param output The class of the result, as for [rgm_as()]. The default is that of `x`, or
#'   `rgm_graph` for a data frame of edges.
#' @return A graph. That of `rgm_simplify()` has no self-loops, and its multi-edges are merged, with
#'   the sum of their weights. That of `rgm_largest_component()` is the largest weak component.
#' @examples
#' school <- rgm_example("school")
#' rgm_subgraph(school, nodes = rgm_nodes(school)$sex == "F")
#' rgm_largest_component(school)
#' rgm_simplify(rgm_sample("barabasi-albert", n = 100, m = 3, multi = TRUE))
#' @export
rgm_subgraph <- function(x, nodes = NULL, edges = NULL, output = NULL) {
  graph <- rgm_graph(x)
  if (!is.null(edges)) {
    kept <- places(edges, outline(graph)$m, NULL, "edges") - 1
    made <- invoke("rgm_graph_edge_subgraph",
      graph = graph$handle, edges = kept, count = length(kept)
    )
    graph$handle <- made$subgraph
  }
  if (!is.null(nodes)) {
    kept <- places(nodes, outline(graph)$n, rgm_names(graph), "nodes")
    made <- invoke("rgm_graph_subgraph", graph = graph$handle, nodes = kept, count = length(kept))
    graph <- keep_missing(new_graph(made$subgraph), graph, kept)
  }
  rgm_as(graph, output %||% class_like(x))
}

# The places, from 1 to `count`, that an index of R's kind chooses.
places <- function(index, count, names, what) {
  if (is.character(index) || is.factor(index)) {
    index <- match(index, replace(names, names %in% names[duplicated(names)], NA))
  }
  fits <- if (is.logical(index)) length(index) == count else all(abs(index) %in% seq_len(count))
  if (!fits || anyNA(index)) {
    refuse(what, " must be numbers from 1 to ", count, ", unique names, or a logical for each")
  }
  seq_len(count)[index]
}

#' @rdname rgm_subgraph
#' @export
rgm_largest_component <- function(x, output = NULL) {
  made <- invoke("rgm_graph_largest_component", graph = described_graph(x)$handle)
  rgm_as(new_graph(made$component), output %||% class_like(x))
}

#' @rdname rgm_subgraph
#' @export
rgm_simplify <- function(x, output = NULL) {
  graph <- rgm_graph(x)
  graph$handle <- invoke("rgm_graph_simplify", graph = graph$handle)$simple
  rgm_as(graph, output %||% class_like(x))
}

#' Graphs with given degrees
#'
#' @param degrees Each node's degree, or its out-degree.
#' @param in_degrees For a directed graph, each node's in-degree.
#' @param output The class of the result, as for [rgm_as()].
#' @return `rgm_is_graphical()` says whether a simple graph has these degrees. `rgm_from_degrees()`
#'   makes one, which is always the same and far from typical. For a uniform random one, use
#'   `rgm_sample("configuration", degrees = degrees)`.
#' @examples
#' rgm_is_graphical(c(3, 3, 1, 1))
#' rgm_from_degrees(c(3, 2, 2, 1), output = "matrix")
#' @export
rgm_is_graphical <- function(degrees, in_degrees = NULL) {
  tryCatch(
    is.list(invoke_on_degrees("rgm_check_graphical", degrees, in_degrees)),
    rgm_data_error = function(error) FALSE
  )
}

#' @rdname rgm_is_graphical
#' @export
rgm_from_degrees <- function(degrees, in_degrees = NULL, output = "rgm") {
  rgm_as(new_graph(invoke_on_degrees("rgm_graph_from_degrees", degrees, in_degrees)$graph), output)
}

invoke_on_degrees <- function(name, degrees, in_degrees) {
  if (!is.null(in_degrees) && length(in_degrees) != length(degrees)) {
    refuse("degrees and in_degrees must have the same length")
  }
  invoke(name,
    n = length(degrees), degrees = degrees, in_degrees = in_degrees,
    flags = flags(RGM_DIRECTED = !is.null(in_degrees))
  )
}
