pairs_of <- function(table, grade) {
  upper <- upper.tri(table)
  data.frame(tie = table[upper], same = outer(grade, grade, "==")[upper])
}

test_that("an ERGM of independent pairs is a logistic regression, with or without NA", {
  grade <- rgm_nodes(school)$grade
  whole <- as.matrix(school)
  partial <- whole
  partial[1:10, ] <- partial[, 1:10] <- NA
  for (table in list(whole, partial)) {
    fit <- suppressMessages(rgm_ergm(table ~ edges + nodematch(grade)))
    peer <- stats::glm(tie ~ same, stats::binomial, pairs_of(table, grade), epsilon = 1e-13)
    for (method in list(coef, vcov, logLik, nobs, stats::AIC, stats::BIC)) {
      expect_equal(as.numeric(method(fit)), as.numeric(method(peer)), tolerance = 1e-6)
    }
    for (level in c(0.95, 0.8)) {
      expected <- stats::confint.default(peer, level = level)
      rownames(expected) <- c("edges", "nodematch.grade")
      expect_equal(confint(fit, level = level), expected, tolerance = 1e-6)
    }
    expect_equal(unname(coef(summary(fit))[, -3]), unname(coef(summary(peer))), tolerance = 1e-6)
    expect_equal(range(predict(fit)$probability), range(stats::fitted(peer)), tolerance = 1e-6)
  }
})

test_that("an ERGM finds the coefficients that drew the school", {
  formula <- school ~ edges + nodematch("grade") + nodematch("sex") + gwesp(0.25, fixed = TRUE)
  fit <- rgm_ergm(formula, seed = 1)
  expect_lt(max(abs(coef(fit) - c(-5.2, 1.6, 0.6, 0.9)) / sqrt(diag(vcov(fit)))), 3)
  expect_output(print(summary(fit)), "gwesp.fixed.0.25")
  expect_named(coef(stats::update(fit, . ~ . - gwesp(0.25, fixed = TRUE))), names(coef(fit))[1:3])
  expect_identical(rgm_nodes(simulate(fit)), rgm_nodes(school))
  checked <- rgm_gof(fit, ~model, seed = 2)
  expect_equal(checked$observed, unname(rgm_summary(formula)))
  expect_lt(max(abs(checked$mean - checked$observed) / checked$sd), 0.5)
})

test_that("offsets, constraints and several networks reach the library", {
  fit <- rgm_ergm(genes ~ edges + offset(mutual), offsets = -Inf)
  expect_equal(rgm_summary(simulate(fit) ~ mutual), c(mutual = 0))
  most <- max(rgm_degrees(genes, "out"))
  fit <- rgm_ergm(genes ~ edges, constraints = ~ bd(maxout = most), quick = TRUE, seed = 1)
  expect_match(as.character(fit$fitted), paste0("maxout=", most))
  other <- rgm_sample("gnm n=50 m=100 directed", seed = 1)
  density <- (rgm_edge_count(genes) + 100) / (150 * 149 + 50 * 49)
  expect_equal(coef(rgm_ergm(list(genes, other) ~ edges)), c(edges = stats::qlogis(density)))
  expect_equal(coef(rgm_fit(list(genes, other), "gnp")), c(p = density))
})

test_that("a fit's samples have the class of its graph", {
  skip_if_not_installed("network")
  net <- rgm_as(school, "network")
  expect_s3_class(simulate(rgm_ergm(net ~ edges)), "network")
  expect_s3_class(rgm_sample(net ~ edges + nodematch("sex"), coefficients = c(-5, 1)), "network")
})

test_that("a degenerate model warns, and has no samples", {
  formula <- school ~ edges + nodematch("grade") + triangle
  expect_warning(fit <- rgm_ergm(formula, seed = 1), "triangle", class = "rgm_warning")
  expect_true(all(is.na(coef(fit))))
  expect_output(print(summary(fit)), "Note")
  expect_error(simulate(fit), class = "rgm_data_error")
})

test_that("other fits have R's methods", {
  graph <- rgm_sample("gnm n=40 m=78", seed = 1)
  fit <- rgm_fit(graph, "gnp")
  expect_equal(coef(fit), c(p = 0.1))
  expect_equal(stats::BIC(fit), -2 * (78 * log(0.1) + 702 * log(0.9)) + log(780))
  for (level in c(0.95, 0.9)) {
    peer <- stats::binom.test(78, 780, conf.level = level)
    expect_equal(c(confint(fit, level = level)), c(peer$conf.int))
  }
  skip_if_not_installed("generics")
  expect_identical(generics::tidy(fit)$term, "p")
  expect_identical(generics::glance(fit)$edges, 78)
})

test_that("a partition is an attribute, a vector, or a vector by name", {
  nodes <- rgm_nodes(genes)
  blocks <- stats::setNames(rep(c("a", "b"), c(50, 100)), nodes$id)
  expected <- coef(rgm_fit(rgm_annotate(genes, list(b = blocks)), "block", partition = "b"))
  expect_equal(coef(rgm_fit(genes, "block", partition = unname(blocks))), expected)
  expect_equal(coef(rgm_fit(genes, "block", partition = rev(blocks))), expected)
  expect_refusal(rgm_fit(genes, "block", partition = 1:3))
})

test_that("a continuous power law has Hill's estimate", {
  values <- rgm_powerlaw_sample(500, 2.5, continuous = TRUE, seed = 1)
  notes <- capture_messages(fit <- rgm_powerlaw(c(values, NA), xmin = 1, samples = 0))
  expect_match(notes, "Missing values", all = FALSE)
  expect_equal(fit$alpha, 1 + 500 / sum(log(values)), tolerance = 0.003)
})

test_that("a comparison rejects a wrong model", {
  graph <- rgm_sample("barabasi-albert n=300 m=2", seed = 1)
  expect_true(suppressMessages(rgm_compare(graph, "gnp", seed = 2))$models$rejected)
})

test_that("planted blocks are found, for nodes that count from 1", {
  graph <- rgm_sample("block", sizes = c(60, 40), probabilities = c(0.4, 0.01), seed = 1)
  found <- suppressMessages(rgm_fit(graph, "block", certainty = TRUE, seed = 1))$partition
  expect_identical(found$node, 1:100)
  expect_identical(rle(found$block)$lengths, c(60L, 40L))
})

test_that("a long name leaves room for the plot of goodness of fit", {
  name <- strrep("grade", 20)
  graph <- rgm_annotate(school, nodes = stats::setNames(list(rgm_nodes(school)$grade), name))
  goodness <- suppressMessages(rgm_gof(rgm_ergm(graph ~ edges + nodematch(name)), seed = 1))
  grDevices::pdf(NULL)
  on.exit(grDevices::dev.off())
  expect_no_error(plot(goodness))
})

test_that("a fitted ERGM remembers its missing pairs", {
  ties <- rgm_as(rgm_sample("gnp", n = 30, p = 0.3, seed = 1), "matrix")
  whole <- ties
  ties[1, -1] <- ties[-1, 1] <- NA
  fit <- rgm_ergm(ties ~ edges)
  check <- rgm_gof(whole, ~ sociality(nodes = 1), model = fit$fitted, samples = 20, seed = 1)
  expect_equal(c(check$observed, check$mean), c(0, 0))
  expect_refusal(rgm_test(whole, ~triangle, null = fit), "missing pairs")
})

test_that("a partition that is named by the nodes' numbers is matched to them", {
  ring <- rgm_graph(cbind(1:12, c(2:12, 1)), format = "edges")
  halves <- stats::setNames(rep(1:2, each = 6), 1:12)
  fit <- suppressMessages(rgm_fit(ring, "block", partition = halves[sort(names(halves))]))
  expect_equal(unname(coef(fit)), c(5 / 15, 2 / 36, 5 / 15))
})

test_that("a pseudo-likelihood fit makes its model when it is needed", {
  net <- rgm_example("school", "network")
  fit <- suppressMessages(rgm_ergm(net ~ edges + gwesp(0.25, fixed = TRUE), pseudo = TRUE))
  expect_null(fit[["fitted"]])
  expect_match(as.character(rgm_model(fit)), sprintf("%.5f", trunc(coef(fit)[[1]] * 1e5) / 1e5))
})
