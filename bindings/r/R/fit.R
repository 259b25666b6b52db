# Fits, and the methods that R's models have.

# A fit keeps its `plan`, so that it can be repeated with other options and the same seed.
run_fit <- function(plan, fitted = TRUE) {
  invoke("rgm_fit",
    name = plan$name, graph = plan$graph$handle, options = plan$options, fitted = fitted,
    .context = new_context(plan$seed, plan$graphs)
  )
}

new_fit <- function(plan, call, class = NULL) {
  made <- run_fit(plan, fitted = !isTRUE(plan$defers_model))
  fit <- new_result(made$result, "parameters", c(class, "rgm_fit"), plan$seed)
  if (!is.null(made$fitted)) {
    recipe <- list(graphs = plan$graphs, fitted_to = plan$graph, seed = plan$seed)
    fit$fitted <- new_model(made$fitted, recipe, plan$output)
  }
  fit$call <- call
  attr(fit, "plan") <- plan
  fit
}

fitted_model <- function(fit) {
  plan <- attr(fit, "plan")
  if (isTRUE(plan$defers_model)) {
    plan$defers_model <- FALSE
    fit <- suppressMessages(new_fit(plan, fit$call))
  }
  if (is.null(fit[["fitted"]])) {
    message <- paste(c("the estimates name no model to draw from.", fit$notes), collapse = " ")
    fail(constant("RGM_ERROR_DATA"), message)
  }
  fit[["fitted"]]
}

# The graphs of `x`, which is one or a plain list of them.
graph_list <- function(x) {
  if (is.list(x) && !is.object(x) && length(x) > 0) unname(x) else list(x)
}

pooled_options <- function(graphs) {
  list(pooled = lapply(graphs[-1], `[[`, "handle"), pooled_count = length(graphs) - 1)
}

#' Fit a model to a graph
#'
#' Estimates the parameters of any model of [rgm_estimators()], by maximum likelihood where that can
#' be done and else by simulation. The result's `method` says which. For an ERGM, see [rgm_ergm()].
#'
#' @inheritParams rgm_test
#' @param x A graph of any class that [rgm_graph()] takes. For `"gnp"`, also a list of graphs that
#'   share the parameter.
#' @param model The name of the model.
#' @param ordered The nodes' numbers are their order around the ring, or of arrival.
#' @param level That of the intervals.
#' @param samples In a fit by simulation, the graphs drawn at each trial value.
#' @param quick Leaves out the intervals that are costly.
#' @param flat,nested `"block"` and `"degree-block"` find their blocks unless `partition` is given,
#'   and put them in the data frame `partition`. These ask for those of the shortest flat
#'   description, or of the shortest nested one, which often has more blocks.
#' @param certainty Adds the probability of each node's block.
#' @return A [result][rgm_details] of class `rgm_fit`, with the [usual methods][coef.rgm_fit]. Its
#'   data frame `parameters` has each `estimate`, its interval from `low` to `high`, and its
#'   `state`. `fitted` is the model, or `NULL` if the estimates name none. Likelihoods compare only
#'   within one `sample_space`.
#' @examples
#' set.seed(1)
#' graph <- rgm_sample("watts-strogatz", n = 300, k = 6, p = 0.1)
#' fit <- rgm_fit(graph, "watts-strogatz", ordered = TRUE)
#' confint(fit)
#'
#' rgm_fit(rgm_example("school"), "block", partition = "sex")
#'
#' planted <- rgm_sample("block", sizes = c(60, 40), probabilities = c(0.3, 0.02))
#' table(rgm_fit(planted, "block")$partition$block, rgm_nodes(planted)$block)
#' @export
rgm_fit <- function(x, model, ordered = FALSE, times = NULL, partition = NULL, level = 0.95,
                    samples = NULL, quick = FALSE, flat = FALSE, nested = FALSE, certainty = FALSE,
                    seed = NULL) {
  if (!is_string(model) || model == "ergm") {
    refuse("model must be a name from rgm_estimators(); for an ERGM, use rgm_ergm()")
  }
  graphs <- lapply(graph_list(x), observed_graph)
  plan <- with_node_values(graphs[[1]], times, partition)
  plan$options <- c(plan$options, pooled_options(graphs), list(
    flags = flags(
      RGM_FIT_ORDERED = ordered, RGM_FIT_QUICK = quick, RGM_FIT_FLAT = flat,
      RGM_FIT_NESTED = nested, RGM_FIT_CERTAINTY = certainty
    ),
    level = nonzero(level), samples = nonzero(samples)
  ))
  plan$name <- chartr("_", "-", model)
  plan$output <- class_like(graph_list(x)[[1]])
  plan$seed <- choose_seed(seed)
  new_fit(plan, match.call())
}

#' The estimates, intervals and likelihood of a fit
#'
#' [AIC()], [BIC()], [update()] and [simulate()][rgm_sample] work too.
#'
#' @param object A fit from [rgm_fit()] or [rgm_ergm()].
#' @param parm The parameters, by name or by number. The default is all.
#' @param level That of the intervals. The default is the fit's. For another, any fit but an ERGM's
#'   is repeated from its seed.
#' @param ... Not used.
#' @return What these generics usually give. The observations are the pairs of nodes. An ERGM's
#'   covariance includes the Monte Carlo error, and is `NA` for a coefficient that has no standard
#'   error. `predict()` repeats an ERGM's fit from its seed, and gives a data frame of each pair's
#'   `probability` of a tie, given all the other pairs.
#' @examples
#' fit <- rgm_ergm(rgm_example("school") ~ edges + nodematch("grade"))
#' coef(fit)
#' vcov(fit)
#' confint(fit, level = 0.99)
#' logLik(fit)
#' nobs(fit)
#' head(predict(fit))
#' @export
coef.rgm_fit <- function(object, ...) {
  stats::setNames(object$parameters$estimate, object$parameters$name)
}

#' @rdname coef.rgm_fit
#' @export
confint.rgm_fit <- function(object, parm, level = object$level, ...) {
  table <- object$parameters
  if (!identical(level, object$level)) {
    if (inherits(object, "rgm_ergm")) {
      return(stats::confint.default(object, parm, level))
    }
    plan <- attr(object, "plan")
    plan$options$level <- nonzero(level)
    table <- run_fit(plan, fitted = FALSE)$result$tables$parameters
  }
  limits <- paste(format(50 * c(1 - level, 1 + level), trim = TRUE, digits = 3), "%")
  intervals <- matrix(c(table$low, table$high), ncol = 2, dimnames = list(table$name, limits))
  if (missing(parm)) intervals else intervals[parm, , drop = FALSE]
}

#' @rdname coef.rgm_fit
#' @export
logLik.rgm_fit <- function(object, ...) {
  structure(object$log_likelihood,
    df = object$free_parameters, nobs = nobs(object), class = "logLik"
  )
}

#' @rdname coef.rgm_fit
#' @export
nobs.rgm_fit <- function(object, ...) {
  plan <- attr(object, "plan")
  pairs_of <- function(handle) {
    graph <- new_graph(handle)
    shape <- outline(graph)
    pairs <- if (shape$two_mode) prod(tabulate(rgm_modes(graph))) else choose(shape$n, 2)
    pairs * (1 + shape$directed)
  }
  handles <- c(list(plan$graph$handle), plan$options$pooled)
  object[["observed_pairs"]] %||% sum(vapply(handles, pairs_of, 0))
}

#' Fit and test a power law
#'
#' Follows Clauset, Shalizi and Newman (2009). The law p(x) ~ x^-alpha is fitted to the tail from
#' `xmin` up, by exact maximum likelihood. A bootstrap tests whether it fits at all, and likelihood
#' ratios compare it with other laws. A straight line on a log-log plot shows neither.
#'
#' @inheritParams rgm_sample
#' @param x Numbers, of which `NA` are left out, or a graph, for its degrees.
#' @param direction Which degrees: `"all"`, `"out"` or `"in"`.
#' @param continuous A law on the real numbers. A fit is so anyway if a value is not whole.
#' @param xmin,xmax Where the law starts and ends. By default a fit starts where it fits best, and
#'   the law has no end.
#' @param samples The resamples for the test and the interval. 0 leaves them out.
#' @param rivals `FALSE` leaves out the other laws.
#' @param n The number of draws.
#' @param alpha The exponent.
#' @return A [result][rgm_details] with `alpha`, `xmin`, the goodness-of-fit `p`, a `verdict` in
#'   words, and the data frame `rivals`, whose `ratio` is positive where the power law fits better.
#'   `rgm_powerlaw_sample()` gives independent draws from the exact law.
#' @examples
#' set.seed(1)
#' fit <- rgm_powerlaw(rgm_powerlaw_sample(2000, alpha = 2.5), samples = 200)
#' fit[c("alpha", "xmin", "p", "verdict")]
#' plot(fit)
#' @export
rgm_powerlaw <- function(x, direction = "all", continuous = FALSE, xmin = NULL, xmax = NULL,
                         samples = 1000, rivals = TRUE, seed = NULL) {
  options <- list(
    flags = flags(
      RGM_POWERLAW_CONTINUOUS = continuous, RGM_POWERLAW_NO_BOOTSTRAP = is_zero(samples),
      RGM_POWERLAW_NO_RIVALS = !rivals, RGM_POWERLAW_CURVE = TRUE
    ),
    xmin = nonzero(xmin), xmax = nonzero(xmax), samples = samples
  )
  seed <- choose_seed(seed)
  made <- if (is.numeric(x) && !is.matrix(x)) {
    if (anyNA(x)) {
      tell(sprintf("Missing values (%d) are left out.", sum(is.na(x))))
      x <- x[!is.na(x)]
    }
    invoke("rgm_powerlaw_fit",
      values = x, count = length(x), options = options, .context = new_context(seed)
    )
  } else {
    invoke("rgm_powerlaw_fit_degrees",
      graph = observed_graph(x)$handle, direction = direction_code(direction), options = options,
      .context = new_context(seed)
    )
  }
  new_result(made$result, NULL, "rgm_powerlaw", seed = seed)
}

#' @rdname rgm_powerlaw
#' @export
rgm_powerlaw_sample <- function(n, alpha, xmin = 1, xmax = Inf, continuous = FALSE, seed = NULL) {
  if (!is_count(n)) {
    refuse("n must be a whole number")
  }
  invoke("rgm_powerlaw_sample",
    alpha = alpha, xmin = xmin, xmax = nonzero(xmax), count = n, values = n,
    flags = flags(RGM_POWERLAW_CONTINUOUS = continuous), .context = new_context(choose_seed(seed))
  )$values
}
