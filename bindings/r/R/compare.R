# Whether models' graphs look like the data, and how they change with a parameter.

#' Goodness of fit
#'
#' Draws graphs from a model, and finds where the data's degrees, shared partners and distances fall
#' among theirs. The rows are correlated and the model was fitted to the same data, so read them as
#' a picture of where the model fails, and not as a test.
#'
#' @inheritParams rgm_sample
#' @param x A fit, or a graph.
#' @param statistics A [formula][rgm_formula]. The bare names `degree`, `idegree`, `odegree`,
#'   `b1degree`, `b2degree`, `esp`, `dsp`, `b1dsp`, `b2dsp` and `distance` stand for whole
#'   distributions, and `model` for an ERGM's own terms.
#' @param model If `x` is a graph: an [rgm_model()], a spec, a fit, or the name of a model, which is
#'   then fitted.
#' @param samples The number of graphs to draw.
#' @return A data frame with a row for each `statistic` and `value`: the `observed` count, the
#'   samples' `mean`, their 2.5% and 97.5% quantiles `low` and `high`, a two-sided `p`, and their
#'   `sd` and quartiles. The distance `Inf` counts the pairs that no path joins.
#' @examples
#' set.seed(1)
#' school <- rgm_example("school")
#' homophily <- rgm_ergm(school ~ edges + nodematch("grade"))
#' rgm_gof(homophily, ~esp)
#' plot(rgm_gof(school, model = "chung-lu"))
#' @export
rgm_gof <- function(x, statistics = NULL, model = NULL, samples = 100, seed = NULL) {
  seed <- choose_seed(seed)
  graph <- if (inherits(x, "rgm_fit")) attr(x, "plan")$graph else rgm_graph(x)
  if (inherits(x, "rgm_fit") != is.null(model)) {
    refuse("give a fit, or a graph and a model, as in rgm_gof(graph, model = \"gnp\")")
  }
  if (is_string(model) && !grepl("=", model, fixed = TRUE)) {
    model <- rgm_fit(graph, model, quick = TRUE, seed = seed)
  }
  terms <- translate(statistics, list(graph), x)
  opened <- open_model(model %||% x, list(), seed)
  define_graphs(opened$context, terms$graphs)
  options <- list(
    statistics = terms$text, samples = nonzero(samples), missing = graph$missing$handle
  )
  made <- invoke("rgm_goodness",
    graph = terms$subjects[[1]]$handle, model = model_handle(opened$model), options = options,
    .context = opened$context
  )
  new_table(made$result, "goodness", "rgm_gof", seed = seed)
}

#' Which models could have made a graph
#'
#' Fits each model that applies, simulates it, and rejects it if the graph's degree spread,
#' clustering, mean distance or assortativity is unlike those of its samples.
#'
#' @inheritParams rgm_graph
#' @inheritParams rgm_test
#' @param models Names from [rgm_estimators()]. The default is all that can be fitted.
#' @param formula The [terms][rgm_formula] of an ERGM to try too.
#' @param samples The graphs drawn from each model: 199 by default, and fewer for a large graph.
#' @param level A model is rejected at or below this p-value.
#' @return A [result][rgm_details] with a `verdict` in words, and the data frames `models`,
#'   `features` and `skipped`. AIC ranks only the models of one `sample_space`.
#' @examples
#' set.seed(1)
#' graph <- rgm_sample("barabasi-albert", n = 200, m = 2)
#' comparison <- rgm_compare(graph, c("gnp", "barabasi-albert"))
#' comparison$verdict
#' comparison$models[c("model", "p", "rejected", "worst_feature")]
#' @export
rgm_compare <- function(x, models = NULL, formula = NULL, samples = NULL, level = 0.05,
                        times = NULL, partition = NULL, seed = NULL) {
  terms <- translate(formula, list(observed_graph(x)), x)
  plan <- with_node_values(terms$subjects[[1]], times, partition)
  plan$options <- c(plan$options, list(
    models = with_commas(models), formula = terms$text, samples = nonzero(samples),
    level = nonzero(level)
  ))
  plan$seed <- choose_seed(seed)
  new_result(run_test("rgm_compare", plan, graphs = terms$graphs), "models", seed = plan$seed)
}

#' Simulate a model along one parameter
#'
#' @inheritParams rgm_sample
#' @param .model A model's name, or a spec that leaves out the parameter.
#' @param ... The parameters and flags. One of them has several values, and is swept.
#' @param statistics A [formula][rgm_formula].
#' @param samples The graphs drawn at each value.
#' @return A data frame with a row for each `value` and `statistic`: the samples' `mean` and `sd`,
#'   and the closed form, `theory`, where there is one.
#' @examples
#' set.seed(1)
#' giant <- rgm_sweep("gnp", n = 1000, p = 1:12 / 4000, statistics = ~largest_component_share)
#' plot(giant)
#' @export
rgm_sweep <- function(.model, ..., statistics = NULL, samples = 20, seed = NULL) {
  parameters <- list(...)
  kinds <- parameter_kinds(.model, names(parameters))
  swept <- which(lengths(parameters) > 1 & kinds %in% c("integer", "real"))
  if (length(swept) != 1) {
    refuse("exactly one of the model's numeric parameters must have several values")
  }
  # A sweep takes its spec as text alone.
  is_vector <- kinds %in% c("integers", "reals") & vapply(parameters, is.numeric, NA)
  for (name in names(parameters)[is_vector]) {
    parameters[[name]] <- with_commas(number_text(spec_vector(name, parameters[[name]])))
  }
  terms <- translate(statistics)
  seed <- choose_seed(seed)
  made <- invoke("rgm_sweep",
    spec = build_spec(.model, parameters[-swept])$spec,
    parameter = chartr("_", "-", names(parameters)[swept]), values = parameters[[swept]],
    count = length(parameters[[swept]]), statistics = terms$text,
    options = list(samples = nonzero(samples)), .context = new_context(seed, terms$graphs)
  )
  new_table(made$result, "sweep", "rgm_sweep", seed = seed)
}
