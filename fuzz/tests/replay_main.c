/* Stands in for libFuzzer, so that any compiler can replay a corpus: FILE or DIRECTORY... */
#include "support/memory.h"
#include "support/status.h"
#include "targets/target.h"

#include <ftw.h>

#pragma weak LLVMFuzzerInitialize

static size_t replayed;

static int replay(const char *path, const struct stat *about, int type) {
    if (type != FTW_F) {
        return type != FTW_D;
    }
    size_t size = (size_t)about->st_size;
    uint8_t *data = memory_zeroed(size, 1);
    FILE *file = fopen(path, "rb");
    REQUIRE(file && fread(data, 1, size, file) == size);
    fclose(file);
    fprintf(stderr, "%s\n", path);
    LLVMFuzzerTestOneInput(data, size);
    free(data);
    replayed++;
    return 0;
}

int main(int argc, char **argv) {
    if (LLVMFuzzerInitialize) {
        LLVMFuzzerInitialize(&argc, &argv);
    }
    for (int i = 1; i < argc; i++) {
        if (ftw(argv[i], replay, 8) != 0) {
            return fail("cannot read %s", argv[i]);
        }
    }
    return replayed ? EXIT_WELL : fail("no input to replay");
}
