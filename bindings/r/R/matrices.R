# Base and sparse matrices. Both go through their entries that are not 0.

# Two entries that differ by this share are equal but for rounding, unless both are whole. It is the
# library's rule for files.
rounding <- 1e-6

from_matrix <- function(x, format = NULL, directed = NULL, two_mode = NULL, n = NULL,
                        undirected = FALSE, one_mode = FALSE) {
  directed <- either(directed, undirected)
  two_mode <- either(two_mode, one_mode)
  if (is.character(x)) {
    if (!is.null(n)) {
      refuse("n is for a matrix of node numbers; to add nodes to named ones, give a data frame")
    }
    frame <- as.data.frame(x)
    return(rgm_read(frame, format, directed = directed, two_mode = two_mode))
  }
  if (one_of(format %||% matrix_format(x, two_mode), c("matrix", "edges"), "format") == "edges") {
    if (ncol(x) != 2 || isTRUE(two_mode)) {
      refuse("a matrix of edges has two columns and one mode; for others, use as.data.frame(x)")
    }
    if (is_count(n) && isTRUE(max(x, 0) > n)) {
      refuse("an edge has the node ", max(x), ", but n is ", n)
    }
    return(graph_of_edges(x, n %||% max(x, 0), directed %||% FALSE))
  }
  if (!is.null(n)) {
    refuse("n is for a matrix of edges, with format = \"edges\"")
  }
  if (two_mode %||% has_two_modes(x)) {
    from_two_mode_matrix(x, directed %||% FALSE)
  } else {
    from_square_matrix(x, directed)
  }
}

matrix_format <- function(x, two_mode) {
  could_be_edges <- is.null(two_mode) && is.numeric(x) && ncol(x) %in% 2:3 &&
    nrow(x) > ncol(x) && isTRUE(all(x[, 1:2] >= 1 & x[, 1:2] %% 1 == 0))
  if (could_be_edges) {
    refuse(
      "the matrix could list edges or be a two-mode table; say which with ",
      "rgm_graph(x, format = \"edges\") or rgm_graph(x, two_mode = TRUE)"
    )
  }
  "matrix"
}

# read.csv() puts the names of the columns through make.names(), and leaves those of the rows.
column_names <- function(x) {
  is_mangled <- !is.null(rownames(x)) && identical(colnames(x), make.names(rownames(x)))
  if (is_mangled) rownames(x) else colnames(x)
}

has_two_modes <- function(x) {
  is_named <- !is.null(rownames(x)) && !is.null(colnames(x))
  nrow(x) != ncol(x) || (is_named && !setequal(rownames(x), column_names(x)))
}

# The `row`, `column` and `value` of each entry that is not 0, column by column.
entries_of <- function(x) {
  if (inherits(x, "Matrix")) {
    need("Matrix")
    x <- methods::as(methods::as(x, "CsparseMatrix"), "generalMatrix")
    entries <- Matrix::mat2triplet(Matrix::drop0(x))
    values <- as.numeric(entries$x %||% rep(1, length(entries$i)))
    return(list(row = entries$i, column = entries$j, value = values))
  }
  if (!is.numeric(x) && !is.logical(x)) {
    refuse("the matrix must hold numbers or logical values")
  }
  cells <- unname(which(if (anyNA(x)) x != 0 | is.na(x) else x != 0))
  list(
    row = (cells - 1L) %% nrow(x) + 1L, column = (cells - 1L) %/% nrow(x) + 1L,
    value = as.numeric(x[cells])
  )
}

is_symmetric <- function(entries) {
  mirror <- order(entries$row, entries$column)
  if (any(entries$row[mirror] != entries$column) || any(entries$column[mirror] != entries$row)) {
    return(FALSE)
  }
  ours <- entries$value
  theirs <- ours[mirror]
  differ <- which(ours != theirs | is.na(ours) != is.na(theirs))
  ours <- ours[differ]
  theirs <- theirs[differ]
  isTRUE(all(abs(ours - theirs) <= rounding * abs(ours) & (ours %% 1 != 0 | theirs %% 1 != 0)))
}

graph_of_entries <- function(entries, kept, n, directed, names, modes = NULL) {
  ends <- cbind(entries$row, entries$column)
  unseen <- is.na(entries$value)
  weights <- entries$value[kept & !unseen]
  graph <- graph_of_edges(ends[kept & !unseen, , drop = FALSE], n, directed)
  edges <- if (any(weights != 1)) list(weight = weights)
  graph <- assemble(graph, NULL, edges, unless_default(names), modes, NULL)
  with_missing(graph, ends[kept & unseen & entries$row != entries$column, , drop = FALSE])
}

from_square_matrix <- function(x, directed) {
  if (has_two_modes(x)) {
    refuse("a one-mode matrix must be square, with the same names on its rows and its columns")
  }
  names <- rownames(x) %||% colnames(x)
  if (!identical(names, column_names(x) %||% names)) {
    if (anyDuplicated(names)) {
      refuse("the rows and the columns are in different orders, and a name repeats")
    }
    x <- x[, match(names, colnames(x)), drop = FALSE]
  }
  entries <- entries_of(x)
  if (!isTRUE(directed)) {
    symmetric <- is_symmetric(entries)
    if (isFALSE(directed) && !symmetric) {
      refuse("the matrix is not symmetric, so it is not of an undirected graph")
    }
    directed <- !symmetric
  }
  graph_of_entries(entries, directed | entries$row <= entries$column, nrow(x), directed, names)
}

from_two_mode_matrix <- function(x, directed) {
  entries <- entries_of(x)
  entries$column <- entries$column + nrow(x)
  names <- if (!is.null(rownames(x)) || !is.null(colnames(x))) {
    c(
      rownames(x) %||% sprintf("L%d", seq_len(nrow(x))),
      colnames(x) %||% sprintf("R%d", seq_len(ncol(x)))
    )
  }
  graph_of_entries(entries, TRUE, sum(dim(x)), directed, names, rep(1:2, dim(x)))
}

# The arguments of sparseMatrix() for a graph. A cell repeats if its edge does.
matrix_parts <- function(graph) {
  shape <- outline(graph)
  ends <- rbind(ends_by_mode(graph), if (!is.null(graph$missing)) ends_by_mode(graph$missing))
  values <- if (is.null(shape$weight)) rep(1, shape$m) else edge_attributes(graph)[[shape$weight]]
  length(values) <- nrow(ends)
  sides <- list(seq_len(shape$n), seq_len(shape$n))
  if (shape$two_mode) {
    sides <- list(which(rgm_modes(graph) == 1), which(rgm_modes(graph) == 2))
    ends <- cbind(match(ends[, 1], sides[[1]]), match(ends[, 2], sides[[2]]))
    if (anyNA(ends)) {
      refuse("some arcs leave the second mode; convert rgm_annotate(x, modes = FALSE)")
    }
  } else if (!shape$directed) {
    others <- ends[, 1] != ends[, 2]
    ends <- rbind(ends, ends[others, 2:1])
    values <- c(values, values[others])
  }
  names <- rgm_names(graph)
  list(
    i = ends[, 1], j = ends[, 2], x = values, dims = lengths(sides),
    dimnames = if (shape$named) list(names[sides[[1]]], names[sides[[2]]])
  )
}

to_matrix <- function(graph) {
  parts <- matrix_parts(graph)
  made <- matrix(0, parts$dims[1], parts$dims[2], dimnames = parts$dimnames)
  cells <- parts$i + (parts$j - 1) * parts$dims[1]
  values <- if (anyDuplicated(cells)) rowsum(parts$x, cells, reorder = FALSE) else parts$x
  made[unique(cells)] <- values
  made
}

to_sparse <- function(graph) {
  need("Matrix")
  do.call(Matrix::sparseMatrix, Filter(Negate(is.null), matrix_parts(graph)))
}
