separate_arguments(flags NATIVE_COMMAND "${CMAKE_C_FLAGS}")
add_test(NAME docs_examples
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/examples.sh $<TARGET_FILE:touchstone_tool>
                 $<TARGET_FILE:touchstone> ${CMAKE_C_COMPILER} ${flags})

add_test(NAME docs_links COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/links.sh)
if(TOUCHSTONE_INSTALL)
  add_test(NAME docs_links_installed
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/links.sh ${PROJECT_BINARY_DIR})
endif()

# walkthrough(NAME PAGE...)
function(walkthrough name)
  add_test(NAME docs_${name}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/walkthrough.sh $<TARGET_FILE:touchstone_tool>
                   $<TARGET_FILE:touchstone> ${ARGN}
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/docs)
  set_tests_properties(docs_${name} PROPERTIES
                       ENVIRONMENT "CC=${CMAKE_C_COMPILER};CFLAGS=${CMAKE_C_FLAGS}")
endfunction()

walkthrough(tool_steps guides/replay-a-log.md guides/shrink-a-session.md guides/stress-an-engine.md
            contract.md results.md scenarios.md)

# Another version of Qt may have fixed the bug.
if(TARGET qt_engine AND qt_Qt6Widgets_VERSION STREQUAL "6.4.2")
  walkthrough(readme ../README.md)
endif()

if(TARGET fuzz_programs)
  # The guides go on from the tutorial's files.
  set(pages guides/gate-your-engine.md)
  find_program(TOUCHSTONE_VALGRIND valgrind)
  if(NOT TOUCHSTONE_VALGRIND)
    touchstone_skip(docs_speed_guides valgrind)
  elseif(NOT CMAKE_C_FLAGS MATCHES "-fsanitize=") # which Valgrind cannot run
    list(APPEND pages guides/find-a-slowdown.md guides/fuzz-in-ci.md)
  endif()
  walkthrough(gate_tutorial ${pages})
endif()
