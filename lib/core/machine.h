/* What this process may use of the machine. */
#ifndef RGM_CORE_MACHINE_H
#define RGM_CORE_MACHINE_H

#include <stdint.h>

/* Bytes of physical memory, or the cgroup's limit if that is less. */
uint64_t rgm_machine_memory(void);

/* The CPUs that the process may run on, capped by the environment's RGM_NUM_THREADS. */
uint32_t rgm_machine_threads(void);

/* The CPUs, rounded up, whose time the cgroup's quota allows, or UINT64_MAX. `root` goes before the
 * paths of /proc and /sys, and is empty except in a test. */
uint64_t rgm_machine_cpu_quota(const char *root);

#endif
