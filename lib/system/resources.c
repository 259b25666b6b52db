#include "system/resources.h"

#if defined(_WIN32)
#include <windows.h>

uint64_t rgm_system_memory(void)
{
    MEMORYSTATUSEX memory = {.dwLength = sizeof memory};
    return GlobalMemoryStatusEx(&memory) ? memory.ullTotalPhys : UINT64_MAX;
}

/* The mask is empty for a process that spans several groups of 64 processors. */
uint64_t rgm_system_cpus(void)
{
    DWORD_PTR allowed;
    DWORD_PTR all;
    if (GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all) && allowed != 0) {
        return (uint64_t)__builtin_popcountll(allowed);
    }
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors;
}

void rgm_system_prefer_huge_pages(void *block, size_t bytes)
{
    (void)block, (void)bytes;
}

/* Windows runs a handler on a new thread, and never on one of ours. */
void rgm_system_without_signals(void (*act)(void *user), void *user)
{
    act(user);
}

#else
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

uint64_t rgm_system_memory(void)
{
    return (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
}

uint64_t rgm_system_cpus(void)
{
#if defined(__linux__)
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        return (uint64_t)CPU_COUNT(&allowed);
    }
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (uint64_t)online : 1;
}

void rgm_system_prefer_huge_pages(void *block, size_t bytes)
{
#if defined(MADV_HUGEPAGE)
    /* Covering the block's first page too keeps its mapping whole, which mremap() needs. */
    size_t into_page = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
    madvise((char *)block - into_page, bytes + into_page, MADV_HUGEPAGE);
#else
    (void)block, (void)bytes;
#endif
}

void rgm_system_without_signals(void (*act)(void *user), void *user)
{
    sigset_t every_signal;
    sigset_t host_mask;
    sigfillset(&every_signal);
    pthread_sigmask(SIG_SETMASK, &every_signal, &host_mask);
    act(user);
    pthread_sigmask(SIG_SETMASK, &host_mask, NULL);
}
#endif
