# Files, and data frames, which go in as the text of a table so that the reader of files reads them.

#' Read a graph from a file or a data frame
#'
#' The formats are `edges`, `csv`, `tsv`, `matrix`, `adjacency-list`, `mtx`, `pajek`, `gml`,
#' `graphml`, `gexf`, `dl`, `metis`, `sif`, `graph6` and `binary`, gzipped or not. A table that
#' could be read in two ways is refused, with the argument that settles it. Whatever was assumed or
#' left out comes as a message.
#'
#' In a table, the ends are the columns whose names say so, such as `from` and `to`, or else the
#' first two. The weight is the column named `weight`, `value`, `count` or the like, or else the one
#' column of numbers after the ends. Other columns are attributes. In a matrix, 0 is no edge; so is
#' a missing value in a file, while `NA` in a frame is a pair that was not observed.
#' Ids are names, so those of a table that counts from 0 stay as they are.
#'
#' @param file The name of a file, a raw vector of its bytes, or a data frame.
#' @param format By default it follows from the name and the first lines.
#' @param nodes A table of nodes, as a file or a data frame. Its column `id`, or else its row names
#'   if they are text, or else its first column, holds what the edges refer to, and the rest are
#'   attributes. It sets the nodes' order, and adds those with no edge.
#' @param directed,two_mode `TRUE` or `FALSE`, whatever the file says. With two modes, the sources
#'   or the rows are the first.
#' @param undirected,one_mode `TRUE` is the same as `FALSE` for those two.
#' @param two_mode_by A node attribute with two values, which gives the modes.
#' @param columns The source, the target and perhaps the weight, by name or by number. For
#'   `rgm_read_values()`, the value, or the label and the value.
#' @param first_row `"header"` or `"data"`.
#' @param weight The edge attribute that is the weight.
#' @param min_weight Keeps only the edges of at least this weight, and the nodes that they touch.
#' @param fold_case Names that differ only in ASCII case are one node.
#' @param no_attributes Leaves out all the attributes.
#' @param reverse The two ends of every edge change places.
#' @param ordered The nodes' order matters, so ids that do not give one are an error.
#' @param output The class of the result, as for [rgm_as()].
#' @param graph A graph. There is then one value for each of its nodes, matched by label if the rows
#'   have labels.
#' @return `rgm_read()` gives a graph. `rgm_read_values()` gives the numbers of a list, a table, or
#'   a Pajek partition or vector.
#' @examples
#' folder <- system.file("extdata", package = "rgm")
#' rgm_read(file.path(folder, "friends.csv"),
#'   nodes = file.path(folder, "pupils.csv"), directed = FALSE
#' )
#' head(rgm_read_values(file.path(folder, "pupils.csv"), columns = "grade"))
#' @export
rgm_read <- function(file, format = NULL, nodes = NULL, directed = NULL, two_mode = NULL,
                     two_mode_by = NULL, columns = NULL, first_row = NULL, weight = NULL,
                     min_weight = NULL, fold_case = FALSE, no_attributes = FALSE, reverse = FALSE,
                     ordered = FALSE, undirected = FALSE, one_mode = FALSE, output = "rgm") {
  directed <- either(directed, undirected)
  two_mode <- either(two_mode, one_mode)
  options <- list(
    flags = header_flags(first_row %||% if (is.data.frame(file)) "header") + flags(
      RGM_INPUT_DIRECTED = isTRUE(directed), RGM_INPUT_UNDIRECTED = isFALSE(directed),
      RGM_INPUT_TWO_MODE = isTRUE(two_mode), RGM_INPUT_ONE_MODE = isFALSE(two_mode),
      RGM_INPUT_MIN_WEIGHT = !is.null(min_weight), RGM_INPUT_FOLD_CASE = fold_case,
      RGM_INPUT_NO_ATTRIBUTES = no_attributes, RGM_INPUT_REVERSE = reverse,
      RGM_INPUT_ORDERED = ordered
    ),
    format = format, columns = with_commas(columns), weight = weight, min_weight = min_weight,
    two_mode_by = two_mode_by, nodes = if (!is.data.frame(nodes)) native_path(nodes),
    nodes_bytes = if (is.data.frame(nodes)) node_table_bytes(nodes)
  )
  options$nodes_size <- length(options$nodes_bytes)
  read <- if (is.data.frame(file)) {
    read_frame(file, options)
  } else if (is.raw(file)) {
    invoke("rgm_graph_read_memory", bytes = file, size = length(file), options = options)
  } else {
    invoke("rgm_graph_read", path = native_path(file), options = options)
  }
  tell_notes(read$report)
  format <- read$report$values$format
  graph <- with_ids_as_names(new_graph(read$graph), format, file, nodes)
  graph <- with_missing_of(graph, file, format)
  rgm_as(with_types_of(graph, nodes, file), output)
}

#' @rdname rgm_read
#' @export
rgm_read_values <- function(file, graph = NULL, format = NULL, columns = NULL, first_row = NULL) {
  options <- list(
    flags = header_flags(first_row) + flags(RGM_INPUT_CATEGORIES = !is.null(graph)),
    format = format, columns = with_commas(columns)
  )
  parts <- invoke(if (is.null(graph)) "rgm_column_read" else "rgm_column_read_for_nodes",
    path = native_path(file), graph = if (!is.null(graph)) rgm_graph(graph)$handle,
    options = options
  )$result
  tell_notes(parts)
  rows <- parts$tables$values
  stats::setNames(parts$tables$categories$name[rows$value + 1] %||% rows$value, rows$label)
}

# Messages advise the tool's switches, such as one_mode = TRUE for two_mode = FALSE.
either <- function(choice, opposite) {
  names <- c(deparse(substitute(choice)), deparse(substitute(opposite)))
  if (!is.null(choice) && check_switch(choice, names[1]) && isTRUE(opposite)) {
    refuse(names[1], " and ", names[2], " contradict each other")
  }
  if (check_switch(opposite, names[2])) FALSE else choice
}

header_flags <- function(first_row) {
  codes <- c(header = "RGM_INPUT_HEADER", data = "RGM_INPUT_NO_HEADER")
  if (is.null(first_row)) 0 else constant(codes[[one_of(first_row, names(codes))]])
}

# The library gives no names to nodes whose ids are 0, 1, 2, ..., and R would call them 1, 2, 3, ...
with_ids_as_names <- function(graph, format, file, nodes) {
  shape <- outline(graph)
  has_own_ids <- !is.null(nodes) ||
    (format %in% c("edges", "csv", "tsv", "adjacency-list") && !is_own_edge_list(file))
  if (shape$named || shape$from_one || !has_own_ids) {
    return(graph)
  }
  annotated(graph, list(names = seq_len(shape$n) - 1L))
}

# The library's own edge list holds nodes' numbers. A pipe has no size, and cannot be read again.
is_own_edge_list <- function(file) {
  is_string(file) && isTRUE(file.size(file) > 0) &&
    identical(readLines(normalizePath(file), 1, warn = FALSE), "# librgm edge list")
}

# In a table that others will join by id, a node with no name has the number that it has in R.
with_numbers_as_names <- function(graph, path, options) {
  probe <- list(format = options$format, name = path)
  format <- invoke("rgm_graph_write_sink",
    graph = graph_of_edges(cbind(1, 2), 2, FALSE)$handle, options = probe
  )$report$values$format
  shape <- outline(graph)
  if (shape$named || (!format %in% c("csv", "tsv") && is.null(options$nodes_output))) {
    return(graph)
  }
  annotated(graph, list(names = seq_len(shape$n)))
}

frame_bytes <- function(frame, row_label = NULL) {
  columns <- c(if (!is.null(row_label)) list(rownames(frame)), as.list(frame))
  names <- c(row_label, names(frame))
  if (length(columns) == 0) {
    refuse("the data frame has no columns")
  }
  attributes <- Map(new_attribute, sprintf("the column \"%s\"", names), columns)
  invoke("rgm_frame_write", count = length(names), columns = attributes, names = names)$bytes
}

# Row names that are integers are only what sorting or filtering leaves.
has_row_labels <- function(frame) {
  is.character(attr(frame, "row.names"))
}

# igraph's and network's tables of nodes have the ids first, and perhaps as row names too.
node_table_bytes <- function(frame) {
  has_id <- "id" %in% tolower(names(frame)) ||
    (ncol(frame) > 0 && identical(rownames(frame), as.character(frame[[1]])))
  frame_bytes(frame, if (!has_id && has_row_labels(frame)) "id")
}

# Whether a frame looks like a matrix, as vegan's tables of sites and species do.
is_labelled_table <- function(frame) {
  has_row_labels(frame) && all(vapply(frame, function(x) is.numeric(x) || is.logical(x), NA))
}

# The reader takes an NA in a matrix for no edge, but in R it is a pair that was not observed.
with_missing_of <- function(graph, frame, format) {
  if (!is.data.frame(frame) || format != "matrix" || !anyNA(frame)) {
    return(graph)
  }
  table <- as.matrix(frame)
  if (is.character(table)) {
    refuse("to mark pairs as not observed, give a matrix of numbers, with its labels as row names")
  }
  unseen <- from_matrix(table, "matrix", two_mode = outline(graph)$two_mode)$missing
  rgm_graph(graph, missing = unseen)
}

read_frame <- function(frame, options) {
  is_labelled <- is.null(options$columns) && is_labelled_table(frame)
  if (is_labelled) {
    names(frame) <- column_names(frame)
  }
  bytes <- frame_bytes(frame, if (is_labelled) "")
  options$name <- "the frame"
  withCallingHandlers(
    invoke("rgm_graph_read_memory", bytes = bytes, size = length(bytes), options = options),
    rgm_format_error = function(error) fail(constant("RGM_ERROR_FORMAT"), in_rows(error$message))
  )
}

# The first two lines of a frame's text are its separator and its header.
in_rows <- function(message) {
  line <- as.numeric(regmatches(message, regexec("^the frame, line ([0-9]+)", message))[[1]][2])
  place <- if (isTRUE(line > 2)) sprintf("the frame, row %.0f", line - 2) else "the frame"
  paste(sub("^the frame, line [0-9]+", place, message), "(see ?rgm_graph)")
}

# Text cannot tell the real 1 or the category "01" from an integer, but a frame can. Where each row
# gave a node or an edge, the frame's own columns replace those that were read as another type.
with_types_of <- function(graph, nodes, edges) {
  retyped <- function(frame, read) {
    given <- lapply(as.list(frame)[intersect(names(frame), names(read))], plain_column)
    differs <- function(name) {
      length(given[[name]]) == length(read[[name]]) && !is.double(read[[name]]) &&
        typeof(given[[name]]) != typeof(read[[name]])
    }
    given[Filter(differs, names(given))]
  }
  nodes <- if (is.data.frame(nodes)) retyped(nodes, node_attributes(graph))
  edges <- if (is.data.frame(edges)) retyped(edges, edge_attributes(graph))
  if (length(nodes) + length(edges) == 0) graph else rgm_annotate(graph, nodes, edges)
}

#' Write a graph, or a model's sample, to a file
#'
#' The file takes its name only when it is complete. A format that would lose edges or direction is
#' refused, and whatever else it loses comes as a message. A model's sample is written as it is
#' drawn, so it may be larger than memory.
#'
#' A graph with no names has the ids 1, 2, ... in CSV and TSV, and with `nodes_output`. Other
#' formats keep to their own numbering, and a model's sample has the tool's, which is from 0.
#'
#' @param x A graph, or an [rgm_model()].
#' @param file The name of the file.
#' @param format One of those of [rgm_read()]. By default it follows from the name, as does gzip.
#' @param nodes_output The name of a table of the nodes to write as well.
#' @param header `FALSE` leaves out the opening comment, or a table's column names.
#' @param lossless `TRUE` makes any loss an error.
#' @inheritParams rgm_stream
#' @return `file`, invisibly.
#' @examples
#' file <- tempfile(fileext = ".graphml")
#' rgm_write(rgm_example("school"), file)
#' rgm_read(file)
#' unlink(file)
#' @export
rgm_write <- function(x, file, format = NULL, nodes_output = NULL, header = TRUE, lossless = FALSE,
                      part = 1, parts = 1, seed = NULL) {
  is_model <- inherits(x, "rgm_model")
  options <- list(
    flags = flags(
      RGM_OUTPUT_NO_HEADER = !header, RGM_OUTPUT_LOSSLESS = lossless, RGM_OUTPUT_SEED = is_model
    ),
    format = format, nodes_output = native_path(nodes_output)
  )
  path <- native_path(file)
  written <- if (is_model) {
    options <- c(options, share(part, parts, seed), seed = choose_seed(seed))
    options$spec <- model_spec(x)
    invoke("rgm_model_write",
      model = model_handle(x), path = path, options = options, .context = new_context(options$seed)
    )
  } else {
    if (!is.null(seed) || part != 1 || parts != 1) {
      refuse("part, parts and seed are for a model, and not for a graph")
    }
    graph <- if (lossless) observed_graph(x) else described_graph(x)
    graph <- with_numbers_as_names(graph, path, options)
    invoke("rgm_graph_write", graph = graph$handle, path = path, options = options)
  }
  tell_notes(written$report)
  invisible(file)
}
