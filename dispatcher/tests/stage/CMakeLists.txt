foreach(subject stage order layers economy memory bulk foreign oracle pile)
  touchstone_test(routing_${subject}_test SOURCES ${subject}_test.c fixture.c LINK touchstone m)
endforeach()

# The small build promises no such growth, and other platforms lack the instrumentation.
if(CMAKE_CROSSCOMPILING AND NOT UNIX OR CMAKE_C_FLAGS MATCHES "TCH_SMALL=1")
  return()
endif()

# The library with a call at each basic block, by which a test counts its work.
get_target_property(counted_sources touchstone SOURCES)
list(TRANSFORM counted_sources PREPEND ../../)
add_library(touchstone_counted STATIC ${counted_sources})
target_include_directories(touchstone_counted PUBLIC ../../include)
target_compile_options(touchstone_counted PRIVATE -O1 -fno-sanitize=all -fsanitize-coverage=trace-pc)
set_target_properties(touchstone_counted PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
touchstone_test(routing_growth_test SOURCES growth_test.c crowd.c fixture.c LINK touchstone_counted)
