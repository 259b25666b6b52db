/* rgm generate */
#include "outputs.h"
#include "samples.h"

#include <string.h>

static const tool_option generate_options[] = {
    {"format", OPTION_TEXT, "NAME", "the output's format: " WRITTEN_FORMAT_NAMES, 0},
    {"part", OPTION_TEXT, "K/N", "write only part K, from 0, of N parts; needs --seed", 0},
    SAMPLES_OPTION,
    {0},
};

/* Closes *file without committing it. */
static int write_sample(invocation *call, const rgm_model *model, const char *spec,
                        rgm_output_options options, rgm_file **file)
{
    options.flags |= RGM_OUTPUT_SEED;
    options.format = option_given(call, "format") ? option_text(call, "format") : options.format;
    options.spec = spec;
    options.seed = call->seed;
    options.nodes_output = call->silent ? NULL : options.nodes_output; /* One rank writes it. */
    OWNED(rgm_result) report = NULL;
    TRY_LIBRARY(call, rgm_file_open(call->context, options.name, file));
    announce_seed(call);
    TRY(finish_writing(
        call, *file,
        rgm_model_write_sink(call->context, model, &options, rgm_file_write, *file, &report)));
    if (options.sample == 0) {
        print_notes(call, report);
    }
    return 0;
}

int generate_part(invocation *call, uint64_t part, uint64_t parts, const char *path,
                  rgm_file **file)
{
    OWNED(char) spec = NULL;
    OWNED(rgm_model) model = NULL;
    TRY(read_spec(call, 0, &spec));
    TRY(make_model(call, 0, &model));
    rgm_output_options options = graph_output_options(call, path);
    options.part = part;
    options.parts = parts;
    return write_sample(call, model, spec, options, file);
}

static int generate_samples(invocation *call)
{
    OWNED(char) spec = NULL;
    OWNED(rgm_model) model = NULL;
    uint64_t count;
    TRY(count_samples(call, &count));
    TRY(read_spec(call, 0, &spec));
    TRY(make_model(call, 0, &model));
    for (uint64_t sample = 0; sample < count; sample++) {
        OWNED(rgm_file) file = NULL;
        sample_paths paths;
        rgm_output_options options;
        TRY(sample_output_options(call, sample, &paths, &options));
        TRY(write_sample(call, model, spec, options, &file));
        TRY(commit_file(call, file, RGM_OK));
    }
    return 0;
}

static int run_generate(invocation *call)
{
    uint64_t part = 0;
    uint64_t parts = 1;
    const char *text = option_text(call, "part");
    if (writes_samples(call)) {
        return text ? fail_usage(call, "give --part or --samples, not both")
                    : generate_samples(call);
    }
    if (text && !(parse_integer_pair(text, '/', &part, &parts) && part < parts)) {
        return fail_usage(call, "--part is '%s'; it must be K/N, with K from 0 to N-1",
                          option_text(call, "part"));
    }
    if (text && !option_given(call, "seed")) {
        return fail_usage(call, "--part needs --seed, so that all the parts are of one graph");
    }
    OWNED(rgm_file) file = NULL;
    TRY(generate_part(call, part, parts, output_path(call), &file));
    return commit_file(call, file, RGM_OK);
}

const command generate_command = {
    .name = "generate",
    .operands = "MODEL KEY=VALUE...",
    .summary = "Sample a graph from a model",
    .help =
        "Writes the edges as they are drawn: as an edge list, unless the name of -o or --format\n"
        "says otherwise. The header records the spec, seed, version, node count and direction.\n"
        "Parts 0 to N-1 from one seed, joined with cat, are the whole graph. A sample's\n"
        "blocks or points go into GML, GraphML and GEXF, and into the table of --nodes-output.\n"
        "\n"
        "Examples:\n"
        "  rgm generate gnp n=1000 p=0.01 --seed 1\n"
        "  rgm generate barabasi-albert n=1e6 m=10 -o graph.txt.gz\n"
        "  rgm generate configuration degrees=@degrees.txt -o graph.graphml\n"
        "  rgm generate geometric n=500 r=0.1 -o edges.txt --nodes-output points.csv\n"
        "  rgm generate regular n=100 d=3 --samples 20 -o regular-%02d.txt\n"
        "  rgm generate gnm n=1e9 m=1e10 --seed 7 --part 3/800 -o part3.rgm\n",
    .fewest_operands = 1,
    .most_operands = ANY_NUMBER,
    .options = {generate_options, output_options, spec_options},
    .listing = "models",
    .run = run_generate,
};
