/* The system's memory, processors and threads. */
#ifndef RGM_SYSTEM_RESOURCES_H
#define RGM_SYSTEM_RESOURCES_H

#include <stddef.h>
#include <stdint.h>

/* Bytes of physical memory. */
uint64_t rgm_system_memory(void);

/* The CPUs that the process may run on. */
uint64_t rgm_system_cpus(void);

/* 2 if the CPU and the system support x86-64-v4, 1 for x86-64-v3, and otherwise 0. */
int rgm_system_vector_level(void);

/* A hint, which only Linux takes. */
void rgm_system_prefer_huge_pages(void *block, size_t bytes);

/* Calls `act` with every signal blocked, which the threads that it starts inherit. */
void rgm_system_without_signals(void (*act)(void *user), void *user);

#endif
