/* `generate -o FILE`: each rank writes its part of one graph. A shard has a temporary name until
 * every rank has written all of its own. */
#include "../outputs.h"
#include "job.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* web.txt.gz becomes web.part-03-of-16.txt.gz, so that the extensions still tell the format and a
 * shell's * lists the shards in order. NULL when out of memory. */
static char *shard_path(const char *path)
{
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    const char *end = name + strlen(name);
    if (end - name > 3 && strcmp(end - 3, ".gz") == 0) {
        end -= 3;
    }
    const char *dot = memrchr(name, '.', (size_t)(end - name));
    const char *extension = dot && dot > name ? dot : end;
    int digits = snprintf(NULL, 0, "%d", job_size());
    char *shard;
    return asprintf(&shard, "%.*s.part-%0*d-of-%d%s", (int)(extension - path), path, digits,
                    job_rank(), job_size(), extension) < 0
               ? NULL
               : shard;
}

int generate_shard(invocation *call)
{
    if (option_given(call, "part")) {
        return fail_usage(call, "with -o each rank writes a part of its own, so leave out --part");
    }
    OWNED(char) path = shard_path(option_text(call, "output"));
    if (!path) {
        return fail(call, "out of memory");
    }
    OWNED(rgm_file) file = NULL;
    TRY(generate_part(call, (uint64_t)job_rank(), (uint64_t)job_size(), path, &file));
    if (!all_succeeded(true, 0)) {
        return EXIT_FAILURE;
    }
    TRY(commit_file(call, file, RGM_OK));
    if (!all_succeeded(true, 0)) {
        unlink(path);
        return EXIT_FAILURE;
    }
    note(call, "Wrote %d shard%s, starting with %s.", job_size(), job_size() > 1 ? "s" : "", path);
    return 0;
}
