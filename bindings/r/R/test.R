# Tests against null models.

# Times and blocks go to the library as node attributes. Gives the `graph` and the `options`.
with_node_values <- function(graph, times, partition) {
  given <- Filter(Negate(is.null), list(times = times, partition = partition))
  for (what in names(Filter(Negate(is_string), given))) {
    values <- given[[what]]
    ids <- as.character(node_ids(graph))
    if (!is.null(names(values)) && (outline(graph)$named || setequal(names(values), ids))) {
      values <- values[places(ids, length(values), names(values), what)]
    }
    name <- utils::tail(make.unique(c(names(node_attributes(graph)), what)), 1)
    graph <- rgm_annotate(graph, nodes = stats::setNames(list(values), name))
    given[[what]] <- name
  }
  list(graph = graph, options = list(times_by = given$times, partition_by = given$partition))
}

# Gives the `graph`, the `options` and the `seed` of a test.
plan_test <- function(graph, null, samples, trials_per_edge, times, partition, bits, seed) {
  plan <- with_node_values(graph, times, partition)
  if (inherits(null, "rgm_fit")) {
    null <- fitted_model(null)
  }
  is_model <- inherits(null, "rgm_model")
  if (!is_model && !is.null(null) && !is.character(null)) {
    refuse("null must be words such as \"degrees\", a model's name or spec, an rgm_model or a fit")
  }
  plan$options <- c(plan$options, list(
    flags = bits, samples = nonzero(samples), trials_per_edge = nonzero(trials_per_edge),
    null_name = if (!is_model) with_commas(null), null_model = if (is_model) model_handle(null)
  ))
  plan$seed <- choose_seed(seed)
  plan
}

run_test <- function(name, plan, ..., graphs = NULL) {
  invoke(name,
    graph = plan$graph$handle, options = plan$options, ...,
    .context = new_context(plan$seed, graphs)
  )$result
}

#' Test a graph's statistics against a null model
#'
#' Measures the graph, measures many random graphs from a null model, and says where the first falls
#' among the rest. It does the work of sna's `cug.test()` and `qaptest()`, and vegan's `oecosimu()`.
#'
#' @section Choosing a null:
#' The null decides the answer. Hubs alone make triangles, so a graph may have far too many for its
#' number of edges, and no more than usual for its degrees. Keep whatever you do not want to count
#' as a finding. Words may be joined, as in `c("degrees", "mixing(grade)")`.
#'
#' | `null` | The random graphs keep |
#' |---|---|
#' | `"edges"` | The number of edges |
#' | `"dyads"` | The numbers of mutual, one-way and empty pairs |
#' | `"degrees"` | Each node's degree, or both margins of a two-mode matrix. The default |
#' | `"mutual"` | The degrees, and each node's mutual pairs. The default for a directed graph |
#' | `"triads"` | Those, and the triad census |
#' | `"connected"` | The degrees, and being connected |
#' | `"loops"` | The degrees, with self-loops allowed |
#' | `"joint-degrees"` | The degrees, and the edges between each two degrees |
#' | `"mixing(A)"` | The edges between each two values of the node attribute A |
#' | `"order(A)"` | The degrees, with every arc going from a greater A to a lesser |
#' | `"types(A)"` | Each node's degree for each value of the edge attribute A |
#' | `"permute"` | The structure, with the nodes relabelled (QAP). The default for `correlation` |
#' | `"weights"` | The edges, with their weights permuted. Added for a weighted term |
#' | `"strengths"` | The edges, and each node's sum of weights |
#' | `"counts"` | The totals of a two-mode table of counts |
#'
#' @section Your own statistic:
#' A function gets each graph in the class of `x`, or as an `rgm_graph` if `x` is a data frame of
#' edges, or as a matrix if it is a frame of numbers with row names. It
#' gives one number or several, always as many and under the same names, with `NA` for one that is
#' undefined. It runs on R's own thread, so a term is much faster where there is one.
#'
#' @inheritParams rgm_summary
#' @inheritParams rgm_sample
#' @param statistics A [formula][rgm_formula], a function of a graph, or a named list of functions.
#' @param null Words from the table below; the name of a model, which is then fitted; a spec; an
#'   [rgm_model()]; or a fit.
#' @param samples The number of random graphs: 999 by default, and fewer for a very large graph.
#' @param trials_per_edge The length of a rewiring chain. The default is chosen for the degrees.
#' @param times,partition For a model that needs them, each node's time of arrival or its block: the
#'   name of a node attribute, or a vector. One that has names is matched to the nodes' names.
#' @param distribution Keeps every sample's values, which `plot()` needs.
#' @return A data frame with a row for each statistic:
#' * `observed`, and the null's `mean` and `sd`;
#' * `z`, the size of the effect, and its Monte Carlo error `z_error`;
#' * `p_over` and `p_under`, the one-sided p-values;
#' * `p_adjusted`, which is two-sided and adjusted for all the rows, and the false discovery rate
#'   `q`.
#'
#' [rgm_details()] gives the rest, with the `distribution`.
#' @examples
#' set.seed(1)
#' school <- rgm_example("school")
#' test <- rgm_test(school ~ nodematch("grade") + triangle)
#' test
#' plot(test)
#'
#' # Are there more triangles than the mixing of the grades explains?
#' rgm_test(school ~ triangle, null = c("degrees", "mixing(grade)"))
#'
#' # The islands look nested, but no more than the totals of their rows and columns explain.
#' islands <- rgm_example("islands", "matrix")
#' rgm_test(islands, ~nodf, null = "edges")
#' rgm_test(islands, ~nodf)
#' rgm_test(islands, function(table) sum(table[, 1] * table[, 2]), samples = 99)
#' @export
rgm_test <- function(x, statistics = NULL, null = NULL, samples = NULL, trials_per_edge = NULL,
                     times = NULL, partition = NULL, distribution = TRUE, seed = NULL) {
  original <- left_side(x)
  plan <- plan_test(
    observed_graph(original), null, samples, trials_per_edge, times, partition,
    flags(RGM_TEST_DISTRIBUTION = distribution), seed
  )
  label <- if (is.name(substitute(statistics))) deparse(substitute(statistics)) else "statistic"
  statistics <- statistics_of(x, statistics)
  parts <- if (is.function(statistics)) {
    test_functions(plan, stats::setNames(list(statistics), label), class_like(original))
  } else if (is.list(statistics)) {
    test_functions(plan, statistics, class_like(original))
  } else {
    terms <- translate(statistics, list(plan$graph), original)
    plan$graph <- terms$subjects[[1]]
    run_test("rgm_test_statistics", plan, statistics = terms$text, graphs = terms$graphs)
  }
  new_table(parts, "statistics", "rgm_test", seed = plan$seed)
}

test_functions <- function(plan, functions, output) {
  if (!all(vapply(functions, is.function, NA)) || !all(nzchar(names(functions) %||% ""))) {
    refuse("a list of statistics must hold functions, each with a name")
  }
  measure <- function(graph) {
    graph <- rgm_as(graph, output)
    unlist(Map(own_values, names(functions), functions, list(graph)))
  }
  # The library needs the names before it gives the first graph.
  names <- names(measure(rgm_simplify(plan$graph)))
  callback <- function(handle) {
    values <- measure(new_graph(handle))
    if (!identical(names(values), names)) {
      refuse("a statistic must give as many values for every graph, under the same names")
    }
    values
  }
  run_test("rgm_test_callback", plan, count = length(names), names = names, callback = callback)
}

own_values <- function(name, statistic, graph) {
  values <- statistic(graph)
  if (!is.numeric(values) && !is.logical(values)) {
    refuse(name, " gave an object of class ", class(values)[1], "; it must give numbers")
  }
  stats::setNames(as.numeric(values), names(values))
}

#' Test for a small world
#'
#' A small world has much more clustering C than random graphs, and hardly a longer mean distance L.
#' The index `sigma` is (C / C_null) / (L / L_null), and is then well above 1. The index `omega` is
#' L_null / L - C / C_lattice: about -1 for a lattice, 0 for a small world and 1 for a random graph.
#'
#' @inheritParams rgm_graph
#' @inheritParams rgm_test
#' @param null As for [rgm_test()].
#' @return A data frame with a row for each definition of clustering. [rgm_details()] has the tests
#'   of the `statistics`.
#' @examples
#' rgm_small_world(rgm_sample("watts-strogatz n=200 k=6 p=0.1"), samples = 99)
#' @export
rgm_small_world <- function(x, null = NULL, samples = NULL, trials_per_edge = NULL, times = NULL,
                            partition = NULL, seed = NULL) {
  plan <- plan_test(observed_graph(x), null, samples, trials_per_edge, times, partition, 0, seed)
  new_table(run_test("rgm_test_small_world", plan), "small_world", seed = plan$seed)
}

null_handle <- function(null, context) {
  invoke("rgm_model_of_null",
    graph = null$graph$handle, options = null$options, .context = context
  )$model
}

#' The random graphs of a null model
#'
#' `rgm_rewire()` draws one graph from a null model, and `rgm_null()` makes a model from which
#' `simulate()` draws many. They have the nodes of `x`, with their names and attributes.
#'
#' @inheritParams rgm_subgraph
#' @inheritParams rgm_test
#' @param null What the graphs keep, as for [rgm_test()]. `rgm_rewire()` keeps only the degrees by
#'   default. `rgm_null()` has the default of a test, which for a directed graph is `"mutual"`.
#' @return A graph, or an [rgm_model()].
#' @examples
#' islands <- rgm_example("islands", "matrix")
#' shuffled <- rgm_rewire(islands)
#' all(rowSums(shuffled) == rowSums(islands), colSums(shuffled) == colSums(islands))
#'
#' null <- rgm_null(rgm_example("school"), "mixing(grade)")
#' sapply(simulate(null, 5), rgm_summary, ~ nodematch("grade") + triangle)
#' @export
rgm_rewire <- function(x, null = "degrees", trials_per_edge = NULL, times = NULL, partition = NULL,
                       output = NULL, seed = NULL) {
  seed <- choose_seed(seed)
  draw(rgm_null(x, null, trials_per_edge, times, partition, seed), new_context(seed), output)
}

#' @rdname rgm_rewire
#' @export
rgm_null <- function(x, null = NULL, trials_per_edge = NULL, times = NULL, partition = NULL,
                     seed = NULL) {
  if (!is.null(null) && !is.character(null)) {
    refuse("null must be words such as \"degrees\", or a model's name")
  }
  plan <- plan_test(observed_graph(x), null, NULL, trials_per_edge, times, partition, 0, seed)
  recipe <- list(null = plan, seed = plan$seed)
  new_model(null_handle(plan, new_context(plan$seed)), recipe, class_like(x))
}

#' The pairs of one mode that share more or fewer neighbours than expected
#'
#' Two species may share islands only because both are common and the islands rich. This tests every
#' pair of one mode against a null that has the degrees of both modes. `rgm_backbone()` gives the
#' graph of the significant pairs.
#'
#' @inheritParams rgm_subgraph
#' @inheritParams rgm_sample
#' @param mode Whose pairs are tested: 1 for the rows, or 2 for the columns.
#' @param simulate The null has the degrees exactly, and is simulated. Otherwise it has them on
#'   average, and the p-values are exact.
#' @param samples The graphs to simulate, which implies `simulate`.
#' @param level The false discovery rate that is significant.
#' @param output The class of the backbone, as for [rgm_as()].
#' @return A data frame of each pair's `source`, `target`, `shared`, `expected`, `p_over`, `p_under`
#'   and `q`; beyond a million pairs, only the significant ones. The backbone's edges have the
#'   weight `shared`, and a `sign` that is 1 for more than expected and -1 for fewer.
#' @examples
#' islands <- rgm_example("islands")
#' pairs <- rgm_project(islands, mode = 2)
#' head(pairs[order(pairs$p_over), ])
#' rgm_backbone(islands, mode = 2)
#' @export
rgm_project <- function(x, mode = 1, simulate = FALSE, samples = NULL, level = 0.05, seed = NULL) {
  graph <- observed_graph(x)
  seed <- choose_seed(seed)
  made <- project(graph, mode, simulate, samples, level, seed, backbone = FALSE)
  new_table(made$result, "pairs", seed = seed)
}

#' @rdname rgm_project
#' @export
rgm_backbone <- function(x, mode = 1, simulate = FALSE, samples = NULL, level = 0.05,
                         output = "rgm", seed = NULL) {
  made <- project(observed_graph(x), mode, simulate, samples, level, choose_seed(seed), TRUE)
  tell_notes(made$result)
  rgm_as(new_graph(made$backbone), output)
}

project <- function(graph, mode, simulate, samples, level, seed, backbone) {
  options <- list(
    flags = flags(RGM_PROJECT_SIMULATE = simulate), mode = nonzero(mode),
    samples = nonzero(samples), level = nonzero(level)
  )
  invoke("rgm_project",
    graph = graph$handle, options = options, backbone = backbone, .context = new_context(seed)
  )
}
