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
from functools import partial

import pytest
from prototypes import (
    CALLBACKS,
    FUNCTIONS,
    NUMBERS,
    STRUCTS,
    c_type,
    callback_type,
    handle_kind,
    is_output,
    library,
    pointee,
    rgm,
    slots,
    struct_type,
)
from valid_arguments import (
    ANNOTATIONS,
    ATTRIBUTES,
    CASES,
    FORMATS,
    GRAPHS,
    LENGTHS,
    OUTPUT_ARRAYS,
    VALID,
    N,
)

MEMORY_LIMIT = 16 << 20
HANG_CPU_SECONDS = 20
HANG_SECONDS = 600
POISON = 0xA5

REALS = [0, -0.0, 1, -1, 5e-324, 1e-300, 1 - 2**-53, 2.0**53, 2.0**64, 1e300, sys.float_info.max]
REALS += [-sys.float_info.max, math.inf, -math.inf, math.nan]
INTEGERS = [0, 1, 2, 2**31 - 1, 2**31, 2**32 - 1, 2**32, 2**53, 2**61, 2**63, 2**64 - 1]
TEXTS = [None, b"", b",", b"%n%s\xff'", b"x" * 5000]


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
            shape, *traits = (which or "ring").split()
            n, ends = GRAPHS[shape]
            array = self.argument("const rgm_node *", ends)
            graph = self.make(kind, "graph_new", n, array, len(ends) // 2, "directed" in traits)
            if not {"annotated", "two-mode"} & set(traits):
                return graph
            fields = ANNOTATIONS if "annotated" in traits else {"options.modes": [0, 1] * (n // 2)}
            annotations = self.options("const rgm_annotations *", fields)
            return self.make(kind, "graph_annotate", graph, annotations)
        if kind == "model":
            return self.make(kind, "model_from_spec", which.encode() or VALID["spec"])
        if kind == "attribute":
            values = self.argument("const int64_t *", [i % 2 for i in range(ATTRIBUTES[which])])
            return self.make(kind, "attribute_from_integers", b"a", values, ATTRIBUTES[which])
        if kind == "edge_writer":
            sink = self.argument("rgm_byte_sink", "")
            return self.make(kind, "edge_writer_new", N, 0, None, sink, None)
        if kind == "gsl_rng":
            generator = library().gsl_rng_alloc(c.c_void_p.in_dll(library(), "gsl_rng_taus"))
            self.callback(library().gsl_rng_free, c.c_void_p(generator))
            return generator
        return {
            "context": lambda: self.context,
            "view": lambda: None,  # There is one only within a callback: see tests/term.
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
            owned = not parameters[name].startswith("const")
            if made and owned and handle_kind(parameters[name][:-1]):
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
    (folder / "people").write_text("id,age\na,1\nb,2\n")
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
    given = dict(re.findall(r"([\w-]+)=('[^']*'|\S+)", example))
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
    nulls += b"loops edges dyads permute weights degrees,weights strengths counts".split()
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
        for graph in shape, f"{shape} directed", *["ring annotated"] * (shape == "ring"):
            for function in FUNCTIONS:
                if handle_kind(slots(function).get("graph", "")):
                    for case in uses_of_a_graph(function, n):
                        cases.append((attempt, function, valid(function, {**case, "graph": graph})))
            for (spec,) in registry("models", "example"):
                small = (
                    re.sub(r" n=\d+", " n=7", spec).replace("m=1000", "m=6").replace("d=3", "d=2")
                )
                small = re.sub(r"mean-degree=\d+", "mean-degree=2", small)
                case = {"model": small, "options.graph": graph}
                cases.append((attempt, "model_theory", valid("model_theory", case)))
    survive(cases, tmp_path)
