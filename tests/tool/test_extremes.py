"""Calls every public function with valid arguments, then with each one at an extreme.

The functions and options come from the headers, and the models, estimators and statistics from the
registry, so a new one is tested or fails here for want of valid arguments. The calls run in a
child process, so that a crash or a hang names its case.
"""

import ctypes as c
import itertools
import math
import mmap
import os
import re
import signal
import sys
from contextlib import ExitStack
from functools import cache, partial
from pathlib import Path

import pytest

MEMORY_LIMIT = 16 << 20
HANG_CPU_SECONDS = 20
HANG_SECONDS = 600
POISON = 0xA5

HEADERS = re.sub(
    r"/\*.*?\*/|^#.*?$",
    "",
    "".join(path.read_text() for path in Path(__file__).parents[2].glob("include/rgm/*.h")),
    flags=re.S | re.M,
)


def declared(text, separator):
    """Each name in a list of C declarations, with its type."""
    found = (re.fullmatch(r"\s*(.+?)\s*(\w*)\s*", part, re.S) for part in text.split(separator))
    return {each[2]: each[1] for each in found if each and each[0].strip() not in ("", "void")}


def prototypes(pattern):
    found = re.findall(pattern, HEADERS)
    return {name: (result.strip(), declared(rest, ",")) for result, name, rest in found}


FUNCTIONS = prototypes(r"RGM_API ([\w *]+?)rgm_(\w+)\(([^)]*)\);")
CALLBACKS = prototypes(r"typedef (\w+) \(\*(\w+)\)\(([^)]*)\);")
STRUCTS = {
    f"const {name} *": declared(fields, ";")
    for name, fields in re.findall(r"typedef struct (\w+) \{([^}]*)\}", HEADERS)
}
NUMBERS = {
    "int": c.c_int,
    "rgm_status": c.c_int32,
    "uint32_t": c.c_uint32,
    "rgm_node": c.c_uint32,
    "uint64_t": c.c_uint64,
    "size_t": c.c_size_t,
    "double": c.c_double,
}
REALS = [0, -0.0, 1, -1, 5e-324, 1e-300, 1 - 2**-53, 2.0**53, 2.0**64, 1e300, sys.float_info.max]
REALS += [-sys.float_info.max, math.inf, -math.inf, math.nan]
INTEGERS = [0, 1, 2, 2**31 - 1, 2**31, 2**32 - 1, 2**32, 2**53, 2**61, 2**63, 2**64 - 1]
TEXTS = [None, b"", b",", b"%n%s\xff'", b"x" * 5000]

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
}
DEGREES = [{}, {"flags": 1, "in_degrees": [3] * N}]
WEIGHTS = [{}, {"flags": 1, "in_weights": [1.5] * N}]
TESTS = [{"options.samples": 5}, {"options.samples": 5, "options.null_name": b"gnm"}]
HEAVY_TAIL = {"count": 60, "values": [60 // rank for rank in range(1, 61)], "options.samples": 5}
CASES = {
    "context_set_memory_limit": [{"bytes": 1000}],
    "graph_read": [{"path": b"ring"}],
    "graph_read_memory": [{"size": 12}, {"size": 12, "options.flags": 16}],
    "column_read": [{"path": b"column"}],
    "column_read_for_nodes": [{"path": b"column"}],
    "column_read_memory": [{"bytes": b"1\n2\n", "size": 4}],
    "graph_write_sink": [{"options.parts": 2, "options.spec": b"tree n=12"}],
    "model_configuration": [*DEGREES, {"flags": 6}],
    "check_graphical": DEGREES,
    "graph_from_degrees": DEGREES,
    "model_chung_lu": WEIGHTS,
    "model_beta": WEIGHTS,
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
        {"name": b"block", "options.partition": [0, 1] * 6, "options.partition_count": N},
        {"name": b"attachment", "options.times": list(range(N)), "options.time_count": N},
    ],
    "test_motifs": TESTS,
    "test_statistics": [*TESTS, {"options.samples": 5, "options.null_model": "gnm n=12 m=26"}],
    "test_callback": TESTS,
    "test_small_world": TESTS,
    "compare": [{"options.samples": 19, "options.models": b"gnp,beta"}],
    "sweep": [{"spec": b"gnm n=12", "parameter": b"m", "values": [3, 9]}],
    "powerlaw_fit": [HEAVY_TAIL, {**HEAVY_TAIL, "options.flags": 9}],
    "powerlaw_fit_degrees": [{"options.samples": 5}],
    "powerlaw_sample": [{}, {"flags": 1}, {"xmax": 100}, {"flags": 1, "xmax": 100}],
}
# A length may only shrink, since the library cannot know the size of the caller's array.
LENGTHS = {
    "n": ["degrees", "weights", "names"],
    "edges": ["ends"],
    "blocks": ["sizes"],
    "size": ["bytes"],
    "count": ["values", "names", "vectors"],
    "lengths": ["vectors"],
    "options.pooled_count": ["options.pooled"],
}
OUTPUT_ARRAYS = {"graph_degrees.degrees", "components.labels", "local_clustering.clustering"}
OUTPUT_ARRAYS |= {"powerlaw_sample.values"}

COMPLETE = [end for pair in itertools.combinations(range(7), 2) for end in pair]
GRAPHS = {
    "ring": (N, RING),
    "empty": (0, []),
    "one-node": (1, []),
    "one-edge": (2, [1, 0]),
    "edgeless": (7, []),
    "star": (7, [end for leaf in range(1, 7) for end in (leaf, 0)]),
    "tournament": (7, COMPLETE[::-1]),
    "complete": (7, COMPLETE + COMPLETE[::-1]),
    "all-loops": (7, [node // 2 for node in range(14)]),
}
FORMATS = b"edges csv tsv matrix mtx pajek gml graphml metis sif binary".split()


def c_type(kind):
    if kind == "const char *":
        return c.c_char_p
    return c.c_void_p if "*" in kind or kind in CALLBACKS else NUMBERS[kind]


@cache
def library():
    loaded = c.CDLL(str(Path(os.environ["RGM_BUILD"]).resolve() / ".libs/librgm.so"))
    for name, (result, parameters) in FUNCTIONS.items():
        function = getattr(loaded, "rgm_" + name)
        function.restype = None if result == "void" else c_type(result)
        function.argtypes = [c_type(kind) for kind in parameters.values()]
    loaded.gsl_rng_alloc.restype = c.c_void_p
    return loaded


def rgm(name, *arguments):
    return getattr(library(), "rgm_" + name)(*arguments)


@cache
def struct_type(kind):
    fields = [(name, c_type(field)) for name, field in STRUCTS[kind].items()]
    return type("Options", (c.Structure,), {"_fields_": fields})


def callback_type(kind):
    result, parameters = CALLBACKS[kind]
    types = (NUMBERS.get(each, c.c_void_p) for each in parameters.values())
    return c.CFUNCTYPE(NUMBERS[result], *types)


def pointee(kind):
    return re.sub(r"\s*(const )?\*$", "", kind)


def handle_kind(kind):
    """`graph` for `const rgm_graph *`, and None for what is not a handle."""
    found = re.fullmatch(r"(?:const )?(?:rgm_(?!node)(\w+)|(gsl_rng)) \*", kind)
    return found and kind not in STRUCTS and (found[1] or found[2])


def is_output(kind):
    return kind.endswith("**") or (kind.endswith("*") and pointee(kind) in NUMBERS)


def slots(function):
    """The function's parameters and its options' fields, with their types."""
    parameters = FUNCTIONS[function][1]
    fields = STRUCTS.get(parameters.get("options"), {})
    return {**parameters, **{f"options.{name}": kind for name, kind in fields.items()}}


class Call(ExitStack):
    """One call's arguments, on a context of its own. Unless patient, its callbacks soon cancel."""

    def __init__(self, patient=False):
        super().__init__()
        self.patient = patient
        self.kept = []
        self.context = self.own("context", rgm("context_new", 1))
        rgm("context_set_memory_limit", self.context, MEMORY_LIMIT)

    def own(self, kind, handle):
        self.callback(rgm, kind + "_free", handle)
        return handle

    def keep(self, item):
        self.kept.append(item)
        return c.cast(item, c.c_void_p)

    def make(self, kind, function, *arguments):
        made = c.c_void_p()
        assert rgm(function, self.context, *arguments, c.byref(made)) == 0, self.error()
        return self.own(kind, made.value)

    def error(self):
        return rgm("context_error", self.context)

    def stop_after(self, kind, calls):
        heard = itertools.count()
        return self.keep(callback_type(kind)(lambda *_: next(heard) >= calls and not self.patient))

    def handle(self, kind, which):
        if isinstance(which, int):
            return which
        if kind == "graph":
            shape, *directed = (which or "ring").split()
            n, ends = GRAPHS[shape]
            array = self.argument("const rgm_node *", ends)
            return self.make(kind, "graph_new", n, array, len(ends) // 2, len(directed))
        if kind == "model":
            return self.make(kind, "model_from_spec", which.encode() or VALID["spec"])
        if kind == "edge_writer":
            sink = self.argument("rgm_byte_sink", "")
            return self.make(kind, "edge_writer_new", N, 0, None, sink, None)
        if kind == "gsl_rng":
            generator = library().gsl_rng_alloc(c.c_void_p.in_dll(library(), "gsl_rng_taus"))
            self.callback(library().gsl_rng_free, c.c_void_p(generator))
            return generator
        return {
            "context": lambda: self.context,
            "result": lambda: self.make(kind, "registry"),
            "file": lambda: self.make(kind, "file_open", b"output"),
        }[kind]()

    def argument(self, kind, value):
        """A str stands for a handle or a callback, and a list for an array."""
        if value is None:
            return None
        if kind in CALLBACKS:
            return self.stop_after(kind, 50)
        if handle_kind(kind):
            return self.handle(handle_kind(kind), value)
        if isinstance(value, list):
            item = pointee(kind)
            item = item if "*" in item else item.removeprefix("const ")
            items = [self.argument(item, each) for each in value]
            return self.keep((c_type(item) * len(items))(*items))
        return value

    def options(self, kind, values):
        """The bytes from `junk` on are not the caller's, and those from `zeros` on are unset."""
        made = struct_type(kind)(size=c.sizeof(struct_type(kind)))
        for name, field in STRUCTS[kind].items():
            if f"options.{name}" in values:
                setattr(made, name, self.argument(field, values[f"options.{name}"]))
        for key, byte in ("junk", POISON), ("zeros", 0):
            start = values.get(key, c.sizeof(made))
            c.memset(c.addressof(made) + start, byte, c.sizeof(made) - start)
        return self.keep(c.pointer(made))

    def run(self, function, values):
        """Checks what every call promises, and returns its status."""
        result, parameters = FUNCTIONS[function]
        arguments, outputs = [], {}
        for name, kind in parameters.items():
            value = values.get(name, "")
            if kind == "void *" and name != "user":
                kind = {"writer": "rgm_edge_writer *", "file": "rgm_file *"}[name]
            if value is not None and kind in STRUCTS:
                arguments.append(self.options(kind, values))
            elif value is not None and is_output(kind):
                room = 8 * N if f"{function}.{name}" in OUTPUT_ARRAYS else 8
                outputs[name] = c.create_string_buffer(bytes([POISON] * room), room)
                arguments.append(outputs[name])
            else:
                arguments.append(self.argument(kind, value))
        rgm("context_set_progress", self.context, self.stop_after("rgm_progress_callback", 1), None)
        if function.endswith("_free") and arguments[0]:
            return 0  # Leaving the call frees the handle.
        status = rgm(function, *arguments)
        if handle_kind(result):
            self.own(handle_kind(result), status)
        if result != "rgm_status":
            return 0
        assert 0 <= status <= 7
        assert not status or self.error() or not arguments[0], "a failure has no message"
        for name, room in outputs.items():
            made = c.c_void_p.from_buffer(room).value
            assert not (status and len(room) == 8 and made), f"{name} is set on failure"
            if made and handle_kind(parameters[name][:-1]):
                self.use(handle_kind(parameters[name][:-1]), made)
        return status

    def use(self, kind, handle):
        """What a call accepts must be safe to use."""
        self.own(kind, handle)
        for function in {
            "model": ["model_sample_report", "model_stream", "model_theory", "model_write_spec"],
            "result": ["result_write"],
            "edge_writer": ["edge_writer_finish"],
        }.get(kind, []):
            with Call() as call:
                call.run(function, {**valid(function), kind.removeprefix("edge_"): handle})
        if kind == "graph" and rgm("graph_edge_count", handle):
            ends = c.c_uint32 * min(2 * rgm("graph_edge_count", handle), 1000)
            largest = max(ends.from_address(rgm("graph_edges", handle)))
            assert largest < rgm("graph_node_count", handle)

    def run_in_engine(self, function, values):
        """A batch exists only while an engine runs, so nothing may cancel the way there."""
        self.patient = True
        outcome = []

        def engine(_user, context, batch):
            records = c.c_void_p()
            rgm("batch_compute", context, batch, 0, 2, c.byref(records))
            given = {"batch": batch, "context": context}
            if function == "batch_merge":
                given["records"] = c.string_at(records, 2 * rgm("batch_record_size", batch))
            chosen = {name: given[name] for name in given if values.get(name) is not None}
            outcome.append(self.run(function, {**values, **chosen}))
            return 3

        rgm("context_set_engine", self.context, self.keep(callback_type("rgm_engine")(engine)), 0)
        self.run("test_motifs", valid("test_motifs"))
        return outcome[0]


def valid(function, case=None):
    values = {}
    case = CASES.get(function, [{}])[0] if case is None else case
    for name, kind in FUNCTIONS[function][1].items():
        automatic = handle_kind(kind) or is_output(kind) or kind in {**STRUCTS, **CALLBACKS}
        if automatic or name in ("writer", "file", "records"):
            values[name] = ""
        elif name not in case:
            assert name in VALID, f"add a valid {name} for rgm_{function}"
            values[name] = VALID[name]
    return {**values, **case}


def attempt(function, values, patient=False):
    with Call(patient) as call:
        run = call.run_in_engine if "batch" in values else call.run
        return run(function, values), call.error()


def succeeds(function, values):
    status, message = attempt(function, values, patient=True)
    assert status == 0, message


def accepts_older_options(function, values, size):
    older = attempt(function, {**values, "options.size": size, "junk": size}, patient=True)
    assert older == attempt(function, {**values, "zeros": size}, patient=True)


def extremes(name, kind, value, is_length):
    if isinstance(value, list):
        item = pointee(kind)
        item = item if "*" in item else item.removeprefix("const ")
        yield None
        for each in extremes(name, item, value[0], is_length):
            yield from ([each, *value[1:]], [each] * len(value))
    elif is_length:
        yield from (0, 1)
    elif kind == "double":
        yield from REALS
    elif kind in NUMBERS:
        bits = [1 << bit for bit in range(2, 8)] if name.endswith("flags") else []
        yield from (each for each in INTEGERS + bits if each < 256 ** c.sizeof(NUMBERS[kind]))
    else:
        yield from TEXTS if kind == "const char *" and name != "bytes" else [None]


def survive(cases, folder):
    """Runs each (check, function, values, ...) in a child, which is replaced if it dies."""
    library()
    (folder / "ring").write_text("0 1\n1 2\n2 0\n")
    (folder / "column").write_text("1\n" * N)
    log = folder / "failures"
    log.write_text("")
    at = c.c_size_t.from_buffer(mmap.mmap(-1, 8))

    def record(what):
        with log.open("a") as file:
            function, values = cases[at.value][1:3]
            given = {name: repr(value)[:80] for name, value in values.items() if value != ""}
            print(function, *(f"{name}={text}" for name, text in given.items()), what, file=file)

    while at.value < len(cases):
        if not (child := os.fork()):
            os.chdir(folder)
            for check, *arguments in cases[at.value :]:
                signal.setitimer(signal.ITIMER_PROF, HANG_CPU_SECONDS)
                signal.alarm(HANG_SECONDS)
                try:
                    check(*arguments)
                except BaseException as error:
                    record(f"gives {error!r}")
                at.value += 1
            os._exit(0)
        if code := os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]):
            record("hangs" if -code in (signal.SIGPROF, signal.SIGALRM) else f"dies with {code}")
            at.value += 1
    if log.read_text():
        pytest.fail(log.read_text(), pytrace=False)


def registry(table, *columns):
    with Call() as call:
        cell = partial(rgm, "result_text", result := call.handle("result", ""), table.encode())
        rows = range(rgm("result_row_count", result, table.encode()))
        return [[cell(column.encode(), row).decode() for column in columns] for row in rows]


def test_every_prototype_is_read():
    assert len(FUNCTIONS) == HEADERS.count("RGM_API") > 100


def test_each_argument_and_field(tmp_path):
    cases = []
    for function in FUNCTIONS:
        kinds = slots(function)
        for case in CASES.get(function, [{}]):
            values = valid(function, case)
            cases.append((succeeds, function, values))
            for name, kind in kinds.items():
                is_length = any(array in kinds for array in LENGTHS.get(name, []))
                for extreme in extremes(name, kind, values.get(name), is_length):
                    cases.append((attempt, function, {**values, name: extreme}))
    survive(cases, tmp_path)


def test_options_of_older_headers(tmp_path):
    cases = []
    for function in filter(lambda each: "options" in slots(each), FUNCTIONS):
        for case in CASES.get(function, [{}]):
            values = valid(function, case)
            for size in range(8, c.sizeof(struct_type(slots(function)["options"])), 8):
                cases.append((accepts_older_options, function, values, size))
                cases.append((attempt, function, {**values, "options.size": size + 4}))
    survive(cases, tmp_path)


def specs(model, flags, example):
    given = dict(word.split("=") for word in example.split()[1:])
    flags = re.findall(r"[\w-]+", flags)
    choices = {"", " ".join(flags), *flags, " ".join(flags[1:])}
    for owner, name, kind in registry("parameters", "model", "name", "kind"):
        if owner != model:
            continue
        texts = [repr(each) for each in (INTEGERS if kind.startswith("integer") else REALS)]
        if kind.endswith("s"):
            texts = [text for x in texts for text in (x, f"{x},{x}", f"{x},1,1,0")] + [""]
        for text, words in itertools.product(texts, sorted(choices)):
            sizes = [1, 3] if words else [1, 3, 2**32 - 1]
            for n in [{}, *({"n": size} for size in sizes if "n" in given and name != "n")]:
                pairs = (f"{key}={value}" for key, value in {**given, **n, name: text}.items())
                yield " ".join([model, *pairs, words])


def test_each_parameter_of_each_model(tmp_path):
    texts = [text for row in registry("models", "name", "flags", "example") for text in specs(*row)]
    for place, extreme in itertools.product(range(4), REALS + INTEGERS):
        law = ",".join(repr(extreme if i == place else x) for i, x in enumerate([20, 2.5, 1, 9]))
        texts += [f"configuration degrees=powerlaw:{law}", f"beta weights=powerlaw:{law}"]
    survive([(attempt, "model_from_spec", {"spec": text.encode()}) for text in texts], tmp_path)


def uses_of_a_graph(function, n):
    """The cases that go through every estimator, null, statistic, format, size and flag."""
    estimators = [name.encode() for (name,) in registry("estimators", "name")]
    nulls = [b"degrees", b"mutual", b"triads", b"connected", *estimators]
    if function == "fit":
        times = {"options.times": [0] * n, "options.time_count": n}
        blocks = {"options.partition": list(range(n)), "options.partition_count": n}
        ways = [{}, {"options.flags": 1}, times, {**times, "options.flags": 4}, blocks]
        return [{"name": name, **way} for name in estimators for way in ways]
    if function.startswith("test_"):
        return [{"options.samples": 3, "options.null_name": x, "statistics": None} for x in nulls]
    if function == "compare":
        return [{"options.samples": 19, "options.models": name} for name in estimators]
    if function.startswith("motif_census"):
        return [{"size": k, "options.flags": flags} for k in (3, 4, 5, 6) for flags in (0, 1, 2)]
    if function == "graph_write_sink":
        return [{"options.format": name} for name in FORMATS]
    if function in ("graph_rewire", "model_rewiring"):
        return [{"flags": flags} for flags in (0, 8, 16, 32, 56)]
    if "direction" in slots(function):
        return [{"direction": direction, "options.samples": 3} for direction in range(3)]
    return CASES.get(function, [{}])


def test_degenerate_graphs(tmp_path):
    cases = []
    for shape, (n, _) in GRAPHS.items():
        for graph in shape, f"{shape} directed":
            for function in FUNCTIONS:
                if handle_kind(slots(function).get("graph", "")):
                    for case in uses_of_a_graph(function, n):
                        cases.append((attempt, function, valid(function, {**case, "graph": graph})))
            for (spec,) in registry("models", "example"):
                small = (
                    re.sub(r" n=\d+", " n=7", spec).replace("m=1000", "m=6").replace("d=3", "d=2")
                )
                case = {"model": small, "options.graph": graph}
                cases.append((attempt, "model_theory", valid("model_theory", case)))
    survive(cases, tmp_path)
