# Free of json-c and popt, so that fuzz targets can link it under any sanitizer.
set(built_in_engines native.c classic/dispatch.c classic/fingers.c classic/handlers.c)
touchstone_library(harness_engine SOURCES engines.c ${built_in_engines}
                   LINK touchstone harness_support ${CMAKE_DL_LIBS})
target_include_directories(harness_engine PUBLIC include)

touchstone_command(command_check_engine
  SOURCES check/command.c check/errors.c check/probes.c check/trial.c
  LINK harness_scenario)
touchstone_test(classic_test SOURCES tests/classic_test.c LINK harness_engine)

if(TOUCHSTONE_HARNESS)
  add_subdirectory(example)
  add_subdirectory(toolkits)
endif()

if(TOUCHSTONE_HARNESS AND TOUCHSTONE_TESTS)
  add_library(variant_plugin MODULE tests/variant_plugin.c ${built_in_engines})
  touchstone_harness_settings(variant_plugin)
  touchstone_plugin_settings(variant_plugin)
  target_link_libraries(variant_plugin PRIVATE touchstone)
  add_library(unruly_plugin MODULE ../guard/tests/unruly_plugin.c native.c)
  touchstone_harness_settings(unruly_plugin)
  touchstone_plugin_settings(unruly_plugin)
  target_link_libraries(unruly_plugin PRIVATE touchstone Threads::Threads)
  add_library(not_a_plugin MODULE classic/fingers.c)
  touchstone_harness_settings(not_a_plugin)
  touchstone_plugin_settings(not_a_plugin)
  add_library(grove MODULE tests/grove/fingers.c tests/grove/picking.c tests/grove/plugin.c
                           tests/grove/support.c tests/grove/tree.c)
  touchstone_plugin_settings(grove)
  target_link_libraries(grove PRIVATE m)

  foreach(group designs faults)
    add_test(NAME grove_${group}
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/tests/grove/grove_test.sh
                     $<TARGET_FILE:touchstone_tool> ${group} $<TARGET_FILE:grove>)
  endforeach()

  set(groups loading verdicts dialects commands)
  if(TOUCHSTONE_FUZZERS AND NOT CMAKE_C_FLAGS MATCHES "-fsanitize=")
    list(APPEND groups fuzzing)
  endif()
  foreach(group IN LISTS groups)
    add_test(NAME plugin_${group}
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/tests/plugin_test.sh $<TARGET_FILE:touchstone_tool>
                     ${group} $<TARGET_FILE:example_engine> $<TARGET_FILE:variant_plugin>
                     $<TARGET_FILE:not_a_plugin>)
  endforeach()
endif()
