test_that("set.seed() makes a run repeat, and a seed leaves R's generator alone", {
  run <- function() list(rgm_edges(rgm_sample("gnm n=50 m=99")), rgm_test(school, samples = 19))
  set.seed(1)
  first <- suppressMessages(run())
  expect_false(identical(suppressMessages(run()), first))
  set.seed(1)
  expect_identical(suppressMessages(run()), first)
  state <- .Random.seed
  again <- suppressMessages(rgm_test(school, samples = 19, seed = rgm_details(first[[2]])$seed))
  expect_identical(again, first[[2]])
  expect_identical(.Random.seed, state)
})

test_that("results do not depend on the threads, and the memory limit holds", {
  old <- options(rgm.threads = 1, rgm.memory_limit = NULL)
  on.exit(options(old))
  alone <- rgm_test(school ~ triangle, seed = 1)
  options(rgm.threads = 2)
  expect_identical(rgm_test(school ~ triangle, seed = 1), alone)
  options(rgm.memory_limit = 1e6)
  expect_error(rgm_sample("gnm n=100000 m=10000000"), class = "rgm_memory_error")
})

test_that("graphs survive both of R's formats", {
  for (graph in list(awkward, rgm_graph(islands), rgm_sample("geometric n=30 r=0.3"))) {
    for (version in 2:3) {
      expect_same_graph(reloaded(reloaded(graph, version)), graph)
    }
  }
  expect_error(rgm_edges(structure(list(handle = 1), class = "rgm_graph")), "damaged")
})

test_that("fits and nulls survive, and draw the same graphs", {
  near <- abs(outer(1:150, 1:150, "-")) < 20
  models <- list(
    rgm_ergm(genes ~ edges + edgecov(near), seed = 1),
    rgm_ergm(school ~ edges + gwesp(0.25, fixed = TRUE), quick = TRUE, seed = 1),
    rgm_fit(genes, "chung-lu"), rgm_null(school, "mixing(sex)"),
    rgm_model("regular n=60 d=12", trials = 1e5)
  )
  for (model in models) {
    for (version in 2:3) {
      expect_same_graph(simulate(reloaded(model, version), seed = 2), simulate(model, seed = 2))
    }
  }
})

test_that("a new session loads the package to read a graph", {
  file <- tempfile()
  on.exit(unlink(file))
  saveRDS(school, file)
  code <- sprintf("print(readRDS(%s))", deparse(file))
  printed <- system2(file.path(R.home("bin"), "Rscript"), c("-e", shQuote(code)), stdout = TRUE)
  expect_match(printed[1], "138 edges")
})

test_that("graphs and fits go to forked workers and back", {
  skip_on_os("windows")
  work <- function(seed) rgm_fit(rgm_rewire(school, seed = seed), "beta", seed = seed)
  quietly <- function(seed) suppressMessages(work(seed))
  fits <- parallel::mclapply(1:2, quietly, mc.cores = 2)
  expect_same_graph(simulate(fits[[2]], seed = 1), simulate(quietly(2), seed = 1))
})

test_that("an interrupt stops a call that would take hours", {
  skip_on_os("windows")
  graph <- rgm_sample("gnm n=3000 m=30000", seed = 1)
  caught <- tryCatch(
    {
      system(sprintf("(sleep 1; kill -INT %d)", Sys.getpid()), wait = FALSE)
      rgm_test(graph, ~mean_distance, samples = 1e4)
    },
    interrupt = function(condition) "interrupted"
  )
  expect_identical(caught, "interrupted")
  expect_identical(rgm_edge_count(graph), 30000)
})

test_that("a long wait is foretold, and a handler may leave the call", {
  graph <- rgm_sample("gnm n=3000 m=30000", seed = 1)
  notice <- tryCatch(rgm_test(graph, ~mean_distance, samples = 1e4), rgm_notice = conditionMessage)
  expect_match(notice, "will take")
})

test_that("an error names the user's call, and advises R's arguments", {
  error <- expect_refusal(rgm_summary(school ~ edges + offset(nodematch("none"))))
  expect_identical(error$call[[1]], quote(rgm_summary))
  expect_refusal(rgm_ergm(school ~ edges + offset(nodematch("sex"))), "offsets = ")
  expect_refusal(rgm_motifs(genes, induced = NA), "induced must be TRUE or FALSE")
})

test_that("no name can mask another package's", {
  expect_match(getNamespaceExports("rgm"), "^rgm_")
})

test_that("the glue survives a collection at every allocation", {
  gctorture(TRUE)
  on.exit(gctorture(FALSE))
  table <- .Call(C_call, "rgm_degree_table", new_context(), list(graph = awkward$handle))
  columns <- .Call(C_graph_attributes, awkward$handle, FALSE)
  gctorture(FALSE)
  expect_identical(table$result$tables$degrees$count, rgm_degree_table(awkward)$count)
  expect_identical(columns, node_attributes(awkward))
})
