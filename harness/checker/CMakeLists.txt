touchstone_library(harness_checker
  SOURCES blame.c calls.c checker.c describe.c draw_order.c events.c handlers.c index.c input.c
          layers.c nodes.c rules.c scenes.c schedule.c steal.c why.c
  LINK harness_engine harness_support m)

foreach(name index routing rules)
  touchstone_test(checker_${name}_test SOURCES tests/${name}_test.c LINK harness_checker)
endforeach()
