/* Compares fits with those of statnet's ergm 4.12.0, in the table ergm/fits.tsv of the test data.
 */
#ifndef RGM_TESTS_STATNET_FITS_H
#define RGM_TESTS_STATNET_FITS_H

#include "support/suite.h"

/* A network of that folder with its attributes, or NULL after reporting a skip. */
rgm_graph *statnet_network(const char *name);

/* Fits the table's model of this name. Where ergm has estimates, each must be within 0.3 standard
 * errors of their mean over its seeds, each standard error within 20%, and the log-likelihood
 * within 1.5; the pseudo-likelihood estimates must agree to 4 digits. Where it has none, a model
 * that is named degenerate must be called so, and any other must give graphs that match the data.
 */
void assert_fit_agrees(const char *model);

#endif
