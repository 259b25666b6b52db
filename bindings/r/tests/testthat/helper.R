school <- rgm_example("school")
genes <- rgm_example("regulation")
islands <- rgm_example("islands", "matrix")

# A directed graph with a self-loop, a multi-edge, an isolated node, and attributes of every type.
awkward <- rgm_annotate(
  rgm_graph(cbind(c(3, 1, 2, 2, 4), c(1, 2, 2, 1, 1))[c(1:5, 1), ],
    format = "edges", n = 5, directed = TRUE
  ),
  names = c("Zo\u00eb", "NA", "007", "a,\"b\"", "lone"),
  nodes = list(
    age = c(30L, NA, 41L, 7L, 7L), height = c(1, 2, NA, 4, 5),
    member = c(TRUE, NA, FALSE, TRUE, TRUE), code = c("01", "1", NA, "2", "2")
  ),
  edges = list(weight = c(1.5, 2, 3, 4, 5, 6), kind = c("a", "b", NA, "a", "b", "c")),
  weight = "weight"
)

expect_same_graph <- function(actual, expected) {
  for (part in list(rgm_is_directed, rgm_edges, rgm_names, rgm_modes, rgm_strengths)) {
    value_of <- function(graph) tryCatch(part(graph), rgm_argument_error = function(error) NULL)
    testthat::expect_identical(value_of(actual), value_of(expected))
  }
  for (part in list(rgm_nodes, function(graph) rgm_as(graph, "data.frame"))) {
    testthat::expect_mapequal(as.list(part(actual)), as.list(part(expected)))
  }
}

expect_refusal <- function(code, pattern = NULL) {
  testthat::expect_error(code, pattern, class = "rgm_argument_error")
}

reloaded <- function(object, version = 3) {
  unserialize(serialize(object, NULL, version = version))
}
