# Models, which come from the library's registry by name, and their samples.

cache <- new.env(parent = emptyenv())

registry <- function() {
  if (is.null(cache$registry)) {
    cache$registry <- lapply(invoke("rgm_registry")$result$tables, list2DF)
  }
  cache$registry
}

#' The models, estimators and terms that the library knows
#'
#' @param model The name of a model. The default is all of them.
#' @return A data frame. `rgm_models()` has those of [rgm_sample()], with the `flags` that each
#'   takes, and `rgm_parameters()` their parameters. `rgm_estimators()` has the models of
#'   [rgm_fit()], and `rgm_terms()` the terms of a [formula][rgm_formula]. A term's arguments after
#'   a semicolon go by name only.
#' @examples
#' rgm_models()[c("name", "flags")]
#' rgm_parameters("watts-strogatz")
#' head(rgm_estimators())
#' subset(rgm_terms(), startsWith(name, "gw"), c(name, arguments))
#' @export
rgm_models <- function() {
  registry()$models
}

#' @rdname rgm_models
#' @export
rgm_parameters <- function(model = NULL) {
  parameters <- registry()$parameters
  parameters$name <- chartr("-", "_", parameters$name)
  if (!is.null(model)) {
    chosen <- parameters$model == one_of(chartr("_", "-", model), rgm_models()$name, "model")
    parameters <- list2DF(parameters[chosen, ])
  }
  parameters
}

#' @rdname rgm_models
#' @export
rgm_estimators <- function() {
  registry()$estimators
}

#' @rdname rgm_models
#' @export
rgm_terms <- function() {
  registry()$terms
}

# The handle holds the model's spec when it is saved, and `recipe` whatever the spec does not say:
# the `graphs` of its formula, the graph that it was `fitted_to`, its `trials`, or a `null`.
new_model <- function(handle, recipe = list(), output = "rgm") {
  structure(list(handle = handle, recipe = recipe, output = output), class = "rgm_model")
}

# The C code calls this to save a model. A null has no spec.
bytes_of_model <- function(handle, unused) {
  tryCatch(
    invoke("rgm_model_write_spec", model = handle)$bytes,
    rgm_argument_error = function(error) raw()
  )
}

model_spec <- function(model) {
  if (is.null(model$recipe$null)) {
    spec <- rawToChar(model$handle)
    Encoding(spec) <- "UTF-8"
    spec
  }
}

model_handle <- function(model) {
  if (.Call(C_is_live, model$handle)) {
    return(model$handle)
  }
  recipe <- model$recipe
  context <- new_context(recipe$seed %||% 0, recipe$graphs)
  handle <- if (is.null(recipe$null)) {
    values <- list(fitted_to = recipe$fitted_to$handle)
    spec <- model_spec(model)
    invoke("rgm_model_from_values", spec = spec, values = values, .context = context)$model
  } else {
    null_handle(recipe$null, context)
  }
  .Call(C_revive, model$handle, with_trials(handle, recipe$trials))
}

with_trials <- function(handle, trials) {
  if (is.null(trials)) {
    return(handle)
  }
  invoke("rgm_model_with_trials", model = handle, trials = nonzero(trials))$copy
}

# The text of one parameter in a spec. Vectors and graphs go into `values`, and the text names them.
parameter_text <- function(name, value, kind, values) {
  if (kind %in% c("graph", "nodes") && !is_string(value)) {
    values$graphs <- c(values$graphs, list(value$handle))
    return(paste0(name, "=$", length(values$graphs) - 1))
  }
  if (is_string(value)) {
    return(paste0(name, "='", gsub("'", "'\"'\"'", value, fixed = TRUE), "'"))
  }
  if (is.logical(value) && !kind %in% c("integers", "reals")) {
    return(if (check_switch(value, name)) name)
  }
  if (!is.numeric(value) || anyNA(value)) {
    refuse(name, " must be numeric, with no NA")
  }
  if (!kind %in% c("integers", "reals") && length(value) == 1) {
    return(paste0(name, "=", number_text(value)))
  }
  values$vectors <- c(values$vectors, list(spec_vector(name, value)))
  paste0(name, "=$", length(values$vectors) - 1)
}

# The library reads a matrix row by row, and counts nodes from 0.
spec_vector <- function(name, value) {
  if (is.matrix(value)) c(t(value)) else if (name == "order") value - 1 else value
}

# The registry's kind of each parameter, or NA for a flag or an unknown name.
parameter_kinds <- function(spec, names) {
  if (!is_string(spec)) {
    refuse("a model must be a name, a spec, a formula, an rgm_model or a fit")
  }
  known <- registry()$parameters
  own <- known$model == chartr("_", "-", sub(" *([^ ]*).*", "\\1", spec))
  stats::setNames(known$kind[own][match(chartr("_", "-", names), known$name[own])], names)
}

nodes_graph <- function(nodes) {
  if (!is.data.frame(nodes)) {
    return(rgm_subgraph(rgm_graph(nodes, missing = FALSE), edges = integer()))
  }
  rgm_read(charToRaw("source,target\n"), "csv", nodes = nodes, directed = FALSE)
}

# Converts the parameters that are graphs or formulas, and adds the graphs that those name.
prepare_parameters <- function(parameters, kinds) {
  original <- parameters[["graph"]] %||% parameters[["nodes"]]
  subjects <- names(parameters)[kinds %in% c("graph", "nodes") & !vapply(parameters, is_string, NA)]
  for (name in subjects) {
    convert <- if (kinds[[name]] == "nodes") nodes_graph else described_graph
    parameters[[name]] <- convert(parameters[[name]])
  }
  graphs <- list()
  for (name in names(Filter(function(value) inherits(value, "formula"), parameters))) {
    terms <- translate(parameters[[name]], parameters[subjects], original)
    parameters[[name]] <- terms$text
    parameters[subjects] <- terms$subjects
    graphs <- c(graphs, terms$graphs)
  }
  list(parameters = parameters, graphs = graphs)
}

# Gives the `spec`, the `values` that it refers to, and the `graphs` that its formula names.
build_spec <- function(spec, parameters) {
  if (length(parameters) > 0 && !all(nzchar(names(parameters) %||% ""))) {
    refuse("a model's parameters must be named, as in rgm_sample(\"gnp\", n = 100, p = 0.1)")
  }
  parameters <- parameters[!vapply(parameters, is.null, NA)]
  names(parameters) <- chartr("_", "-", names(parameters))
  kinds <- parameter_kinds(spec, names(parameters))
  prepared <- prepare_parameters(parameters, kinds)
  values <- new.env(parent = emptyenv())
  words <- Map(parameter_text, names(parameters), prepared$parameters, kinds, list(values))
  list(
    spec = paste(c(spec, unlist(words)), collapse = " "),
    values = list(
      vectors = values$vectors, lengths = lengths(values$vectors),
      vector_count = length(values$vectors),
      graphs = values$graphs, graph_count = length(values$graphs)
    ),
    graphs = prepared$graphs
  )
}

# Gives the `model`, and the `context` that made it. A sample from that context is the one that the
# tool gives for the seed.
open_model <- function(model, parameters, seed) {
  if (inherits(model, "rgm_fit")) {
    model <- fitted_model(model)
  }
  if (inherits(model, "rgm_model")) {
    if (length(parameters) > 0) {
      refuse("the model is made already, and takes no ", toString(names(parameters)))
    }
    return(list(model = model, context = new_context(seed, model$recipe$graphs)))
  }
  output <- "rgm"
  if (inherits(model, "formula")) {
    graph <- if (length(model) == 3) left_side(model)
    output <- if (!is.null(graph)) class_like(graph) else output
    parameters <- c(list(formula = model, graph = graph), parameters)
    model <- "ergm"
  }
  built <- build_spec(model, parameters)
  context <- new_context(seed, built$graphs)
  made <- invoke("rgm_model_from_values",
    spec = built$spec, values = built$values, .context = context
  )
  recipe <- list(graphs = built$graphs, seed = seed)
  list(model = new_model(made$model, recipe, output), context = context)
}

#' Random graph models and their samples
#'
#' `rgm_sample()` draws one graph from any model of [rgm_models()]. To draw many, prepare the model
#' once with `rgm_model()`, and use `simulate()`.
#'
#' @param .model A model's name, such as `"gnp"`; a spec that has parameters too, such as
#'   `"gnp n=100 p=0.1"`; an `rgm_model`; or a fit. A [formula][rgm_formula] is an ERGM, which needs
#'   `coefficients`, and is on the nodes of its left side, or on `n` nodes.
#' @param ... The model's parameters by name, as [rgm_parameters()] lists them, and its flags, such
#'   as `directed = TRUE`. `shuffled = TRUE` puts each sample's nodes in a random order. A
#'   vector of nodes, such as `order`, counts from 1, and blocks are labelled from 0.
#' @param output The class of the graphs, as for [rgm_as()]. The default is that of the graph that
#'   the model came from, if any.
#' @param seed A whole number from 0 to 2^53. By default R's generator gives one, so that
#'   [set.seed()] makes the call repeat.
#' @param trials For a model that is sampled by rewiring, the length of its chain.
#' @param object A model or a fit.
#' @param nsim The number of graphs.
#' @return `rgm_model()` gives an object of class `rgm_model`, whose spec `as.character()` gives.
#'   `rgm_sample()` gives a graph. So does `simulate()` if `nsim` is 1, as in statnet, and otherwise
#'   a list of them. For an `rgm_graph` that a chain drew, [rgm_details()] describes the run.
#' @seealso [rgm_stream()] and [rgm_write()] for graphs that are larger than memory.
#' @examples
#' set.seed(1)
#' rgm_sample("gnp", n = 1000, p = 0.01, directed = TRUE)
#' rgm_sample("block", sizes = c(30, 20), probabilities = rbind(c(0.3, 0.02), c(0.02, 0.4)))
#' rgm_sample(~ edges + gwesp(0.5, fixed = TRUE), coefficients = c(-3.5, 0.6), n = 40)
#'
#' model <- rgm_model("barabasi-albert", n = 500, m = 2)
#' sapply(simulate(model, 5), function(graph) max(rgm_degrees(graph)))
#' @export
rgm_sample <- function(.model, ..., output = NULL, seed = NULL) {
  opened <- open_model(.model, list(...), choose_seed(seed))
  draw(opened$model, opened$context, output)
}

#' @rdname rgm_sample
#' @export
rgm_model <- function(.model, ..., trials = NULL, seed = NULL) {
  model <- open_model(.model, list(...), choose_seed(seed))$model
  if (!is.null(trials)) {
    model$handle <- with_trials(model_handle(model), trials)
    model$recipe$trials <- trials
  }
  model
}

#' @rdname rgm_sample
#' @export
simulate.rgm_model <- function(object, nsim = 1, seed = NULL, output = NULL, ...) {
  if (!is_count(nsim)) {
    refuse("nsim must be a whole number")
  }
  opened <- open_model(object, list(...), choose_seed(seed))
  graphs <- lapply(seq_len(nsim), function(number) draw(opened$model, opened$context, output))
  if (nsim == 1) graphs[[1]] else graphs
}

#' @rdname rgm_sample
#' @export
simulate.rgm_fit <- simulate.rgm_model

draw <- function(model, context, output) {
  drawn <- invoke("rgm_model_sample_report", model = model_handle(model), .context = context)
  tell_notes(drawn$report)
  graph <- new_graph(drawn$graph)
  if (identical(drawn$report$values$method, "chain")) {
    attr(graph, "details") <- drawn$report$values
  }
  rgm_as(graph, output %||% model$output)
}

#' @export
as.character.rgm_model <- function(x, ...) {
  model_spec(x) %||% NA_character_
}

#' @export
print.rgm_model <- function(x, ...) {
  shape <- .Call(C_model_outline, model_handle(x))
  edges <- if (!is.na(shape$expected_edges)) c(", with about ", count_text(shape$expected_edges))
  cat(
    "A model of ", if (shape$directed) "directed" else "undirected", " graphs on ",
    count_text(shape$n), " nodes", edges, if (!is.null(edges)) " edges", "\n",
    toString(model_spec(x) %||% "The null of a graph", width = 200), "\n",
    sep = ""
  )
  invisible(x)
}

share <- function(part, parts, seed) {
  if (!is_count(part) || !is_count(parts) || part < 1 || part > parts) {
    refuse("part must be a whole number from 1 to parts")
  }
  if (parts > 1 && is.null(seed)) {
    refuse("parts need one seed, so that they are all of one graph")
  }
  list(part = part - 1, parts = parts)
}

#' Pass a sample's edges to a function, without keeping the graph
#'
#' Most models stream in constant memory, so the graph may have many billions of edges.
#'
#' @inheritParams rgm_sample
#' @param .each A function of a matrix with a row for each of some edges. In order, they are the
#'   edges of [rgm_sample()] for the same seed.
#' @param part,parts Draws only this part of the graph, from 1 to `parts`. Give each the same
#'   `seed`.
#' @return `NULL`, invisibly.
#' @examples
#' degrees <- numeric(1e4)
#' rgm_stream("gnp n=10000 p=0.001", function(edges) degrees <<- degrees + tabulate(edges, 1e4))
#' summary(degrees)
#' @export
rgm_stream <- function(.model, .each, ..., part = 1, parts = 1, seed = NULL) {
  chosen <- share(part, parts, seed)
  opened <- open_model(.model, list(...), choose_seed(seed))
  invoke("rgm_model_stream",
    model = model_handle(opened$model), part = chosen$part, parts = parts,
    sink = match.fun(.each), .context = opened$context
  )
  invisible()
}

#' What is known of a model in closed form
#'
#' @inheritParams rgm_sample
#' @param pair The numbers of two nodes. Adds the probability that they are joined.
#' @param edges A number of edges. Adds the probability of so many.
#' @param graph A graph. Adds its probability.
#' @param rows The most rows in the law of the degrees. The default is 40.
#' @return A [result][rgm_details] with the data frames `figures` and `degrees`. Each row's `kind`
#'   says whether it is exact or asymptotic.
#' @examples
#' rgm_theory("gnp", n = 100, p = 0.05, edges = 250, rows = 8)
#' @export
rgm_theory <- function(.model, ..., pair = NULL, edges = NULL, graph = NULL, rows = NULL,
                       seed = NULL) {
  if (!is.null(pair) && length(pair) != 2) {
    refuse("pair must be the numbers of two nodes")
  }
  options <- list(
    flags = flags(RGM_THEORY_PAIR = !is.null(pair), RGM_THEORY_EDGES = !is.null(edges)),
    source = pair[1], target = pair[2], edges = edges, rows = nonzero(rows),
    graph = if (!is.null(graph)) observed_graph(graph)$handle
  )
  model <- open_model(.model, list(...), choose_seed(seed))$model
  made <- invoke("rgm_model_theory", model = model_handle(model), options = options)
  new_result(made$result, "figures")
}
