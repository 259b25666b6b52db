"""Arguments with which each public function succeeds, and the graphs to try it on."""

import itertools

N = 12
RING = [end for u in range(N) for j in (1, 2) for end in (u, (u + j) % N)] + [0, 6, 0, 5]

# Valid arguments by name. A list of options' fields and of other cases is under each function.
VALID = {
    **dict.fromkeys(["flags", "direction", "part", "first", "node", "index", "row", "user"], 0),
    **dict.fromkeys(["layout", "space", "xmax", "trials"], 0),
    **dict.fromkeys(["seed", "threads", "parts", "a", "exponent", "xmin"], 1),
    **dict.fromkeys(["m", "k", "c", "d", "dimension", "blocks", "count"], 2),
    **dict.fromkeys(["p", "r", "within", "between"], 0.3),
    **dict.fromkeys(["in_degrees", "in_weights"]),
    "n": N,
    "alpha": 2.5,
    "size": 3,
    "edges": len(RING) // 2,
    "ends": RING,
    "degrees": [3] * N,
    "weights": [1.5] * N,
    "sizes": [5, 7],
    "probabilities": [0.5, 0.1, 0.1, 0.5],
    "names": [b"n%d" % node for node in range(N)],
    "bytes": b"1 2 3\n2 3 4\n",
    "path": b"output",
    "spec": b"gnp n=12 p=0.3",
    "statistics": b"triangles",
    "table": b"models",
    "column": b"name",
    **dict.fromkeys(["dialect", "of", "code"], 0),
}
# The length of each attribute that a case can name. Each is called `a`, and holds 0, 1, 0, 1, ...
ATTRIBUTES = {"": N, "of edges": len(RING) // 2}
# What the graph "ring annotated" has. Any struct's fields are given as `options.`.
ANNOTATIONS = {
    "options.names": VALID["names"],
    "options.node_attributes": [""],
    "options.node_attribute_count": 1,
    "options.edge_attributes": ["of edges"],
    "options.edge_attribute_count": 1,
    "options.weight": b"a",
}
DEGREES = [{}, {"flags": 1, "in_degrees": [3] * N}]
WEIGHTS = [{}, {"flags": 1, "in_weights": [1.5] * N}]
TESTS = [{"options.samples": 5}, {"options.samples": 5, "options.null_name": b"gnm"}]
COLORED = {"graph": "ring annotated", "options.signs": b"1,0", "options.fraction": 0.5}
COLORED |= {"options.node_colors": b"a", "options.edge_colors": b"a"}
LISTINGS = [{"motif": b"triangle", "limit": 5}, {**COLORED, "motif": b"78/aab/ab", "limit": 0}]
HEAVY_TAIL = {"count": 60, "values": [60 // rank for rank in range(1, 61)], "options.samples": 5}
TWO_MODES = {"n1": N, "n2": N}
CASES = {
    "context_set_memory_limit": [{"bytes": 1000}],
    "attribute_from_reals": [{"name": b"a", "values": [0.5, 2]}],
    "attribute_from_integers": [{"name": b"a", "values": [-1, 2]}],
    "attribute_from_booleans": [{"name": b"a", "values": [0, 1]}],
    "attribute_from_text": [{"name": b"a", "texts": [b"x", None]}],
    "attribute_from_codes": [
        {"name": b"a", "codes": [1, 0], "levels": [b"y", b"x"], "level_count": 2}
    ],
    "graph_attribute": [{"graph": "ring annotated", "name": b"a", "of": of} for of in (0, 1)],
    "graph_annotate": [
        ANNOTATIONS,
        {"graph": "matching", "options.modes": [0, 1] * (N // 2)},
        {
            "graph": "matching",
            "options.node_attributes": [""],
            "options.node_attribute_count": 1,
            "options.modes_by": b"a",
        },
    ],
    "frame_write": [{"columns": ["", ""]}],
    "graph_subgraph": [{"graph": "ring annotated", "nodes": [3, 1]}],
    "graph_edge_subgraph": [{"graph": "ring annotated", "edges": [3, 1]}],
    "result_get_real": [{"table": b"parameters", "column": b"optional"}],
    "result_get_integer": [{"table": b"parameters", "column": b"optional"}],
    "graph_read": [{"path": b"ring"}],
    "graph_read_memory": [{"size": 12}, {"size": 12, "options.flags": 16}],
    "graph_read_nodes": [{"path": b"people"}],
    "result_add_note": [{"note": b"It came from here."}],
    "result_set_text": [{"name": b"origin", "text": b"here"}],
    "integer_from_text": [{"text": b"12", "size": 2}],
    "column_read": [{"path": b"column"}],
    "column_read_for_nodes": [{"path": b"column"}],
    "column_read_memory": [{"bytes": b"1\n2\n", "size": 4}],
    "graph_write_sink": [{"options.parts": 2, "options.spec": b"tree n=12"}],
    "model_write": [{}, {"options.nodes_output": b"nodes.csv", "options.parts": 2}],
    "model_configuration": [*DEGREES, {"flags": 6}],
    "check_graphical": DEGREES,
    "graph_from_degrees": DEGREES,
    "model_chung_lu": WEIGHTS,
    "model_beta": WEIGHTS,
    "model_degree_block": [
        {"blocks": [0, 1] * (N // 2), "block_count": 2, "edges": [6, 2, 2, 6], **case}
        for case in WEIGHTS
    ],
    "model_communities": [
        {"mean_degree": 3, "exponent": 2.5, "size_exponent": 1, "mixing": 0.3, **limits}
        for limits in (
            {"max_degree": 0, "min_size": 0, "max_size": 0},
            {"max_degree": 5, "min_size": 4, "max_size": 6},
        )
    ],
    "model_ergm": [
        {"formula": formula, "coefficients": [-1, 0.25], "count": 2}
        for formula in (b"edges + gwesp(0.5, fixed=TRUE)", b"edges + isolates")
    ],
    "model_two_mode": [TWO_MODES],
    "model_two_mode_edges": [TWO_MODES],
    "model_two_mode_degrees": [{**TWO_MODES, "second_degrees": [3] * N}],
    "model_two_mode_beta": [{**TWO_MODES, "second_weights": [0.5] * N}],
    "model_hyperbolic": [{"exponent": 3, "mean_degree": 3, "temperature": t} for t in (0, 0.5)],
    "model_hyperbolic_by_radius": [
        {"exponent": 3, "radius": 3, "temperature": t} for t in (0, 0.5)
    ],
    "model_rmat": [{"scale": 3, "probabilities": [0.4, 0.3, 0.2, 0.1]}],
    "model_points": [{"model": "geometric n=12 r=0.3"}],
    "model_with_trials": [{"model": "regular n=12 d=5"}],
    "model_theory": [{}, {"options.flags": 3, "options.target": 1, "options.graph": "ring"}],
    "model_from_vectors": [
        {"spec": spec, "count": 1, "vectors": [[2] * N], "lengths": [N]}
        for spec in (b"configuration degrees=$0", b"beta weights=$0")
    ],
    "fit": [
        {"name": b"gnp", "options.pooled": ["ring"], "options.pooled_count": 1},
        {"name": b"watts-strogatz", "options.samples": 8},
        {
            "name": b"ergm",
            "options.formula": b"offset(edges) + sociality(nodes=1)",
            "options.offsets": [-1],
            "options.offset_count": 1,
        },
        {"name": b"degree-block", "options.flags": 384, "options.samples": 8},
        {"name": b"block", "options.partition": [0, 1] * 6, "options.partition_count": N},
        {"name": b"attachment", "options.times": list(range(N)), "options.time_count": N},
    ],
    "stats_formula": [
        {"graph": "ring annotated", "formula": b"nodemix(a) + degree(1:2) + gwesp(1, TRUE)"}
    ],
    "goodness": [
        {"model": "gnm n=12 m=26", "options.samples": 5},
        {"model": "gnm n=12 m=26", "options.samples": 5, "options.statistics": b"dsp + triangle"},
    ],
    "define_graph": [{"name": b"a"}],
    "define_term": [{"name": b"a", "options.measure": "", "options.names": [b"b"]}],
    "undefine": [{"name": b"a"}],
    "view_has_edge": [{"tail": 0, "head": 1}],
    "model_of_null": [{}, {"options.null_name": b"joint-degrees"}],
    "graphlet_distances": [{"graphs": ["ring", "ring directed"]}],
    "motif_census": [{}, COLORED, {"size": 7}, {"graph": "matching two-mode"}],
    "motif_instances": LISTINGS,
    "motif_visit": LISTINGS,
    "motif_write_instances": LISTINGS,
    "node_orbits": [{}, {"size": 5}],
    "triad_roles": [{"graph": "ring directed"}],
    "test_motifs": [*TESTS, {**COLORED, "options.samples": 5}],
    "test_statistics": [*TESTS, {"options.samples": 5, "options.null_model": "gnm n=12 m=26"}],
    "test_callback": TESTS,
    "test_small_world": TESTS,
    "compare": [{"options.samples": 19, "options.models": b"gnp,beta"}],
    "sweep": [{"spec": b"gnm n=12", "parameter": b"m", "values": [3, 9]}],
    "strengths": [{"graph": "ring annotated"}],
    "weighted_clustering": [{"graph": "ring annotated", "kind": kind} for kind in (0, 1)],
    "project": [{"graph": "matching two-mode", "options.samples": count} for count in (0, 5)],
    "powerlaw_fit": [HEAVY_TAIL, {**HEAVY_TAIL, "options.flags": 9}],
    "powerlaw_fit_degrees": [{"options.samples": 5}],
    "powerlaw_sample": [{}, {"flags": 1}, {"xmax": 100}, {"flags": 1, "xmax": 100}],
}
# A length may only shrink, since the library cannot know the size of the caller's array.
LENGTHS = {
    "n": ["degrees", "weights", "names"],
    "n1": ["degrees", "weights"],
    "n2": ["second_degrees", "second_weights"],
    "edges": ["ends"],
    "blocks": ["sizes"],
    "block_count": ["edges"],
    "size": ["bytes"],
    "count": [
        "values",
        "names",
        "graphs",
        "vectors",
        "texts",
        "codes",
        "nodes",
        "edges",
        "coefficients",
    ],
    "level_count": ["levels"],
    "options.node_attribute_count": ["options.node_attributes"],
    "options.edge_attribute_count": ["options.edge_attributes"],
    "lengths": ["vectors"],
    "options.count": ["options.names"],
    "options.pooled_count": ["options.pooled"],
    "options.offset_count": ["options.offsets"],
}
OUTPUT_ARRAYS = {"graph_degrees.degrees", "components.labels", "local_clustering.clustering"}
OUTPUT_ARRAYS |= {"powerlaw_sample.values"}
OUTPUT_ARRAYS |= {"coreness.coreness", "strengths.strengths", "weighted_clustering.clustering"}

COMPLETE = [end for pair in itertools.combinations(range(7), 2) for end in pair]
GRAPHS = {
    "ring": (N, RING),
    "matching": (N, list(range(N))),
    "empty": (0, []),
    "one-node": (1, []),
    "one-edge": (2, [1, 0]),
    "edgeless": (7, []),
    "star": (7, [end for leaf in range(1, 7) for end in (leaf, 0)]),
    "tournament": (7, COMPLETE[::-1]),
    "complete": (7, COMPLETE + COMPLETE[::-1]),
    "all-loops": (7, [node // 2 for node in range(14)]),
}
FORMATS = b"edges csv tsv matrix mtx pajek gml graphml gexf dl metis sif binary".split()
