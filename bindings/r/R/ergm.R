# Exponential random graph models.

#' Fit an exponential random graph model
#'
#' An ERGM gives a graph a probability in proportion to exp(coefficients . statistics). A
#' coefficient is the change in the log-odds of a tie, given all the other pairs, for each unit that
#' the tie adds to its statistic. Formulas, names and values are those of statnet's `ergm()`.
#'
#' If the pairs are independent, the fit is exact. Otherwise it is by Monte Carlo maximum
#' likelihood, and the last digit varies with the seed. Pairs that are `NA` are taken to be missing
#' at random. Prefer `gwesp` to `triangle`, which makes most models degenerate. A fit that does not
#' converge has no estimates, and its warning names the term to blame.
#'
#' A coefficient's `state` is `interior`; `fixed`, for an offset; `boundary`, if its statistic is at
#' its bound, which makes it infinite; `no maximum`; or `undetermined`.
#'
#' @inheritParams rgm_sample
#' @param formula A [formula][rgm_formula] with a graph on its left, or a list of graphs that share
#'   the coefficients.
#' @param constraints What every graph shares with the data: a formula of `edges`, `degrees`,
#'   `odegrees`, `idegrees`, `b1degrees`, `b2degrees` or `bd(minout, maxout, minin, maxin)`. A
#'   survey that allowed six nominations needs `~ bd(maxout = 6)`.
#' @param offsets The coefficients of the `offset()` terms, in order. `-Inf` forbids those ties.
#' @param quick Leaves out the log-likelihood, AIC and BIC.
#' @param pseudo Gives the maximum pseudo-likelihood estimate, whose standard errors cannot be
#'   trusted. Such a fit has no `fitted`: its model is made by each call that needs it.
#' @param samples The effective sample size to reach. A greater one lessens the Monte Carlo error.
#' @param level That of the intervals.
#' @param probabilities Adds the data frame that `predict()` gives.
#' @param object A fit.
#' @param ... Not used.
#' @return A [result][rgm_details] of class `rgm_ergm`, with the [usual methods][coef.rgm_fit],
#'   [simulate()][rgm_sample] and [plot()][plot.rgm_ergm]. It has the data frame `parameters` and,
#'   after a simulation, `moments` and `trace`.
#' @seealso [rgm_gof()] checks the fit. `vignette("school", package = "rgm")` is a whole study.
#' @examples
#' set.seed(1)
#' school <- rgm_example("school")
#' fit <- rgm_ergm(school ~ edges + nodematch("grade") + gwesp(0.25, fixed = TRUE))
#' summary(fit)
#' exp(confint(fit))
#' simulate(fit)
#' @export
rgm_ergm <- function(formula, constraints = NULL, offsets = NULL, quick = FALSE, pseudo = FALSE,
                     samples = NULL, level = 0.95, probabilities = FALSE, seed = NULL) {
  if (!inherits(formula, "formula")) {
    refuse("formula must be a formula, as in net ~ edges + nodematch(\"sex\")")
  }
  originals <- graph_list(left_side(formula))
  graphs <- c(list(rgm_graph(originals[[1]])), lapply(originals[-1], observed_graph))
  terms <- translate(formula, graphs, originals[[1]])
  is_free <- inherits(constraints, "formula") && identical(constraints[[2]], quote(.))
  options <- list(
    flags = flags(
      RGM_FIT_QUICK = quick, RGM_FIT_PSEUDO = pseudo, RGM_FIT_PROBABILITIES = probabilities,
      RGM_FIT_TRACE = TRUE
    ),
    formula = terms$text, constraints = if (!is_free) translate(constraints)$text,
    offsets = offsets, offset_count = length(offsets), missing = graphs[[1]]$missing$handle,
    level = nonzero(level), samples = nonzero(samples)
  )
  plan <- list(
    name = "ergm", graph = terms$subjects[[1]], graphs = terms$graphs,
    options = c(options, pooled_options(terms$subjects)), output = class_like(originals[[1]]),
    seed = choose_seed(seed), formula = formula,
    defers_model = pseudo # The model's pilot chains take far longer than such a fit.
  )
  new_fit(plan, match.call(), "rgm_ergm")
}

#' @exportS3Method stats::formula
formula.rgm_ergm <- function(x, ...) {
  attr(x, "plan")$formula
}

#' @rdname coef.rgm_fit
#' @export
vcov.rgm_ergm <- function(object, ...) {
  names <- object$parameters$name
  covariance <- matrix(NA_real_, length(names), length(names), dimnames = list(names, names))
  table <- object[["covariance"]]
  cells <- cbind(match(table$first, names), match(table$second, names))
  covariance[rbind(cells, cells[, 2:1])] <- as.numeric(table$value)
  covariance
}

#' @rdname coef.rgm_fit
#' @export
predict.rgm_ergm <- function(object, ...) {
  if (...length() > 0) {
    refuse("predict() gives the probabilities for the fitted graph, and takes no other arguments")
  }
  fitted_model(object)
  if (!is.null(object[["probabilities"]])) {
    return(object[["probabilities"]])
  }
  plan <- attr(object, "plan")
  plan$options$flags <- plan$options$flags + constant("RGM_FIT_PROBABILITIES")
  suppressMessages(flatten(run_fit(plan, fitted = FALSE)$result))$probabilities
}

print_heading <- function(fit) {
  cat("ERGM by ", fit$method, "\n", sep = "")
  writeLines(strwrap(paste("Formula:", fit$formula), exdent = 2))
  cat("\nCoefficients:\n")
}

#' @export
print.rgm_ergm <- function(x, digits = 4, ...) {
  print_heading(x)
  print(coef(x), digits = digits)
  print_notes(if (!x$converged) x$notes)
  invisible(x)
}

#' @rdname rgm_ergm
#' @export
summary.rgm_ergm <- function(object, ...) {
  table <- object$parameters
  coefficients <- cbind(
    "Estimate" = table$estimate, "Std. Error" = table$se, "MC Error" = table$mc_error,
    "z value" = table$estimate / table$se, "Pr(>|z|)" = table$p
  )
  rownames(coefficients) <- table$name
  structure(list(fit = object, coefficients = coefficients), class = "summary.rgm_ergm")
}

#' @export
print.summary.rgm_ergm <- function(x, digits = 4, ...) {
  fit <- x$fit
  print_heading(fit)
  stats::printCoefmat(x$coefficients, digits = digits, cs.ind = 1:2, tst.ind = 4, zap.ind = 3, ...)
  cat(sprintf(
    "\n%s nodes, %s edges, %s observed pairs\n",
    count_text(fit$nodes), count_text(fit$edges), count_text(nobs(fit))
  ))
  if (!is.na(fit$log_likelihood)) {
    error <- fit$log_likelihood_error
    cat(sprintf(
      "Log-likelihood: %.2f%s, AIC: %.2f, BIC: %.2f\n", fit$log_likelihood,
      if (isTRUE(error > 0)) sprintf(" (MC error %.2f)", error) else "", fit$aic, fit$bic
    ))
  }
  print_notes(fit$notes)
  invisible(x)
}
