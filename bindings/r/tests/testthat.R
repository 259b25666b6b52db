library(testthat)
library(rgm)

test_check("rgm")
