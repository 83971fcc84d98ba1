foreach(subject api index memory order_list queue)
  touchstone_test(library_${subject}_test SOURCES ${subject}_test.c probe.c
                  LINK touchstone Threads::Threads m)
endforeach()
target_include_directories(library_api_test PRIVATE ../src)
target_include_directories(library_order_list_test PRIVATE ../src)
set_tests_properties(library_queue_test PROPERTIES LABELS threaded)

# The library as compilers without vector types get it.
get_target_property(plain_sources touchstone SOURCES)
list(FILTER plain_sources EXCLUDE REGEX "/stage/")
list(TRANSFORM plain_sources PREPEND ../)
touchstone_test(library_plain_c_test SOURCES index_test.c probe.c ${plain_sources} LINK m)
target_include_directories(library_plain_c_test PRIVATE ../include)
target_compile_definitions(library_plain_c_test PRIVATE TCH_PLAIN_C)
set_target_properties(library_plain_c_test PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

add_subdirectory(stage)

touchstone_test(example_input_thread SOURCES ../examples/input_thread.c
                LINK touchstone Threads::Threads)
set_tests_properties(example_input_thread PROPERTIES LABELS threaded
                     PASS_REGULAR_EXPRESSION "^a stroke of 100 samples\n$")
