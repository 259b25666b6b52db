# Samples a small world, fits G(n,p) to it, and tests its triangles, with no packages:
#
#     PKG_CPPFLAGS=$(pkg-config --cflags rgm) PKG_LIBS=$(pkg-config --libs rgm) R CMD SHLIB glue.c
#     Rscript example.R

dyn.load(paste0("glue", .Platform$dynlib.ext))

# Numeric columns of a result's table, as a data frame.
read_table <- function(result, table, columns) {
  data.frame(sapply(columns, function(name) .Call("result_column", result, table, name),
                    simplify = FALSE))
}

spec <- c(commandArgs(trailingOnly = TRUE), "watts-strogatz n=200 k=6 p=0.1")[1]
graph <- .Call("sample_graph", spec, 1)
edges <- matrix(.Call("graph_ends", graph), ncol = 2, byrow = TRUE)  # Nodes count from 0.
cat(sprintf("%d edges, whose ends sum to %.0f\n", nrow(edges), sum(edges)))

fit <- .Call("fit_model", "gnp", graph)
cat(sprintf("p = %.6f\n", read_table(fit, "parameters", "estimate")$estimate))

# This is the test that `rgm motifs --size 3 --samples 199 --seed 2` runs.
test <- .Call("test_motifs", graph, 3, 199, 2)
motifs <- read_table(test, "motifs", c("id", "observed", "z"))
cat(with(motifs, sprintf("motif %.0f: %.0f observed, z = %.3f\n", id, observed, z)), sep = "")
