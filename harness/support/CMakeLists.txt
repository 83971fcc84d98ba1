# Needs libc alone, so that fuzz targets can link it under any sanitizer.
touchstone_library(harness_support SOURCES lines.c memory.c status.c)
