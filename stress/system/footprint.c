#include "system/footprint.h"

#include "support/memory.h"
#include "support/status.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { FLAT_BYTES = 1 << 20, TOUCH_STRIDE = 512 };

void footprint_add(footprint *memory, footprint_row reading) {
    if (memory->readings++ % (UINT64_C(1) << memory->halvings) != 0) {
        return;
    }
    if (memory->count == FOOTPRINT_ROWS) {
        memory->count /= 2;
        memory->halvings++;
        for (size_t i = 0; i < memory->count; i++) {
            memory->rows[i] = memory->rows[2 * i];
        }
    }
    memory->rows[memory->count++] = reading;
}

bool footprint_has_trend(const footprint *memory) {
    return memory->count > 2;
}

int64_t footprint_growth(const footprint *memory) {
    if (!footprint_has_trend(memory)) {
        return 0;
    }
    return (int64_t)memory->rows[memory->count - 1].resident_bytes -
           (int64_t)memory->rows[memory->count / 2].resident_bytes;
}

bool footprint_is_flat(const footprint *memory) {
    int64_t growth = footprint_growth(memory);
    return growth <= FLAT_BYTES || (uint64_t)growth <= memory->rows[0].resident_bytes / 100;
}

/* Read without stdio, whose buffers would add to the figure under a sanitizer. */
uint64_t resident_bytes(void) {
    char text[128] = "";
    int file = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
    if (file < 0 || read(file, text, sizeof text - 1) < 0) {
        exit(fail("cannot read /proc/self/statm: %s", strerror(errno)));
    }
    close(file);
    uint64_t pages = strtoull(text + strcspn(text, " "), NULL, 10);
    return pages * (uint64_t)sysconf(_SC_PAGESIZE);
}

/* Several stores a page, so that ThreadSanitizer's larger shadow becomes resident too. */
void memory_touch(void *memory, size_t size) {
    for (size_t at = 0; at < size; at += TOUCH_STRIDE) {
        ((volatile char *)memory)[at] = 0;
    }
}

void *memory_resident(size_t size) {
    void *memory = memory_zeroed(1, size);
    memory_touch(memory, size);
    return memory;
}
