touchstone_library(harness_source SOURCES simulator.c LINK harness_support touchstone)
touchstone_test(simulator_test SOURCES tests/simulator_test.c LINK harness_source)
