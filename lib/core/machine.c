#include "core/machine.h"

#include "core/text.h"
#include "system/files.h"
#include "system/resources.h"

#include <fcntl.h>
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
    int file = rgm_system_open(path, O_RDONLY, 0);
    if (file >= 0) {
        length = rgm_system_read(file, text, size - 1);
        close(file);
    }
    text[length > 0 ? length : 0] = '\0';
}

/* The `index`-th number, from 0, in a file of `folder`. UINT64_MAX stands for "max", -1 or none. */
static uint64_t number_in(const char *folder, const char *file, size_t index)
{
    char path[PATH_SIZE];
    char text[2 * RGM_REAL_TEXT_SIZE];
    rgm_format(path, sizeof path, "%s/%s", folder, file);
    read_small_file(path, text, sizeof text);
    const char *word = text;
    for (; index > 0; index--) {
        word += strcspn(word, " ");
        word += *word == ' ';
    }
    uint64_t number;
    return rgm_parse_integer(word, strcspn(word, " \n"), &number) ? number : UINT64_MAX;
}

/* The least `limit_of` the group that follows `tag` in `groups`, and of its ancestors. */
static uint64_t cgroup_limit(const char *root, const char *groups, const char *tag,
                             const char *mount, uint64_t (*limit_of)(const char *folder))
{
    uint64_t least = UINT64_MAX;
    const char *group = strstr(groups, tag);
    if (!group) {
        return least;
    }
    group += strlen(tag);
    for (int length = (int)strcspn(group, "\n"); length >= 0; length--) {
        if (group[length] == '/' || group[length] == '\n') {
            char folder[PATH_SIZE];
            rgm_format(folder, sizeof folder, "%s/sys/fs/cgroup%s%.*s", root, mount, length, group);
            least = rgm_min(least, limit_of(folder));
        }
    }
    return least;
}

static uint64_t memory_in_version_1(const char *folder)
{
    return number_in(folder, "memory.limit_in_bytes", 0);
}

static uint64_t memory_in_version_2(const char *folder)
{
    return number_in(folder, "memory.max", 0);
}

uint64_t rgm_machine_memory(void)
{
    char groups[4 * PATH_SIZE];
    read_small_file("/proc/self/cgroup", groups, sizeof groups);
    uint64_t version_1 = cgroup_limit("", groups, ":memory:", "/memory", memory_in_version_1);
    uint64_t version_2 = cgroup_limit("", groups, "0::", "", memory_in_version_2);
    return rgm_min(rgm_system_memory(), rgm_min(version_1, version_2));
}

static uint64_t cpus_of(uint64_t quota, const char *folder, const char *period_file, size_t index)
{
    uint64_t period = quota == UINT64_MAX ? 0 : number_in(folder, period_file, index);
    return period == 0 || period == UINT64_MAX ? UINT64_MAX
                                               : rgm_max(rgm_divide_up(quota, period), 1);
}

static uint64_t cpus_in_version_1(const char *folder)
{
    return cpus_of(number_in(folder, "cpu.cfs_quota_us", 0), folder, "cpu.cfs_period_us", 0);
}

static uint64_t cpus_in_version_2(const char *folder)
{
    return cpus_of(number_in(folder, "cpu.max", 0), folder, "cpu.max", 1);
}

uint64_t rgm_machine_cpu_quota(const char *root)
{
    char path[PATH_SIZE];
    char groups[4 * PATH_SIZE];
    rgm_format(path, sizeof path, "%s/proc/self/cgroup", root);
    read_small_file(path, groups, sizeof groups);
    const char *tag = strstr(groups, ":cpu:")           ? ":cpu:"
                      : strstr(groups, ":cpuacct,cpu:") ? ":cpuacct,cpu:"
                                                        : ":cpu,cpuacct:";
    return rgm_min(cgroup_limit(root, groups, tag, "/cpu", cpus_in_version_1),
                   cgroup_limit(root, groups, "0::", "", cpus_in_version_2));
}

uint32_t rgm_machine_threads(void)
{
    uint64_t threads = rgm_system_cpus();
    const char *text = getenv("RGM_NUM_THREADS");
    uint64_t cap;
    if (text && rgm_parse_integer(text, strlen(text), &cap) && cap > 0) {
        threads = rgm_min(threads, cap);
    }
    return (uint32_t)threads;
}
