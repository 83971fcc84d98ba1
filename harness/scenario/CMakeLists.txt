touchstone_library(harness_scenario SOURCES op.c LINK harness_support harness_engine)
