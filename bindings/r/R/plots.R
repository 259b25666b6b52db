# Pictures of results, in base graphics.

observed_colour <- "#D55E00"
null_colour <- "grey80"

# More panels than this go on further pages.
most_panels <- 9

# Calls `draw` with each name, in a panel of its own.
panels <- function(names, draw) {
  if (length(names) > 1) {
    count <- min(length(names), most_panels)
    columns <- ceiling(sqrt(count))
    old <- graphics::par(mfrow = c(ceiling(count / columns), columns), mar = c(4, 4, 2, 1))
    on.exit(graphics::par(old))
  }
  for (name in names) draw(name)
}

# Calls a plotting function with our arguments, except for those that the user gives.
draw_with <- function(plotter, ours, ...) {
  do.call(plotter, utils::modifyList(ours, list(...)))
}

# Leaves what room the panel can spare for `labels` on the left, and gives the settings to restore.
label_margin <- function(labels) {
  margins <- graphics::par("mai")
  wanted <- max(graphics::strwidth(labels, "inches")) + 0.4
  margins[2] <- min(wanted, 0.6 * graphics::par("fin")[1])
  graphics::par(mai = margins)
}

#' Plot a result
#'
#' The data are in orange, and the model's graphs in grey.
#'
#' * A test: each statistic's null distribution.
#' * Motifs: the z-scores, for up to 30 patterns; those with `p_adjusted` at most 0.05 are orange.
#' * An ERGM: its coefficients and their intervals, or its last chains, which should overlap and
#'   wander around the observed value, 0, with no trend.
#' * Goodness of fit: boxes for the quartiles, and whiskers for 95% of the samples. Statistics that
#'   are not distributions share one panel, in standard deviations from their means.
#' * A sweep: the means with one standard deviation, and the theory as a line.
#' * A power law: the share of values that are at least x, and the fitted tail.
#' * A graph: igraph draws it.
#'
#' @param x A result, or an [rgm_graph()].
#' @param which `"coefficients"` or `"chains"`.
#' @param ... Graphical parameters, such as `main` or `log`.
#' @return `x`, invisibly.
#' @examples
#' set.seed(1)
#' school <- rgm_example("school")
#' fit <- rgm_ergm(school ~ edges + nodematch("grade") + gwesp(0.25, fixed = TRUE), quick = TRUE)
#' plot(fit)
#' plot(fit, "chains")
#' plot(rgm_gof(fit))
#' @export
plot.rgm_ergm <- function(x, which = "coefficients", ...) {
  if (one_of(which, c("coefficients", "chains")) == "chains") {
    plot_chains(x[["trace"]], ...)
    return(invisible(x))
  }
  fitted_model(x)
  table <- x$parameters
  places <- rev(seq_len(nrow(table)))
  old <- label_margin(table$name)
  on.exit(graphics::par(old))
  draw_with(plot, list(
    x = table$estimate, y = places, pch = 19, yaxt = "n", ylab = "",
    ylim = range(places) + c(-1, 1) / 2,
    xlim = range(0, table$estimate, table$low, table$high, finite = TRUE),
    xlab = sprintf("Coefficient, with its %g%% interval", 100 * x$level)
  ), ...)
  graphics::axis(2, places, table$name, las = 1)
  graphics::segments(table$low, places, table$high, places)
  graphics::abline(v = 0, lty = 3)
  invisible(x)
}

plot_chains <- function(trace, ...) {
  if (NROW(trace) == 0) {
    refuse("this fit ran no chains")
  }
  # The first two columns are the chain and the time.
  panels(names(trace)[-(1:2)], function(name) {
    draw_with(plot, list(
      x = range(trace[[2]]), y = range(trace[[name]]), type = "n", main = name,
      xlab = names(trace)[2], ylab = "Simulated - observed"
    ), ...)
    for (chain in split(trace, trace[[1]])) {
      graphics::lines(chain[[2]], chain[[name]], col = "grey50")
    }
    graphics::abline(h = 0, col = observed_colour, lwd = 2)
  })
}

# Few evenly spaced values get a bar each, since other bins would leave gaps by chance.
breaks_for <- function(values) {
  distinct <- sort(unique(signif(values, 12)))
  step <- if (length(distinct) > 1) min(diff(distinct)) else 1
  steps <- ceiling(diff(range(values)) / step)
  if (steps < 50) min(values) + step * (0:(steps + 1) - 0.5) else 30
}

#' @rdname plot.rgm_ergm
#' @export
plot.rgm_test <- function(x, ...) {
  distribution <- rgm_details(x)[["distribution"]]
  if (is.null(distribution)) {
    refuse("the plot needs the whole result of a test with distribution = TRUE")
  }
  defined <- Filter(function(name) any(is.finite(distribution[[name]])), x$name)
  panels(defined, function(name) {
    values <- distribution[[name]][is.finite(distribution[[name]])]
    observed <- x$observed[x$name == name]
    bars <- graphics::hist(values, breaks_for(values), plot = FALSE)
    draw_with(plot, list(
      x = bars, xlim = range(bars$breaks, observed, finite = TRUE), col = null_colour,
      border = "grey50", main = name, xlab = "Value", ylab = "Random graphs"
    ), ...)
    graphics::abline(v = observed, col = observed_colour, lwd = 2)
  })
  invisible(x)
}

#' @rdname plot.rgm_ergm
#' @export
plot.rgm_motifs <- function(x, ...) {
  table <- as.data.frame(x)[is.finite(x$z), ]
  if (nrow(table) == 0) {
    refuse("no pattern has a z-score")
  }
  table <- utils::head(table[order(-abs(table$z)), ], 30)
  table <- table[order(table$z), ]
  labels <- ifelse(is.na(table$name), table$edges, table$name)
  labels <- paste(labels, table[["class"]])
  old <- label_margin(labels)
  on.exit(graphics::par(old))
  draw_with(graphics::barplot, list(
    height = table$z, names.arg = labels, horiz = TRUE, las = 1, xlab = "z-score", border = NA,
    xlim = range(pretty(c(0, table$z))),
    col = ifelse(table$p_adjusted <= 0.05, observed_colour, null_colour)
  ), ...)
  invisible(x)
}

#' @rdname plot.rgm_ergm
#' @export
plot.rgm_gof <- function(x, ...) {
  table <- as.data.frame(x)
  figures <- c("observed", "low", "lower_quartile", "median", "upper_quartile", "high")
  single <- is.na(table$value)
  table[single, figures] <- (table[single, figures] - table$mean[single]) / table$sd[single]
  table$label <- ifelse(single, table$statistic, table$value)
  table$panel <- ifelse(single, "other statistics", table$statistic)
  # The pairs that no path joins would dwarf the rest.
  table <- table[!is.infinite(table$value) & is.finite(table$median), ]
  panels(unique(table$panel), function(name) {
    rows <- table[table$panel == name, ]
    boxes <- list(stats = t(rows[figures[-1]]), n = rep(1, nrow(rows)), names = rows$label)
    is_single <- is.na(rows$value[1])
    # Names would not fit side by side, so their boxes lie on their sides.
    if (is_single) {
      old <- label_margin(rows$label)
      on.exit(graphics::par(old))
    }
    draw_with(graphics::bxp, list(
      z = boxes, boxfill = null_colour, border = "grey40", main = name, show.names = TRUE,
      ylim = range(rows[figures], finite = TRUE), horizontal = is_single, las = is_single + 0,
      xlab = if (is_single) "Standard deviations", ylab = if (!is_single) "Count"
    ), ...)
    if (is_single) {
      graphics::points(rows$observed, seq_len(nrow(rows)), pch = 19, col = observed_colour)
    } else {
      graphics::lines(rows$observed, type = "o", pch = 19, col = observed_colour)
    }
  })
  invisible(x)
}

#' @rdname plot.rgm_ergm
#' @export
plot.rgm_sweep <- function(x, ...) {
  panels(unique(x$statistic[is.finite(x$mean)]), function(name) {
    rows <- x[x$statistic == name, ]
    rows <- rows[order(rows$value), ]
    draw_with(plot, list(
      x = rows$value, y = rows$mean, pch = 19, xlab = rgm_details(x)$parameter, ylab = name,
      ylim = range(rows$mean, rows$mean - rows$sd, rows$mean + rows$sd, rows$theory, finite = TRUE)
    ), ...)
    graphics::segments(rows$value, rows$mean - rows$sd, rows$value, rows$mean + rows$sd)
    graphics::lines(rows$value, rows$theory, col = "grey50")
  })
  invisible(x)
}

#' @rdname plot.rgm_ergm
#' @export
plot.rgm_powerlaw <- function(x, ...) {
  curve <- x$curve[x$curve$x > 0, ]
  draw_with(plot, list(
    x = curve$x, y = curve$observed, log = "xy", pch = 20, col = observed_colour, xlab = "x",
    ylab = "Share of values at least x"
  ), ...)
  graphics::lines(curve$x, curve$fitted, col = "grey40", lwd = 2)
  invisible(x)
}

#' @rdname plot.rgm_ergm
#' @export
plot.rgm_graph <- function(x, ...) {
  draw_with(plot, list(
    x = to_igraph(x), vertex.size = 4, vertex.label = NA, vertex.color = observed_colour,
    edge.arrow.size = 0.3
  ), ...)
  invisible(x)
}
