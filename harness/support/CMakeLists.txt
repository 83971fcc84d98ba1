# Needs libc and libm alone, so that fuzz targets can link it under any sanitizer.
touchstone_library(harness_support SOURCES lines.c memory.c plain_locale.c printable.c quantity.c
                   sorting.c status.c threads.c LINK m Threads::Threads)
touchstone_test(lines_test SOURCES tests/lines_test.c LINK harness_support)
