/** @file
 * The whole API of librgm, but for gsl.h.
 */
#ifndef RGM_RGM_H
#define RGM_RGM_H

#include <rgm/attributes.h>
#include <rgm/base.h>
#include <rgm/context.h>
#include <rgm/engine.h>
#include <rgm/ergm.h>
#include <rgm/fit.h>
#include <rgm/goodness.h>
#include <rgm/graph.h>
#include <rgm/io.h>
#include <rgm/model.h>
#include <rgm/models.h>
#include <rgm/motif.h>
#include <rgm/node_stats.h>
#include <rgm/null.h>
#include <rgm/orbits.h>
#include <rgm/powerlaw.h>
#include <rgm/project.h>
#include <rgm/registry.h>
#include <rgm/result.h>
#include <rgm/rewire.h>
#include <rgm/stats.h>
#include <rgm/terms.h>
#include <rgm/theory.h>

#endif
