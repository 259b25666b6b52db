/* The lattices that the small-world index omega compares a graph's clustering with. Both ignore
 * direction, and lay the nodes on a ring. */
#ifndef RGM_INFERENCE_LATTICE_H
#define RGM_INFERENCE_LATTICE_H

#include "graph/graph.h"

/* The ring lattice with the graph's numbers of nodes and edges. It joins the nodes one step apart,
 * then two, and so on. The last round is spread evenly. */
rgm_status rgm_ring_lattice(rgm_context *context, const rgm_graph *graph, rgm_graph **lattice);

/* The lattice with the graph's degrees, as Sporns and Zwi (2004) make it: the nodes take random
 * places, and swaps are made that shorten the edges, until hardly any such swap is left. */
rgm_status rgm_degree_lattice(rgm_context *context, const rgm_graph *graph, rgm_graph **lattice);

#endif
