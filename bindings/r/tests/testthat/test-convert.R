test_that("igraph and network objects hold all of a graph", {
  for (class in c("igraph", "network")) {
    skip_if_not_installed(class)
    expect_same_graph(rgm_graph(rgm_as(awkward, class)), awkward)
    expect_identical(as.matrix(rgm_graph(rgm_as(islands, class))), islands)
    expect_identical(rgm_node_count(rgm_as(matrix(0, 3, 3), class)), 3)
    expect_identical(rgm_node_count(rgm_as(matrix(0, 0, 0), class)), 0)
  }
})

test_that("igraph and network agree with us on the matrix", {
  skip_if_not_installed("igraph")
  skip_if_not_installed("network")
  ours <- as.matrix(genes)
  expect_equal(igraph::as_adjacency_matrix(igraph::as.igraph(genes), sparse = FALSE), ours)
  expect_equal(as.matrix(network::as.network(genes)), ours)
  expect_equal(rgm_as(igraph::graph_from_adjacency_matrix(ours), "matrix"), ours)
  expect_equal(rgm_as(network::network(ours), "matrix"), ours)
  expect_equal(rgm_as(network::network(islands, bipartite = TRUE), "matrix"), islands)
})

test_that("a network's deleted and missing edges keep the attributes in line", {
  skip_if_not_installed("network")
  net <- network::network.initialize(4)
  net <- network::add.edges(net, c(1, 2, 3, 4), c(2, 3, 4, 1))
  net <- network::set.edge.attribute(net, "weight", c(10, 20, 30, 40))
  net <- network::delete.edges(net, 1)
  net[3, 4] <- NA
  expect_equal(rgm_as(net, "matrix"), rbind(0, c(0, 0, 20, 0), c(0, 0, 0, NA), c(40, 0, 0, 0)))
  expect_equal(network::network.naedgecount(rgm_as(net, "network")), 1)
})

test_that("an attribute that is not a vector is left out, with a note", {
  skip_if_not_installed("igraph")
  ring <- igraph::set_vertex_attr(igraph::make_ring(3), "sets", value = list(1:2, 1:3, 1))
  expect_message(graph <- rgm_graph(ring), "sets is left out", class = "rgm_note")
  expect_named(rgm_nodes(graph), "id")
})

test_that("a matrix gives the direction, the weights and the modes", {
  weights <- rbind(c(1, 2, 0), c(2, 0, 0.5), c(0, 0.5, 0))
  expect_false(rgm_is_directed(weights))
  expect_identical(rgm_edge_count(weights), 3)
  expect_identical(rgm_as(weights, "matrix"), weights)
  weights[3, 2] <- 0.5 + 1e-9
  expect_false(rgm_is_directed(weights))
  weights[3, 2] <- 0.6
  expect_true(rgm_is_directed(weights))
  expect_refusal(rgm_graph(weights, directed = FALSE), "not symmetric")
  expect_identical(rgm_modes(islands[1:4, 1:4]), rep(1:2, each = 4))
  expect_identical(as.matrix(awkward)["007", 1], 7.5)
})

test_that("columns are matched to rows by name", {
  table <- as.matrix(genes)
  expect_identical(rgm_as(table[, 150:1], "matrix"), table)
})

test_that("a matrix that could list edges is refused until it is settled", {
  edges <- cbind(1:3, 2:4)
  expect_refusal(rgm_graph(edges), "format = \"edges\"")
  expect_identical(rgm_edges(rgm_graph(edges, format = "edges")), edges)
  expect_identical(rgm_node_count(rgm_graph(edges, two_mode = TRUE)), 5)
  expect_refusal(rgm_graph(edges - 1, format = "edges"), "count from 1")
  expect_refusal(rgm_graph(edges, format = "edges", n = 3), "node 4, but n is 3")
})

test_that("sparse matrices of every kind are read as their dense ones", {
  skip_if_not_installed("Matrix")
  for (dense in list(as.matrix(school), as.matrix(awkward), islands, diag(3))) {
    expect_equal(rgm_as(Matrix::Matrix(dense, sparse = TRUE), "matrix"), dense)
    expect_equal(as.matrix(rgm_as(dense, "sparse")), dense)
  }
  pattern <- Matrix::sparseMatrix(1:2, 2:3, dims = c(3, 3))
  expect_identical(rgm_edges(pattern), cbind(1:2, 2:3))
})

test_that("data frames hold all of a graph", {
  again <- rgm_graph(as.data.frame(awkward), nodes = rgm_nodes(awkward), directed = TRUE)
  expect_same_graph(again, awkward)
  expect_identical(suppressMessages(rgm_as(as.data.frame(islands), "matrix")), islands)
})

test_that("a frame that holds a matrix is treated as one", {
  expect_true(is.matrix(suppressMessages(rgm_rewire(as.data.frame(islands)))))
  for (table in list(islands, as.matrix(genes))) {
    table[2, 3] <- NA
    expect_identical(suppressMessages(rgm_as(as.data.frame(table), "matrix")), table)
  }
})

test_that("a frame's ids stay what they are", {
  for (ids in list(0:2, 1:3, c(7, 1e5, 2e10))) {
    frame <- data.frame(from = ids[1:2], to = ids[2:3])
    graph <- suppressMessages(rgm_graph(frame, directed = TRUE))
    expect_equal(as.numeric(rgm_nodes(graph)$id), ids)
    expect_equal(as.numeric(rgm_node_table(graph)$node), ids)
  }
})

test_that("a frame's error names its row", {
  ties <- data.frame(from = c("a", "b", "c"), to = c("b", "c", "a"), weight = c("1", "2", "x"))
  expect_error(rgm_graph(ties), "row 3", class = "rgm_format_error")
})

test_that("files hold all of a graph, and their losses are told", {
  file <- tempfile(fileext = ".graphml")
  on.exit(unlink(file))
  rgm_write(awkward, file)
  expect_same_graph(rgm_read(file), awkward)
  expect_message(rgm_write(school, file, "metis"), class = "rgm_note")
  expect_error(rgm_write(school, file, "metis", lossless = TRUE), class = "rgm_format_error")
  expect_error(rgm_read(tempfile()), class = "rgm_file_error")
  numbered <- rgm_sample("tree", n = 6, seed = 1)
  rgm_write(numbered, file, "csv")
  expect_equal(utils::read.csv(file, comment.char = "#")[1:2], as.data.frame(numbered))
  sparse <- rgm_sample("gnm n=9 m=2", seed = 1)
  rgm_write(sparse, file, "edges")
  expect_same_graph(rgm_read(file), sparse)
})

test_that("subgraphs count from 1, and keep the missing pairs", {
  table <- as.matrix(genes)
  table[2, 5] <- NA
  expect_identical(rgm_subgraph(table, nodes = c(5, 2, 9)), table[c(5, 2, 9), c(5, 2, 9)])
  expect_identical(rgm_subgraph(table, nodes = c("gene2", "gene1")), table[2:1, 2:1])
  expect_identical(rgm_names(rgm_subgraph(rgm_sample("tree", n = 5), nodes = 4:5)), c("4", "5"))
  expect_identical(rgm_edges(rgm_subgraph(genes, edges = 2:3)), rgm_edges(genes)[2:3, ])
  expect_refusal(rgm_subgraph(genes, nodes = 0))
  expect_refusal(rgm_subgraph(genes, nodes = "nobody"))
})

test_that("igraph's names are kept even if they are 1, 2, 3", {
  skip_if_not_installed("igraph")
  path <- igraph::graph_from_data_frame(data.frame(1:2, 2:3, weight = c(5, 7)), directed = FALSE)
  expect_identical(igraph::vertex_attr(rgm_simplify(path), "name"), c("1", "2", "3"))
  tie <- rgm_annotate(rgm_graph(cbind(1, 2), format = "edges", n = 3), names = c(3, 2, 1))
  expect_equal(unname(rgm_summary(tie ~ edgecov(path))), 7)
})

test_that("a matrix labelled 1, 2, 3 is not matched by position to those names in another order", {
  tie <- rgm_annotate(rgm_graph(cbind(1, 2), format = "edges", n = 3), names = c(3, 1, 2))
  apart <- stats::dist(c(0, 1, 10))
  table <- as.matrix(apart)
  expect_refusal(rgm_summary(tie ~ edgecov(table)), "another order")
  expect_refusal(rgm_graph(tie, missing = table), "another order")
  ids <- rgm_names(tie)
  expect_equal(unname(rgm_summary(tie ~ edgecov(table[ids, ids]) + edgecov(apart))), c(10, 1))
  expect_equal(unname(rgm_summary(rgm_annotate(tie, names = letters[1:3]) ~ edgecov(table))), 1)
})

test_that("a matrix of missing pairs has the shape of the graph's", {
  path <- rgm_graph(cbind(1:5, 2:6), format = "edges")
  expect_refusal(rgm_graph(path, missing = cbind(4, 6)), "data frame")
  expect_refusal(rgm_graph(path, missing = rbind(c(1, 5), c(4, 6))), "data frame")
  unseen <- rbind(0, 0, c(1, 0, 0))
  alternating <- rgm_annotate(path, modes = rep(1:2, 3))
  expect_identical(is.na(as.matrix(rgm_graph(alternating, missing = unseen))), unseen == 1)
})

test_that("a number of nodes is refused for named edges", {
  expect_error(rgm_graph(cbind(c("a", "b"), c("b", "c")), n = 5), "n is for")
})
