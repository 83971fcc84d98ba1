touchstone_library(harness_histogram SOURCES histogram.c LINK m)
touchstone_test(histogram_test SOURCES tests/histogram_test.c LINK harness_histogram)
