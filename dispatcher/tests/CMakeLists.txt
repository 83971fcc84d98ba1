foreach(subject api claims index limits memory queue overflow pointers wake)
  touchstone_test(library_${subject}_test SOURCES ${subject}_test.c probe.c
                  LINK touchstone Threads::Threads m)
endforeach()
set_tests_properties(library_queue_test library_overflow_test library_wake_test
                     PROPERTIES LABELS threaded)

# The library as compilers without vector types get it, with the counters of 32-bit processors.
get_target_property(plain_sources touchstone SOURCES)
list(TRANSFORM plain_sources PREPEND ../)
add_library(touchstone_plain_c STATIC ${plain_sources})
touchstone_warnings(touchstone_plain_c)
target_include_directories(touchstone_plain_c PUBLIC ../include ../src)
target_compile_definitions(touchstone_plain_c PUBLIC TCH_PLAIN_C)
foreach(subject counter generations index overflow)
  touchstone_test(library_plain_c_${subject}_test SOURCES ${subject}_test.c probe.c
                  LINK touchstone_plain_c Threads::Threads m)
endforeach()
set_tests_properties(library_plain_c_counter_test library_plain_c_overflow_test
                     PROPERTIES LABELS threaded)
set_target_properties(touchstone_plain_c library_plain_c_index_test library_plain_c_overflow_test
                      PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

# The small build, which is otherwise tested only on an emulator.
add_library(touchstone_small STATIC ${plain_sources})
target_include_directories(touchstone_small PUBLIC ../include)
target_compile_definitions(touchstone_small PUBLIC TCH_SMALL=1)
target_compile_options(touchstone_small PRIVATE -O1 -ffp-contract=off)
set_target_properties(touchstone_small PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
                                                  EXPORT_COMPILE_COMMANDS OFF)
foreach(subject api claims limits)
  touchstone_test(library_small_${subject}_test SOURCES ${subject}_test.c probe.c
                  LINK touchstone_small Threads::Threads m)
  set_target_properties(library_small_${subject}_test PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endforeach()

add_subdirectory(capture)
add_subdirectory(gestures)
add_subdirectory(stage)

if(TARGET PkgConfig::cmocka)
  # work/gate.sh builds these itself. Here they get the compiler's warnings and the linter.
  add_library(work_meter_checked OBJECT work/crowds.c work/input.c work/layouts.c work/meter.c)
  touchstone_harness_settings(work_meter_checked)
  target_link_libraries(work_meter_checked PRIVATE touchstone PkgConfig::cmocka)
endif()

if(UNIX)
  touchstone_test(example_input_thread SOURCES ../examples/input_thread.c
                  LINK touchstone Threads::Threads)
  set_tests_properties(example_input_thread PROPERTIES LABELS threaded
                       PASS_REGULAR_EXPRESSION "^a stroke of 100 samples\n$")
endif()
