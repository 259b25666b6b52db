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

/* There is nothing to block: Windows runs a signal's handler on a new thread, never on ours. */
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

#if !defined(__x86_64__)
int rgm_system_vector_level(void)
{
    return 0;
}

#elif defined(__APPLE__) || defined(__FreeBSD__)
/* Not every compiler's runtime for these systems has the table behind __builtin_cpu_supports(). */
#include <cpuid.h>

enum {
    /* The registers that the system must save for a thread, as bits of XCR0. */
    AVX_STATE = 0x06,
    AVX512_STATE = 0xe6
};

static int has_all(unsigned bits, unsigned wanted)
{
    return (bits & wanted) == wanted;
}

int rgm_system_vector_level(void)
{
    unsigned basic;
    unsigned extended;
    unsigned saved;
    unsigned unused[3];
    if (!__get_cpuid(1, &unused[0], &unused[1], &basic, &unused[2]) ||
        !has_all(basic, bit_OSXSAVE | bit_AVX | bit_POPCNT) ||
        !__get_cpuid_count(7, 0, &unused[0], &extended, &unused[1], &unused[2])) {
        return 0;
    }
    __asm__("xgetbv" : "=a"(saved), "=d"(unused[0]) : "c"(0));
    if (!has_all(saved, AVX_STATE) || !has_all(extended, bit_AVX2 | bit_BMI | bit_BMI2)) {
        return 0;
    }
    unsigned avx512 = bit_AVX512F | bit_AVX512BW | bit_AVX512CD | bit_AVX512DQ | bit_AVX512VL;
    return has_all(saved, AVX512_STATE) && has_all(extended, avx512) ? 2 : 1;
}

#else
/* __builtin_cpu_supports() reads a table that was filled at start-up. The instruction CPUID would
 * take tens of microseconds in a virtual machine. */
int rgm_system_vector_level(void)
{
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi") ||
        !__builtin_cpu_supports("bmi2") || !__builtin_cpu_supports("popcnt")) {
        return 0;
    }
    if (!__builtin_cpu_supports("avx512f") || !__builtin_cpu_supports("avx512bw") ||
        !__builtin_cpu_supports("avx512cd") || !__builtin_cpu_supports("avx512dq") ||
        !__builtin_cpu_supports("avx512vl")) {
        return 1;
    }
    return 2;
}
#endif
