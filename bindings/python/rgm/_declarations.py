"""The ABI of include/rgm. bindings/describe_abi.py writes this file."""

# ruff: noqa: E501
# fmt: off
MISSING = -9223372036854775808
ATTRIBUTE_REAL = 1
ATTRIBUTE_INTEGER = 2
ATTRIBUTE_BOOLEAN = 3
ATTRIBUTE_CATEGORY = 4
OF_NODES = 0
OF_EDGES = 1
NUMBERED_FROM_ONE = 1
NUMBERED_BY_APPEARANCE = 2
DROP_NODE_ATTRIBUTES = 1
DROP_EDGE_ATTRIBUTES = 2
DROP_WEIGHT = 4
DROP_MODES = 8
OK = 0
ERROR_ARGUMENT = 1
ERROR_MEMORY = 2
ERROR_CANCELLED = 3
ERROR_IO = 4
ERROR_FORMAT = 5
ERROR_OVERFLOW = 6
ERROR_DATA = 7
DIRECTED = 1
LOOPS = 2
MULTI = 4
KEEP_MUTUAL = 8
KEEP_TRIADS = 16
KEEP_CONNECTED = 32
DIALECT_C = 0
DIALECT_SHELL = 1
DIALECT_PYTHON = 2
DIALECT_R = 3
ERGM_FROM_GRAPH = 1
FIT_ORDERED = 1
FIT_QUICK = 2
FIT_COUNT_TIES = 4
FIT_PSEUDO = 8
FIT_PROBABILITIES = 16
FIT_TRACE = 32
FIT_FLAT = 64
FIT_NESTED = 128
FIT_CERTAINTY = 256
OUT = 0
IN = 1
ALL = 2
INPUT_DIRECTED = 1
INPUT_UNDIRECTED = 2
INPUT_REVERSE = 4
INPUT_ORDERED = 8
INPUT_MIN_WEIGHT = 16
INPUT_HEADER = 32
INPUT_NO_HEADER = 64
INPUT_CATEGORIES = 128
INPUT_TWO_MODE = 256
INPUT_ONE_MODE = 512
INPUT_FOLD_CASE = 1024
INPUT_NO_ATTRIBUTES = 2048
OUTPUT_NO_HEADER = 1
OUTPUT_GZIP = 2
OUTPUT_SEED = 4
OUTPUT_LOSSLESS = 8
CUBE = 0
TORUS = 1
MOTIF_MAX_SIZE = 8
CENSUS_ALL_TRIADS = 1
CENSUS_NON_INDUCED = 2
BARRAT = 0
ONNELA = 1
TEST_ALL_TRIADS = 1
TEST_NON_INDUCED = 2
TEST_DISTRIBUTION = 4
TEST_THREAD_SAFE = 8
TEST_NO_SAMPLES = 16
POWERLAW_CONTINUOUS = 1
POWERLAW_NO_BOOTSTRAP = 2
POWERLAW_NO_RIVALS = 4
POWERLAW_CURVE = 8
POWERLAW_FOR_DISPLAY = 16
PROJECT_SIMULATE = 1
TYPE_NONE = 0
TYPE_INTEGER = 1
TYPE_REAL = 2
TYPE_TEXT = 3
TYPE_BOOLEAN = 4
LAYOUT_TEXT = 0
LAYOUT_JSON = 1
LAYOUT_TSV = 2
STATS_EXACT = 1
STATS_NO_DEGREE_TABLE = 2
STATS_ALONG_ARCS = 4
TERM_DYAD_INDEPENDENT = 1
THEORY_PAIR = 1
THEORY_EDGES = 2

# Each field, as name:kind.
STRUCTS = {
    "rgm_annotations": "size:size flags:uint64 names:address node_attributes:address node_attribute_count:uint64 edge_attributes:address edge_attribute_count:uint64 weight:text modes:address modes_by:text numbering:uint64",
    "rgm_ergm_options": "size:size flags:uint64 constraints:text burn_in:uint64 spacing:uint64",
    "rgm_fit_options": "size:size flags:uint64 level:double samples:uint64 times:address time_count:uint64 partition:address partition_count:uint64 pooled:address pooled_count:uint64 formula:text constraints:text offsets:address offset_count:uint64 missing:address times_by:text partition_by:text",
    "rgm_goodness_options": "size:size flags:uint64 statistics:text samples:uint64 missing:address",
    "rgm_input_options": "size:size flags:uint64 format:text name:text columns:text min_weight:double nodes:text nodes_bytes:address nodes_size:uint64 two_mode_by:text weight:text",
    "rgm_output_options": "size:size flags:uint64 format:text name:text spec:text seed:uint64 part:uint64 parts:uint64 nodes_output:text sample:uint64",
    "rgm_census_options": "size:size flags:uint64 node_colors:text edge_colors:text signs:text fraction:double",
    "rgm_test_options": "size:size flags:uint64 null_name:text null_model:address samples:uint64 trials_per_edge:double times:address time_count:uint64 partition:address partition_count:uint64 times_by:text partition_by:text node_colors:text edge_colors:text signs:text fraction:double",
    "rgm_compare_options": "size:size flags:uint64 models:text samples:uint64 level:double times:address time_count:uint64 partition:address partition_count:uint64 times_by:text partition_by:text formula:text",
    "rgm_sweep_options": "size:size flags:uint64 samples:uint64",
    "rgm_powerlaw_options": "size:size flags:uint64 xmin:double xmax:double samples:uint64",
    "rgm_project_options": "size:size flags:uint64 mode:uint64 samples:uint64 level:double",
    "rgm_spec_values": "size:size flags:uint64 vectors:address lengths:address vector_count:uint64 graphs:address graph_count:uint64 fitted_to:address",
    "rgm_stats_options": "size:size flags:uint64 sources:uint64",
    "rgm_term_definition": "size:size flags:uint64 count:uint64 names:address measure:address change:address user:address",
    "rgm_theory_options": "size:size flags:uint64 source:uint32 target:uint32 edges:uint64 graph:address rows:uint64",
}

# The result's kind, then each parameter's.
CALLBACKS = {
    "rgm_byte_sink": "int address address size",
    "rgm_edge_sink": "int address address size",
    "rgm_progress_callback": "int address text double",
    "rgm_notice_callback": "int address text double",
    "rgm_engine": "int32 address address address",
    "rgm_instance_callback": "int address address uint32 text",
    "rgm_statistic_callback": "int address address address address",
    "rgm_change_callback": "void address address uint32 uint32 address",
}

# The result's kind, then each parameter's.
FUNCTIONS = {
    "rgm_attribute_from_reals": "int32 address text address uint64 output",
    "rgm_attribute_from_integers": "int32 address text address uint64 output",
    "rgm_attribute_from_booleans": "int32 address text address uint64 output",
    "rgm_attribute_from_text": "int32 address text address uint64 output",
    "rgm_attribute_from_codes": "int32 address text address uint64 address uint64 output",
    "rgm_attribute_free": "void address",
    "rgm_attribute_name": "text address",
    "rgm_attribute_value_type": "uint32 address",
    "rgm_attribute_length": "uint64 address",
    "rgm_attribute_reals": "address address",
    "rgm_attribute_integers": "address address",
    "rgm_attribute_level_count": "uint64 address",
    "rgm_attribute_level": "text address int64",
    "rgm_graph_attributes": "int32 address address uint32 output address",
    "rgm_graph_attribute": "int32 address address uint32 text output",
    "rgm_graph_weight": "address address",
    "rgm_graph_modes": "address address",
    "rgm_graph_numbering": "uint32 address",
    "rgm_graph_annotate": "int32 address address address output",
    "rgm_frame_write": "int32 address uint64 address address address address",
    "rgm_version": "text",
    "rgm_integer_from_text": "int text size address",
    "rgm_context_new": "address uint64",
    "rgm_context_free": "void address",
    "rgm_context_set_seed": "int32 address uint64",
    "rgm_context_set_threads": "int32 address uint32",
    "rgm_context_set_memory_limit": "int32 address uint64",
    "rgm_context_set_progress": "int32 address address address",
    "rgm_context_seconds_left": "double address",
    "rgm_context_set_notice": "int32 address address address",
    "rgm_context_set_dialect": "int32 address uint32",
    "rgm_context_error": "text address",
    "rgm_context_instruction_set": "text address",
    "rgm_context_set_engine": "int32 address address address",
    "rgm_batch_sample_count": "uint64 address",
    "rgm_batch_record_size": "size address",
    "rgm_batch_compute": "int32 address address uint64 uint64 output",
    "rgm_batch_merge": "int32 address address uint64 uint64 address",
    "rgm_model_ergm": "int32 address text address uint64 address address output",
    "rgm_fit": "int32 address text address address output output",
    "rgm_goodness": "int32 address address address address output",
    "rgm_graph_new": "int32 address uint64 address uint64 uint32 output",
    "rgm_graph_new_named": "int32 address uint64 address uint64 address uint32 output",
    "rgm_graph_free": "void address",
    "rgm_graph_node_count": "uint64 address",
    "rgm_graph_edge_count": "uint64 address",
    "rgm_graph_flags": "uint32 address",
    "rgm_graph_edges": "address address",
    "rgm_graph_node_name": "text address uint32",
    "rgm_graph_node_names": "address address address",
    "rgm_graph_subgraph": "int32 address address address uint64 output",
    "rgm_graph_edge_subgraph": "int32 address address address uint64 output",
    "rgm_graph_simplify": "int32 address address output",
    "rgm_graph_adjacency": "int32 address address uint32 output output",
    "rgm_graph_degrees": "int32 address address uint32 address",
    "rgm_context_from_gsl": "address address",
    "rgm_graph_read": "int32 address text address output output",
    "rgm_graph_read_memory": "int32 address address size address output output",
    "rgm_graph_read_nodes": "int32 address text address output output",
    "rgm_column_read": "int32 address text address output",
    "rgm_column_read_memory": "int32 address address size address output",
    "rgm_column_read_for_nodes": "int32 address text address address output",
    "rgm_graph_write": "int32 address address text address output",
    "rgm_graph_write_sink": "int32 address address address address address output",
    "rgm_model_write": "int32 address address text address output",
    "rgm_model_write_sink": "int32 address address address address address output",
    "rgm_edge_writer_new": "int32 address uint64 uint32 address address address output",
    "rgm_edge_writer_add": "int address address size",
    "rgm_edge_writer_finish": "int32 address address output",
    "rgm_edge_writer_free": "void address",
    "rgm_file_open": "int32 address text output",
    "rgm_file_write": "int address address size",
    "rgm_file_close": "int32 address address",
    "rgm_file_commit": "int32 address address",
    "rgm_file_free": "void address",
    "rgm_model_free": "void address",
    "rgm_model_node_count": "uint64 address",
    "rgm_model_flags": "uint32 address",
    "rgm_model_expected_edges": "double address",
    "rgm_model_write_spec": "int32 address address address address",
    "rgm_model_sample": "int32 address address output",
    "rgm_model_sample_nodes": "int32 address address output",
    "rgm_model_stream": "int32 address address uint64 uint64 address address",
    "rgm_model_gnp": "int32 address uint64 double uint32 output",
    "rgm_model_gnm": "int32 address uint64 uint64 uint32 output",
    "rgm_model_watts_strogatz": "int32 address uint64 uint64 double uint32 output",
    "rgm_model_barabasi_albert": "int32 address uint64 uint64 uint32 output",
    "rgm_model_price": "int32 address uint64 uint64 double uint32 output",
    "rgm_model_configuration": "int32 address uint64 address address uint32 output",
    "rgm_model_regular": "int32 address uint64 uint64 uint32 output",
    "rgm_model_chung_lu": "int32 address uint64 address address uint32 output",
    "rgm_model_beta": "int32 address uint64 address address uint32 output",
    "rgm_model_block": "int32 address uint64 address address uint32 output",
    "rgm_model_planted_partition": "int32 address uint64 address double double uint32 output",
    "rgm_model_degree_block": "int32 address uint64 address address address uint64 address uint32 output",
    "rgm_model_communities": "int32 address uint64 double double double double double uint64 uint64 uint32 output",
    "rgm_model_newman_watts": "int32 address uint64 uint64 double uint32 output",
    "rgm_model_attachment": "int32 address uint64 uint64 double double uint32 output",
    "rgm_model_geometric": "int32 address uint64 double uint64 uint32 uint32 output",
    "rgm_model_points": "int32 address address output",
    "rgm_model_hyperbolic_by_radius": "int32 address uint64 double double double uint32 output",
    "rgm_model_hyperbolic": "int32 address uint64 double double double uint32 output",
    "rgm_model_holme_kim": "int32 address uint64 uint64 double uint32 output",
    "rgm_model_rmat": "int32 address uint64 uint64 address uint32 output",
    "rgm_model_tree": "int32 address uint64 uint32 output",
    "rgm_model_two_mode": "int32 address uint64 uint64 double uint32 output",
    "rgm_model_two_mode_edges": "int32 address uint64 uint64 uint64 uint32 output",
    "rgm_model_two_mode_degrees": "int32 address uint64 address uint64 address uint32 output",
    "rgm_model_two_mode_beta": "int32 address uint64 address uint64 address uint32 output",
    "rgm_motif_census": "int32 address address uint32 address output",
    "rgm_motif_census_seconds": "int32 address address uint32 address address",
    "rgm_motif_instances": "int32 address address uint32 text address uint64 output",
    "rgm_motif_visit": "int32 address address uint32 text address uint64 address address output",
    "rgm_motif_write_instances": "int32 address address uint32 text address uint64 address address output",
    "rgm_coreness": "int32 address address address",
    "rgm_strengths": "int32 address address uint32 address",
    "rgm_weighted_clustering": "int32 address address uint32 address",
    "rgm_node_table": "int32 address address output",
    "rgm_model_of_null": "int32 address address address output",
    "rgm_test_motifs": "int32 address address uint32 address output",
    "rgm_test_statistics": "int32 address address text address output",
    "rgm_test_callback": "int32 address address uint64 address address address address output",
    "rgm_test_small_world": "int32 address address address output",
    "rgm_compare": "int32 address address address output",
    "rgm_sweep": "int32 address text text address uint64 text address output",
    "rgm_node_orbits": "int32 address address uint32 output",
    "rgm_edge_orbits": "int32 address address uint32 output",
    "rgm_triad_roles": "int32 address address output",
    "rgm_graphlet_distances": "int32 address size address address output",
    "rgm_powerlaw_fit": "int32 address address uint64 address output",
    "rgm_powerlaw_fit_degrees": "int32 address address uint32 address output",
    "rgm_powerlaw_sample": "int32 address double double double uint32 uint64 address",
    "rgm_project": "int32 address address address output output",
    "rgm_model_from_spec": "int32 address text output",
    "rgm_model_from_vectors": "int32 address text uint64 address address output",
    "rgm_model_from_values": "int32 address text address output",
    "rgm_registry": "int32 address output",
    "rgm_result_free": "void address",
    "rgm_result_table_name": "text address size",
    "rgm_result_column_name": "text address text size",
    "rgm_result_row_count": "size address text",
    "rgm_result_shown_count": "size address text",
    "rgm_result_shown_row": "size address text size",
    "rgm_result_column_type": "uint32 address text text",
    "rgm_result_column_data": "address address text text",
    "rgm_result_real": "double address text text size",
    "rgm_result_integer": "uint64 address text text size",
    "rgm_result_text": "text address text text size",
    "rgm_result_get_real": "int32 address address text text size address",
    "rgm_result_get_integer": "int32 address address text text size address",
    "rgm_result_get_text": "int32 address address text text size output",
    "rgm_result_note": "text address size",
    "rgm_result_write": "int32 address address uint32 address address",
    "rgm_result_set_text": "int32 address address text text",
    "rgm_result_add_note": "int32 address address text",
    "rgm_check_graphical": "int32 address uint64 address address uint32",
    "rgm_graph_from_degrees": "int32 address uint64 address address uint32 output",
    "rgm_graph_rewire": "int32 address address uint64 uint32 output",
    "rgm_model_rewiring": "int32 address address uint32 output",
    "rgm_model_with_trials": "int32 address address uint64 output",
    "rgm_model_sample_report": "int32 address address output output",
    "rgm_components": "int32 address address address address address",
    "rgm_graph_largest_component": "int32 address address output",
    "rgm_count_triangles": "int32 address address address",
    "rgm_count_four_cycles": "int32 address address address",
    "rgm_transitivity": "int32 address address address",
    "rgm_local_clustering": "int32 address address address",
    "rgm_mean_clustering": "int32 address address address",
    "rgm_reciprocity": "int32 address address address",
    "rgm_assortativity": "int32 address address address",
    "rgm_degree_table": "int32 address address output",
    "rgm_mean_distance": "int32 address address address",
    "rgm_diameter": "int32 address address address",
    "rgm_distances": "int32 address address address output",
    "rgm_stats": "int32 address address address output",
    "rgm_stats_formula": "int32 address address text output",
    "rgm_define_graph": "int32 address text address",
    "rgm_view_has_edge": "uint32 address uint32 uint32",
    "rgm_view_degree": "uint64 address uint32 uint32",
    "rgm_view_neighbor": "uint32 address uint32 uint32 uint64",
    "rgm_define_term": "int32 address text address",
    "rgm_undefine": "void address text",
    "rgm_model_theory": "int32 address address address output",
}
