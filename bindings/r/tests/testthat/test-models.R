test_that("every model of the registry samples, and survives saving", {
  for (spec in rgm_models()$example) {
    model <- rgm_model(spec, seed = 1)
    graph <- rgm_sample(model, seed = 2)
    expect_gt(rgm_edge_count(graph), 0)
    expect_same_graph(rgm_sample(reloaded(model), seed = 2), graph)
  }
})

test_that("parameters from R are those of a spec", {
  same <- function(spec, ...) {
    expect_same_graph(rgm_sample(..., seed = 3), rgm_sample(spec, seed = 3))
  }
  same("gnm n=10 m=7 directed", "gnm", n = 10, m = 7, directed = TRUE, loops = FALSE)
  same("gnp n=100000 p=0.00001", "gnp", n = 1e5, p = 1e-5)
  same("barabasi-albert n=4 m=1 order=3,2,1,0", "barabasi_albert", n = 4, m = 1, order = 4:1)
  same("configuration degrees=1,1,0 in-degrees=0,1,1 directed", "configuration",
    degrees = c(1L, 1L, 0L), in_degrees = c(0, 1, 1), directed = TRUE
  )
  arcs <- rgm_sample("block", sizes = 1:2, probabilities = rbind(0:1, 0), directed = TRUE)
  expect_identical(as.matrix(arcs), rbind(c(0, 1, 1), 0, 0))
})

test_that("bad parameters are refused", {
  expect_refusal(rgm_sample("gnp", n = 10, p = 1.5), "p is 1.5")
  expect_refusal(rgm_sample("gnp", n = 10, p = NA))
  expect_refusal(rgm_sample("gnp", n = 10, p = c(0.1, 0.2)))
  expect_refusal(rgm_sample("gnp", 10, 0.1), "must be named")
  expect_refusal(rgm_sample("gnp", n = 10, p = "0.1 directed"))
  expect_refusal(rgm_sample("gnp", n = 10, p = 0.1, drected = TRUE), "drected")
  expect_refusal(rgm_sample("gnp", n = 10, p = 0.1, seed = -1), "seed")
  expect_refusal(rgm_sample("configuration", degrees = factor(c(1, 1))))
})

test_that("a stream, and its parts, are the sample's edges", {
  edges <- NULL
  for (part in 1:3) {
    add <- function(some) edges <<- rbind(edges, some)
    rgm_stream("gnp", add, n = 2000, p = 0.05, part = part, parts = 3, seed = 4)
  }
  expect_identical(edges, rgm_edges(rgm_sample("gnp n=2000 p=0.05", seed = 4)))
  expect_refusal(rgm_stream("tree n=5", identity, parts = 2), "one seed")
})

test_that("a model writes the graph that it samples", {
  file <- tempfile(fileext = ".gml")
  on.exit(unlink(file))
  rgm_write(rgm_model("tree n=30"), file, seed = 5)
  expect_identical(rgm_edges(rgm_read(file)), rgm_edges(rgm_sample("tree n=30", seed = 5)))
})

test_that("closed forms count nodes from 1", {
  figures <- rgm_theory("chung-lu", weights = c(1, 2, 3, 4), pair = c(1, 2))$figures
  expect_equal(figures$value[figures$name == "edge_probability"], 1 * 2 / 10)
})

test_that("a sweep follows the one parameter that has several values", {
  sweep <- rgm_sweep("gnp", n = 6, p = 0:1, statistics = ~triangles)
  expect_equal(sweep$mean, c(0, choose(6, 3)))
  expect_refusal(rgm_sweep("gnp", n = 5:6, p = 0:1))
})

test_that("degrees are realised or refused", {
  expect_false(rgm_is_graphical(c(3, 3, 1, 1)))
  expect_true(rgm_is_graphical(c(1, 0), c(0, 1)))
  expect_identical(rgm_degrees(rgm_from_degrees(c(3, 2, 2, 1))), c(3, 2, 2, 1))
})
