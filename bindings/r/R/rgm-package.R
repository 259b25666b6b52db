#' Random graph models, null tests and ERGMs
#'
#' Every function that takes a graph takes an igraph or network object, a base or sparse matrix, a
#' data frame of edges, or an [rgm_graph()]. Nodes count from 1.
#'
#' | To | Use |
#' |---|---|
#' | Draw a random graph | [rgm_sample()], [rgm_rewire()]; [rgm_models()] lists the models |
#' | Describe a graph | [rgm_stats()], [rgm_summary()], [rgm_node_table()], [rgm_orbits()] |
#' | Ask whether a pattern is more than chance | [rgm_test()], [rgm_motifs()], [rgm_project()] |
#' | Fit a model | [rgm_ergm()], [rgm_fit()], [rgm_powerlaw()] |
#' | Check a model | [rgm_gof()], [rgm_compare()], [rgm_theory()], [rgm_sweep()] |
#' | Read, write and convert | [rgm_read()], [rgm_write()], [rgm_graph()], [rgm_as()] |
#'
#' @section Random numbers:
#' A function that needs random numbers takes a seed from R's generator, so [set.seed()] makes it
#' repeat. With its argument `seed` it leaves R's generator alone, and gives what the tool `rgm` and
#' the Python package give for that seed. Results never depend on the number of threads.
#'
#' @section Options:
#' * `rgm.threads`: the most threads that a call may use. The default is all the cores. Set it to 1
#'   when `parallel::mclapply()` already uses them.
#' * `rgm.memory_limit`: work that needs more bytes than this is refused. The default is what the
#'   machine has.
#'
#' @section Conditions:
#' An error has the class `rgm_error`, and one of `rgm_argument_error`, `rgm_data_error` (there is
#' no answer for these data), `rgm_file_error`, `rgm_format_error`, `rgm_memory_error` and
#' `rgm_overflow_error`. A note on what was assumed or left out is a message of class `rgm_note`,
#' and the forecast of a long wait is one of class `rgm_notice`. A fit that did not converge, or a
#' chain that did not mix, gives a warning of class `rgm_warning`. Ctrl-C stops any long call.
#'
#' @section Saving:
#' Graphs, models and results survive [saveRDS()], and the trip to and from parallel workers.
#'
#' @examples
#' set.seed(1)
#' graph <- rgm_sample("watts-strogatz", n = 200, k = 6, p = 0.1)
#' rgm_test(graph, ~ transitivity + mean_distance, samples = 99)
#'
#' tryCatch(rgm_sample("gnp", n = 10, p = 1.5), rgm_error = conditionMessage)
#' @importFrom stats coef confint logLik nobs predict simulate vcov
#' @useDynLib rgm, .registration = TRUE, .fixes = "C_"
"_PACKAGE"

#' Example networks
#'
#' Three made-up networks, each drawn from one of the library's own models.
#'
#' * `"school"`: friendships among pupils, who have a `grade` and a `sex`. They are from the ERGM
#'   `edges + nodematch("grade") + nodematch("sex") + gwesp(0.25, fixed = TRUE)` with the
#'   coefficients -5.2, 1.6, 0.6 and 0.9. The tables are `friends.csv` and `pupils.csv` in
#'   `system.file("extdata", package = "rgm")`.
#' * `"regulation"`: 150 genes and which regulates which, from a directed ERGM that favours
#'   feed-forward loops and forbids mutual pairs.
#' * `"islands"`: which of 30 species live on which of 18 islands, from the two-mode beta model.
#'   Some islands are richer and some species commoner, and there is no other structure.
#'
#' @param name Which network.
#' @param output Its class, as for [rgm_as()].
#' @return A graph.
#' @examples
#' rgm_example("school")
#' rgm_example("islands", "matrix")[1:5, 1:5]
#' @export
rgm_example <- function(name, output = "rgm") {
  graph <- switch(one_of(name, c("school", "regulation", "islands")),
    school = {
      folder <- system.file("extdata", package = "rgm")
      nodes <- file.path(folder, "pupils.csv")
      rgm_read(file.path(folder, "friends.csv"), nodes = nodes, directed = FALSE)
    },
    regulation = rgm_annotate(
      rgm_sample("ergm",
        formula = ~ edges + mutual + gwesp(0.1, fixed = TRUE),
        coefficients = c(-4.8, -Inf, 1.3), n = 150, directed = TRUE, seed = 1
      ),
      names = paste0("gene", 1:150)
    ),
    islands = rgm_annotate(
      rgm_sample("two-mode-beta", weights = 12 / 1:18, second_weights = 4 / 1:30, seed = 1),
      names = c(paste0("island", 1:18), paste0("species", 1:30))
    )
  )
  rgm_as(graph, output)
}
