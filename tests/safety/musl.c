/* Debian's musl-gcc links glibc's libgcc, whose unwinder calls this function of glibc. */
#include <stdlib.h>

#if defined(__linux__) && !defined(__GLIBC__)
#include <link.h>
#include <stdint.h>

/* The start of glibc's struct dl_find_object. */
typedef struct {
    unsigned long long flags;
    uintptr_t start;
    uintptr_t end;
    void *link_map;
    uintptr_t unwind_tables;
} found_object;

static int find_tables(struct dl_phdr_info *object, size_t size, void *user)
{
    (void)size;
    found_object *found = user;
    int holds_address = 0;
    found->unwind_tables = 0;
    for (int i = 0; i < object->dlpi_phnum; i++) {
        const Elf64_Phdr *segment = &object->dlpi_phdr[i];
        uintptr_t start = object->dlpi_addr + segment->p_vaddr;
        holds_address |= segment->p_type == PT_LOAD && found->start - start < segment->p_memsz;
        found->unwind_tables = segment->p_type == PT_GNU_EH_FRAME ? start : found->unwind_tables;
    }
    return holds_address;
}

int _dl_find_object(void *address, found_object *found);
int _dl_find_object(void *address, found_object *found)
{
    *found = (found_object){.start = (uintptr_t)address};
    return dl_iterate_phdr(find_tables, found) ? 0 : -1;
}
#endif
