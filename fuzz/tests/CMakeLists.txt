# Each target replays its stored inputs, with any compiler.
set(dispatch_corpus dispatch regressions)
set(contract_corpus ${dispatch_corpus})
set(pipeline_corpus ${dispatch_corpus})
# `small` is `dispatch` with the small build, which is linked first and so takes the library's place.
set(small_corpus ${dispatch_corpus})
set(small_sources ${dispatch_sources})
set(small_libraries touchstone_small ${dispatch_libraries})
foreach(name IN LISTS fuzz_targets ITEMS small)
  string(REPLACE small dispatch target ${name})
  add_executable(replay_${name} replay_main.c ../targets/${target}.c ${${name}_sources})
  touchstone_harness_settings(replay_${name})
  target_include_directories(replay_${name} PRIVATE ${fuzz_root})
  target_link_libraries(replay_${name} PRIVATE ${${name}_libraries})
  set_target_properties(replay_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  if(NOT ${name}_corpus)
    set(${name}_corpus ${name})
  endif()
  add_test(NAME fuzz_corpus_${name} COMMAND replay_${name} ${${name}_corpus}
           WORKING_DIRECTORY ${fuzz_root}/corpus)
  set_tests_properties(fuzz_corpus_${name} PROPERTIES TIMEOUT 300)
endforeach()
set_tests_properties(fuzz_corpus_pipeline PROPERTIES LABELS threaded)
set_target_properties(replay_small PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

touchstone_test(library_themes_test SOURCES themes_test.c LINK scenario_testing)

foreach(part hazards shrink traces)
  touchstone_test(fuzz_${part}_test SOURCES ${part}_test.c LINK fuzz_parts)
endforeach()
touchstone_test(fuzz_mutator_test SOURCES mutator_test.c LINK fuzz_mutator)
target_compile_definitions(fuzz_mutator_test PRIVATE
                           DICTIONARY="${fuzz_root}/dictionaries/scenario.dict")

add_test(NAME shrink_command_test
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/shrink_command_test.sh $<TARGET_FILE:touchstone_tool>
                 $<TARGET_FILE:unruly_plugin>)
set_tests_properties(shrink_command_test PROPERTIES TIMEOUT 300)

if(TARGET fuzz_programs)
  add_library(careless_engine MODULE careless_engine.c ${PROJECT_SOURCE_DIR}/harness/engine/native.c)
  touchstone_harness_settings(careless_engine)
  touchstone_plugin_settings(careless_engine)
  target_link_libraries(careless_engine PRIVATE touchstone)

  set(planted ${CMAKE_CURRENT_BINARY_DIR}/planted.so)
  file(GLOB planted_sources ${PROJECT_SOURCE_DIR}/harness/engine/classic/*.c)
  list(APPEND planted_sources ${CMAKE_CURRENT_SOURCE_DIR}/planted_engine.c)
  add_custom_command(OUTPUT ${planted}
    COMMAND ${TOUCHSTONE_CLANG} -g -O1 -fsanitize=fuzzer-no-link,address -shared -fPIC -D_GNU_SOURCE
            -I. -Iengine/include -I../dispatcher/include -fvisibility=hidden ${planted_sources}
            -o ${planted}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/harness DEPENDS ${planted_sources} harness_engine)
  add_custom_target(planted_engine ALL DEPENDS ${planted})
  # Built as any other, they get the compiler's warnings and the linter.
  add_library(planted_engine_checked OBJECT planted_engine.c stale_adapter.cpp
              ../scripts/built_in_plugin.c)
  touchstone_harness_settings(planted_engine_checked)
  touchstone_plugin_settings(planted_engine_checked)
  target_compile_features(planted_engine_checked PRIVATE cxx_std_17)

  set(names against allow classic crashes depth known names plugins scene unsteady verdict)
  find_program(TOUCHSTONE_XMLLINT xmllint)
  find_program(TOUCHSTONE_VALGRIND valgrind)
  if(NOT TOUCHSTONE_XMLLINT OR NOT TOUCHSTONE_VALGRIND)
    touchstone_skip(fuzz_command_template "libxml2-utils and valgrind")
  elseif(NOT CMAKE_C_FLAGS MATCHES "-fsanitize=") # which Valgrind cannot run
    list(APPEND names template)
  endif()
  foreach(name IN LISTS names)
    add_test(NAME fuzz_command_${name}
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.sh $<TARGET_FILE:touchstone_tool>
                     $<TARGET_FILE:careless_engine>)
    set_tests_properties(fuzz_command_${name} PROPERTIES TIMEOUT 300
                         ENVIRONMENT "CLANG=${TOUCHSTONE_CLANG};PLANTED=${planted}")
  endforeach()
endif()
