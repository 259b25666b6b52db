#include "core/machine.h"

#include "core/text.h"

#include <fcntl.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    PATH_SIZE = 1024
};

/* Leaves `text` empty if the file cannot be read. */
static void read_small_file(const char *path, char *text, size_t size)
{
    ssize_t length = 0;
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file >= 0) {
        length = read(file, text, size - 1);
        close(file);
    }
    text[length > 0 ? length : 0] = '\0';
}

/* The least limit in `file` of the group that follows `tag` in `groups`, and of its ancestors. */
static uint64_t cgroup_limit(const char *groups, const char *tag, const char *mount,
                             const char *file)
{
    uint64_t least = UINT64_MAX;
    const char *group = strstr(groups, tag);
    if (!group) {
        return least;
    }
    group += strlen(tag);
    for (int length = (int)strcspn(group, "\n"); length >= 0; length--) {
        if (group[length] == '/' || group[length] == '\n') {
            char path[PATH_SIZE];
            char text[RGM_REAL_TEXT_SIZE];
            uint64_t limit;
            rgm_format(path, sizeof path, "%s%.*s/%s", mount, length, group, file);
            read_small_file(path, text, sizeof text);
            if (rgm_parse_integer(text, strcspn(text, "\n"), &limit)) {
                least = rgm_min(least, limit);
            }
        }
    }
    return least;
}

uint64_t rgm_machine_memory(void)
{
    char groups[4 * PATH_SIZE];
    read_small_file("/proc/self/cgroup", groups, sizeof groups);
    uint64_t version_1 =
        cgroup_limit(groups, ":memory:", "/sys/fs/cgroup/memory", "memory.limit_in_bytes");
    uint64_t version_2 = cgroup_limit(groups, "0::", "/sys/fs/cgroup", "memory.max");
    uint64_t physical = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    return rgm_min(physical, rgm_min(version_1, version_2));
}

static uint64_t allowed_cpus(void)
{
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        return (uint64_t)CPU_COUNT(&allowed);
    }
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (uint64_t)online : 1;
}

uint32_t rgm_machine_threads(void)
{
    uint64_t threads = allowed_cpus();
    const char *text = getenv("RGM_NUM_THREADS");
    uint64_t cap;
    if (text && rgm_parse_integer(text, strlen(text), &cap) && cap > 0) {
        threads = rgm_min(threads, cap);
    }
    return (uint32_t)threads;
}
