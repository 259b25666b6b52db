# Turns an R formula into the library's, by evaluating the terms' arguments where it was written.

#' Formulas
#'
#' [rgm_ergm()], [rgm_summary()], [rgm_test()], [rgm_gof()] and [rgm_sweep()] share one language of
#' terms, which [rgm_terms()] lists. Those of statnet have its names, arguments and values. Write
#' `_` for the `-` in a name such as `mean-distance`.
#'
#' Terms are joined by `+`. `a:b` is the product of two dyad-independent terms, and `offset(a)` has
#' a coefficient that is given. Arguments are R code, evaluated where the formula was written.
#'
#' * **A node attribute** is given by its name, as `"age"`, `~age` or, if there is no such variable,
#'   `age`. It may also be a formula of the attributes, as in `nodecov(~ age^2)`, or a vector with a
#'   value for each node.
#' * **Another network**, as in `edgecov(x)` and `correlation(x)`, is a matrix or any graph, or the
#'   name of a graph attribute of a network or igraph object. Its nodes are matched by name if it
#'   has names, and else by position.
#' * **`levels`** takes positions (`-1`, `2:3`, `-LARGEST`, `SMALLEST`) or values (`c("F", "M")`,
#'   `I(7:9)`). Text is sorted by its bytes, and not by the locale. A graph holds a factor as text,
#'   but one in the formula, as in `~ relevel(factor(sex), "M")`, sets the baseline.
#'
#' A formula may also be a string, which goes to the library as it is.
#'
#' @examples
#' school <- rgm_example("school")
#' decay <- 0.5
#' rgm_summary(school ~ edges + gwesp(decay, fixed = TRUE) + nodecov(~ grade^2) + degree(0:2))
#' @name rgm_formula
NULL

# The graph of `x`, or of the left side of a formula.
left_side <- function(x) {
  if (!inherits(x, "formula")) {
    return(x)
  }
  if (length(x) != 3) {
    refuse("the formula needs the graph on its left, as in net ~ edges")
  }
  eval(x[[2]], environment(x))
}

# Gives the formula's `text`, the `graphs` that it names, and the `subjects`, which are the graphs
# that it is about, with the attributes that it computes. `original` is the first as it was given.
translate <- function(formula, subjects = list(), original = NULL) {
  state <- new.env(parent = emptyenv())
  state$subjects <- subjects
  state$original <- original
  state$graphs <- list()
  state$environment <- environment(formula)
  text <- if (inherits(formula, "formula")) {
    terms_text(formula[[length(formula)]], state)
  } else if (is.character(formula) && !anyNA(formula)) {
    paste(formula, collapse = " + ")
  } else if (!is.null(formula)) {
    refuse("terms must be a formula, as in ~ edges + triangle, or a string")
  }
  for (name in intersect(state$named, state$added)) {
    refuse(name, " is both a variable and a node attribute in this formula; rename the variable")
  }
  list(text = text, graphs = state$graphs, subjects = state$subjects)
}

terms_text <- function(term, state) {
  if (is.name(term)) {
    return(as.character(term))
  }
  head <- if (is.call(term) && is.name(term[[1]])) as.character(term[[1]]) else ""
  arguments <- as.list(term)[-1]
  parts <- function() vapply(arguments, terms_text, "", state)
  if (head %in% c("+", ":")) {
    paste(parts(), collapse = if (head == "+") " + " else ":")
  } else if (head == "offset") {
    paste0("offset(", toString(parts()), ")")
  } else if (grepl("^[[:alpha:]]", head)) {
    call_text(head, arguments, state)
  } else {
    refuse(
      deparse1(term), " is not a term; join terms with +, write a + b + a:b for a * b, ",
      "and write _ for a - within a name"
    )
  }
}

# The name of each argument, from the registry if it is given by position.
argument_roles <- function(head, arguments) {
  terms <- registry()$signatures
  declared <- terms$arguments[terms$name == chartr("_", "-", head)]
  if (length(declared) == 0 && head != "bd") {
    return(NULL)
  }
  roles <- names(arguments) %||% character(length(arguments))
  free <- setdiff(unlist(strsplit(declared, "[,;] *")), roles)
  roles[roles == ""] <- free[seq_len(sum(roles == ""))]
  roles
}

call_text <- function(head, arguments, state) {
  roles <- argument_roles(head, arguments)
  if (is.null(roles)) {
    # The library refuses an unknown term, and lists those that it has.
    return(head)
  }
  labels <- names(arguments) %||% character(length(arguments))
  texts <- character(length(arguments))
  state$column <- NULL
  # The levels come last, since they are those of the attribute.
  for (place in order(roles %in% "levels")) {
    texts[place] <- argument_text(arguments[[place]], roles[place], head, state)
  }
  if (is.factor(state$column) && !"levels" %in% roles && !is.null(default_levels(head, state))) {
    labels <- c(labels, "levels")
    texts <- c(texts, levels_text(default_levels(head, state), head, state))
  }
  paste0(head, "(", toString(paste0(labels, ifelse(labels == "", "", "="), texts)), ")")
}

argument_text <- function(argument, role, head, state) {
  if (role %in% c("attr", "attrs", "by", "same", "within")) {
    attribute_text(argument, state)
  } else if (role %in% "x") {
    graph_text(argument, state)
  } else if (role %in% "levels" && !is.null(state$column) && head != "absdiffcat") {
    levels_text(argument, head, state)
  } else {
    value_text(eval(argument, state$environment), argument)
  }
}

# The default of a term whose values follow the order of the levels, and otherwise NULL.
default_levels <- function(head, state) {
  if (endsWith(head, "factor")) {
    -1
  } else if (head %in% c("nodematch", "nodemix", "mm") && !outline(state$subjects[[1]])$two_mode) {
    TRUE
  }
}

# The library sorts levels by their bytes, so positions in a factor's own order go to it as values.
levels_text <- function(argument, head, state) {
  column <- state$column
  mode <- match(substr(head, 1, 2), c("b1", "b2"))
  if (!is.na(mode) && outline(state$subjects[[1]])$two_mode) {
    column <- column[rgm_modes(state$subjects[[1]]) == mode]
  }
  present <- sort(unique(column), method = "radix")
  by_size <- order(tabulate(match(column, present), length(present)))
  extremes <- list(SMALLEST = by_size[1], LARGEST = rev(by_size)[1])
  chosen <- eval(argument, extremes, state$environment)
  if (is.factor(column) && !is.character(chosen) && !is.object(chosen)) {
    chosen <- as.character(present[chosen %||% TRUE])
  }
  value_text(chosen, argument)
}

quoted <- function(text) {
  paste0("\"", gsub("([\"\\\\])", "\\\\\\1", text), "\"")
}

# The fewest digits that read back exactly, since a value may become part of a statistic's name.
number_text <- function(numbers) {
  short <- sprintf("%.15g", numbers)
  ifelse(as.numeric(short) == numbers, short, sprintf("%.17g", numbers))
}

value_text <- function(value, argument) {
  if (is.null(value)) {
    return("NULL")
  }
  items <- plain_column(value)
  if (is.null(items) || anyNA(items)) {
    refuse(deparse1(argument), " must be numbers, text or logical values, with no NA")
  }
  items <- switch(mode(items),
    character = quoted(items),
    numeric = number_text(items),
    as.character(items)
  )
  text <- if (length(items) == 1) items else paste0("c(", toString(items), ")")
  if (inherits(value, "AsIs")) paste0("I(", text, ")") else text
}

# Also sets `state$column` to the attribute's values in the first graph, if it is one attribute.
attribute_text <- function(argument, state) {
  if (is.name(argument)) {
    value <- get0(as.character(argument), state$environment)
    if (is.null(value) || is.function(value) || is.list(value)) {
      is_null <- is.null(value) && exists(as.character(argument), state$environment)
      return(if (is_null) "NULL" else named_attribute(as.character(argument), state))
    }
  }
  value <- eval(argument, state$environment)
  if (inherits(value, "formula")) {
    return(computed_attribute(value, state))
  }
  is_column <- length(state$subjects) == 1 && length(value) > 2 &&
    length(value) == outline(state$subjects[[1]])$n
  if (is_column) {
    add_attribute(deparse1(argument), function(graph) value, state)
  } else if (is_string(value)) {
    named_attribute(value, state)
  } else {
    value_text(value, argument)
  }
}

named_attribute <- function(name, state) {
  state$named <- c(state$named, name)
  if (length(state$subjects) > 0) {
    state$column <- node_attributes(state$subjects[[1]])[[name]]
  }
  quoted(name)
}

computed_attribute <- function(formula, state) {
  if (length(formula) != 2) {
    refuse(deparse1(formula), " must be a formula with one side, as in ~ age")
  }
  if (is.name(formula[[2]])) {
    return(named_attribute(as.character(formula[[2]]), state))
  }
  compute <- function(graph) eval(formula[[2]], node_attributes(graph), environment(formula))
  # As in statnet, a statistic's name has no blanks around the operators.
  name <- gsub("(\"[^\"]*\"|`[^`]*`)| ", "\\1", deparse1(formula[[2]]))
  add_attribute(name, compute, state)
}

add_attribute <- function(name, compute, state) {
  if (length(state$subjects) == 0) {
    refuse(name, " needs a graph whose nodes it describes")
  }
  state$added <- c(state$added, name)
  columns <- lapply(state$subjects, compute)
  state$column <- columns[[1]]
  state$subjects <- Map(function(graph, column) {
    rgm_annotate(graph, nodes = stats::setNames(list(column), name))
  }, state$subjects, columns)
  quoted(name)
}

graph_attribute <- function(x, name) {
  if (inherits(x, "network")) {
    network::get.network.attribute(x, name)
  } else if (inherits(x, "igraph")) {
    igraph::graph_attr(x, name)
  }
}

graph_text <- function(argument, state) {
  value <- eval(argument, state$environment)
  name <- if (is_string(value)) value else deparse1(argument)
  if (is_string(value)) {
    value <- graph_attribute(state$original, name)
    if (is.null(value)) {
      # The library takes it for the name of a file.
      return(quoted(name))
    }
  }
  if (inherits(value, "dist")) {
    value <- if (is.null(attr(value, "Labels"))) unname(as.matrix(value)) else as.matrix(value)
  }
  graph <- if (length(state$subjects) > 0) {
    graph_about(state$subjects[[1]], value, name)
  } else {
    rgm_graph(value)
  }
  if (!is.null(graph$missing)) {
    refuse(name, " has NA for some pairs, and a covariate needs a number for each")
  }
  state$graphs[[name]] <- graph
  quoted(name)
}
