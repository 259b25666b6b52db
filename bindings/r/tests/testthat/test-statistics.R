test_that("statistics are igraph's", {
  skip_if_not_installed("igraph")
  peer <- rgm_as(school, "igraph")
  stats <- rgm_stats(peer)
  expect_equal(stats$transitivity, igraph::transitivity(peer))
  expect_equal(stats$mean_distance, igraph::mean_distance(peer))
  expect_equal(rgm_distances(peer)$diameter, igraph::diameter(peer))
  expect_equal(rgm_degrees(peer), igraph::degree(peer))
  expect_equal(rgm_coreness(peer), igraph::coreness(peer))
  expect_equal(rgm_components(peer), igraph::components(peer)$membership)
  expect_equal(rgm_clustering(peer), igraph::transitivity(peer, "local", isolates = "zero"))
  expect_equal(rgm_orbits(peer)$o3, igraph::count_triangles(peer))
  expect_equal(igraph::vcount(rgm_largest_component(peer)), max(igraph::components(peer)$csize))
  arcs <- rgm_as(genes, "igraph")
  expect_equal(rgm_degrees(arcs, "in"), igraph::degree(arcs, mode = "in"))
  expect_equal(sort(rgm_census(arcs, all_triads = TRUE)$observed), sort(igraph::triad_census(arcs)))
})

test_that("tables count nodes from 1", {
  tree <- rgm_sample("tree n=6", seed = 1)
  expect_identical(rgm_node_table(tree)$node, 1:6)
  expect_identical(rgm_orbits(tree)$node, 1:6)
  expect_setequal(unlist(rgm_edge_orbits(tree)[c("source", "target")]), 1:6)
  expect_setequal(unlist(rgm_project(unname(islands))[c("source", "target")]), 1:18)
})

test_that("a projection counts the shared neighbours", {
  pairs <- rgm_project(islands, mode = 2)
  expect_equal(pairs$shared, crossprod(islands)[cbind(pairs$source, pairs$target)])
  expect_identical(rgm_names(rgm_backbone(islands)), rownames(islands))
})

test_that("a formula's arguments are R code", {
  nodes <- rgm_nodes(school)
  degrees <- rgm_degrees(school)
  wanted <- 0:2
  which <- "grade"
  expect_equal(unname(rgm_summary(school ~ degree(wanted))), tabulate(degrees + 1, 3))
  ways <- c(~ nodecov(which), ~ nodecov(grade), ~ nodecov(~grade), ~ nodecov(nodes$grade))
  for (formula in ways) {
    expect_equal(unname(rgm_summary(school, formula)), sum(degrees * nodes$grade))
  }
  expect_equal(
    rgm_summary(school ~ nodecov(~ grade^2)), c("nodecov.grade^2" = sum(degrees * nodes$grade^2))
  )
  expect_named(rgm_summary(school ~ nodefactor("grade", levels = I(9))), "nodefactor.grade.9")
  expect_named(rgm_summary(school ~ nodefactor("sex", levels = -2)), "nodefactor.sex.F")
  odd <- rgm_annotate(school, nodes = list("a \"b\" \\ + c" = nodes$grade))
  expect_equal(unname(rgm_summary(odd ~ nodecov("a \"b\" \\ + c"))), sum(degrees * nodes$grade))
  expect_refusal(rgm_summary(school ~ nodematch("house")), "grade")
  expect_refusal(rgm_summary(school ~ nonsense(3)), "nonsense")
  expect_refusal(rgm_summary(school ~ edges * triangle), "a:b")
})

test_that("a term keeps its arguments under its other name", {
  expect_equal(
    rgm_summary(genes ~ dgwesp(0.5, fixed = TRUE, type = "OSP") + desp(1:2)),
    rgm_summary(genes ~ gwesp(0.5, fixed = TRUE, type = "OSP") + esp(1:2))
  )
  expect_equal(rgm_summary(school ~ nodemain(~grade)), rgm_summary(school ~ nodecov("grade")))
  expect_equal(rgm_summary(school ~ mm(~sex)), rgm_summary(school ~ mm("sex")))
})

test_that("levels follow a factor's own order, and may be chosen by size", {
  grade <- rgm_nodes(school)$grade
  ends <- as.vector(tapply(rgm_degrees(school), grade, sum))
  values <- function(formula) unname(rgm_summary(school, formula))
  reversed <- factor(grade, c(99, sort(unique(grade), decreasing = TRUE)))
  expect_equal(values(~ nodefactor(~ factor(grade + 1))), ends[-1])
  expect_equal(values(~ nodefactor(reversed)), rev(ends)[-1])
  expect_equal(values(~ nodefactor(levels = 1:2, reversed)), rev(ends)[1:2])
  expect_equal(values(~ nodefactor(reversed, levels = NULL)), rev(ends))
  expect_equal(values(~ nodemix(reversed)), values(~ nodemix(~ -grade)))
  expect_equal(values(~ nodefactor("grade", levels = NULL)), ends)
  size <- rep(c("few", "most", "some"), c(10, length(grade) - 30, 20))
  ends <- as.vector(tapply(rgm_degrees(school), size, sum))
  expect_equal(values(~ nodefactor(size, levels = -LARGEST)), ends[-2])
  expect_equal(values(~ nodefactor(size, levels = SMALLEST)), ends[1])
})

test_that("a covariate is matched by name, or else by position", {
  ties <- as.matrix(genes)
  gap <- outer(1:150, 1:150, function(from, to) from - 2 * to)
  expect_equal(rgm_summary(genes ~ edgecov(gap)), c(edgecov.gap = sum(ties * gap)))
  dimnames(gap) <- dimnames(ties)
  expect_equal(unname(rgm_summary(genes ~ edgecov(gap[150:1, 150:1]))), sum(ties * gap))
  cover <- unname(row(islands) * col(islands))
  expect_equal(unname(rgm_summary(islands ~ edgecov(cover))), sum(islands * cover))
  gap[1, 2] <- NA
  expect_refusal(rgm_summary(genes ~ edgecov(gap)), "NA")
})

test_that("a test's figures are those of its distribution", {
  test <- rgm_test(school ~ triangle, null = "edges", samples = 199, seed = 1)
  values <- rgm_details(test)$distribution$triangle
  expect_s3_class(test, "data.frame")
  expect_length(values, 199)
  expect_equal(test$mean, mean(values))
  expect_equal(test$p_over, (1 + sum(values >= test$observed)) / 200)
  expect_refusal(rgm_test(school, samples = 0), "samples")
})

test_that("a function is a statistic, and gets the class that was given", {
  triangles <- function(table) sum(diag(table %*% table %*% table)) / 6
  table <- as.matrix(rgm_sample("gnm n=20 m=60", seed = 1))
  ours <- rgm_test(table, ~triangle, samples = 49, seed = 2)
  own <- rgm_test(table, triangles, samples = 49, seed = 2)
  expect_identical(own$name, "triangles")
  figures <- c("observed", "mean", "sd", "p_over")
  expect_equal(own[figures], ours[figures])
  several <- list(size = function(x) c(rows = nrow(x), ones = sum(x)), none = function(x) NA)
  test <- suppressMessages(rgm_test(islands, several, samples = 19))
  expect_identical(test$name, c("size.rows", "size.ones", "none"))
  expect_identical(test$mean, c(18, sum(islands), NA))
})

test_that("a statistic may keep its graphs, and its errors get through", {
  kept <- list()
  keep <- function(graph) length(kept <<- c(kept, list(graph)))
  rgm_test(school, keep, samples = 9)
  gc()
  expect_length(unique(lapply(utils::tail(kept, 9), rgm_edges)), 9)
  for (graph in kept) expect_identical(rgm_degrees(graph), rgm_degrees(school))
  calls <- 0
  failing <- function(graph) {
    if ((calls <<- calls + 1) == 5) stop(errorCondition("mine", class = "my_error"))
    1
  }
  expect_error(rgm_test(school, failing), class = "my_error")
  expect_identical(calls, 5)
  expect_refusal(rgm_test(school, function(graph) seq_len(calls <<- calls + 1)), "as many values")
  expect_refusal(rgm_test(school, function(graph) "many"), "must give numbers")
})

test_that("a null keeps what it says, in the class that was given", {
  shuffled <- rgm_rewire(islands, seed = 1)
  expect_identical(c(rowSums(shuffled), colSums(shuffled)), c(rowSums(islands), colSums(islands)))
  expect_false(identical(shuffled, islands))
  for (graph in simulate(rgm_null(school, "mixing(grade)"), 2)) {
    expect_identical(rgm_summary(graph ~ nodemix("grade")), rgm_summary(school ~ nodemix("grade")))
  }
  expect_warning(rgm_rewire(genes, trials_per_edge = 0.05, seed = 1), class = "rgm_warning")
})

test_that("rewiring keeps mutual pairs only when asked, as the tool does", {
  ring <- rgm_as(rgm_sample("watts-strogatz", n = 100, k = 4, p = 0, seed = 1), "matrix")
  arcs <- rgm_graph(ring, directed = TRUE)
  expect_equal(rgm_summary(rgm_rewire(arcs, "mutual", seed = 1) ~ mutual), c(mutual = 200))
  # By chance about 4^2 / 2 = 8 pairs are mutual.
  expect_lt(rgm_summary(rgm_rewire(arcs, seed = 1) ~ mutual), 40)
})

test_that("the feed-forward loop that the model favours is the motif", {
  motifs <- rgm_motifs(genes, samples = 199, seed = 1)
  expect_identical(motifs$triad[which.max(motifs$z)], "030T")
})

test_that("pairs that were not observed are never dropped quietly", {
  table <- as.matrix(genes)
  table[1, 2] <- NA
  expect_refusal(rgm_test(table), "missing = FALSE")
  expect_refusal(rgm_fit(table, "gnp"), "not observed")
  expect_message(rgm_summary(table ~ edges), "not observed", class = "rgm_note")
  expect_silent(rgm_summary(rgm_graph(table, missing = FALSE) ~ edges))
  marked <- rgm_graph(genes, missing = data.frame(from = "gene1", to = "gene2"))
  expect_identical(as.matrix(marked), table)
})

test_that("instances are the pattern's subgraphs, and colours split the census", {
  table <- unname(as.matrix(genes))
  loops <- rgm_instances(table, 38)
  expect_equal(nrow(loops), sum(table %*% table * table))
  for (ends in list(1:2, 2:3, c(1, 3))) expect_true(all(table[as.matrix(loops[ends])] == 1))
  expect_identical(nrow(rgm_instances(genes, "feed-forward loop", limit = 2)), 2L)
  coloured <- rgm_census(school, node_colors = "sex")
  expect_gt(nrow(coloured), 2)
  expect_equal(unname(c(tapply(coloured$observed, coloured$id, sum))), rgm_census(school)$observed)
  expect_type(suppressMessages(rgm_census(rgm_sample("tree n=12"), 8))$id, "character")
})

test_that("a variable does not overwrite the attribute of its name", {
  g <- rgm_annotate(rgm_sample("gnp", n = 3, p = 1), nodes = list(age = c(1, 2, 3)))
  age <- c(10, 20, 30)
  expect_error(rgm_summary(g ~ nodecov(age) + nodecov("age")), "rename the variable")
  expect_equal(unname(rgm_summary(g ~ nodecov(age))), 120)
})
