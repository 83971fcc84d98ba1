# Everything that is built for fuzzing. It is a project of its own because it needs another compiler
# and other flags than the tool. As your subdirectory it gives just touchstone_add_fuzzer().
cmake_minimum_required(VERSION 3.21)
project(touchstone_fuzz LANGUAGES C CXX)

option(TOUCHSTONE_FUZZ_TWIN "Also build the tool's sanitized twin" OFF)

cmake_path(SET root NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../..)
include(AddFuzzer.cmake)
include(../Targets.cmake)
find_package(Threads REQUIRED)

set(TOUCHSTONE_HARNESS OFF)
set(TOUCHSTONE_TESTS OFF)
if(NOT TARGET touchstone)
  add_subdirectory(${root} library EXCLUDE_FROM_ALL)
endif()

set(parts support engine calls scenario checker)
if(TOUCHSTONE_FUZZ_TWIN)
  find_package(PkgConfig REQUIRED)
  set(PROJECT_SOURCE_DIR ${root})
  get_directory_property(PROJECT_VERSION DIRECTORY ${root} DEFINITION PROJECT_VERSION)
  list(PREPEND parts guard cli)
  list(APPEND parts view)
else()
  function(touchstone_command)
  endfunction()
endif()
if(PROJECT_IS_TOP_LEVEL)
  list(APPEND parts source replay)
endif()
foreach(part IN LISTS parts)
  add_subdirectory(${root}/harness/${part} ${part} EXCLUDE_FROM_ALL)
  get_directory_property(added DIRECTORY ${root}/harness/${part} BUILDSYSTEM_TARGETS)
  list(FILTER added EXCLUDE REGEX build_id)
  if(TOUCHSTONE_FUZZ_TWIN)
    # These never touch an engine's memory, and sanitizers would double their time. The `asan`
    # preset replays the corpus through them.
    list(FILTER added EXCLUDE REGEX "^harness_(checker|scenario|support)$")
  endif()
  foreach(target IN LISTS added)
    touchstone_fuzz_sanitize(${target})
  endforeach()
endforeach()
touchstone_fuzz_guide(harness_engine)
touchstone_fuzz_guide(harness_checker)

function(fuzz_settings target)
  touchstone_harness_settings(${target})
  target_include_directories(${target} PRIVATE ${fuzz_root})
endfunction()

add_library(fuzz_mutator OBJECT ${fuzz_mutator_sources})
add_library(touchstone_fuzz STATIC ../targets/dispatch.c ../targets/subject_linked.c)
foreach(target fuzz_mutator touchstone_fuzz)
  fuzz_settings(${target})
  touchstone_fuzz_sanitize(${target})
  target_include_directories(${target} PUBLIC ${root}/dispatcher/include ${root}/harness/engine/include)
endforeach()
foreach(part fuzz_mutator harness_scenario harness_checker harness_calls harness_engine
             harness_support touchstone)
  target_sources(touchstone_fuzz PRIVATE $<TARGET_OBJECTS:${part}>)
endforeach()
add_library(touchstone::fuzz ALIAS touchstone_fuzz)

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

touchstone_fuzz_sanitize(touchstone)
touchstone_fuzz_guide(touchstone)
touchstone_fuzz_sanitize(touchstone_evdev)
touchstone_fuzz_guide(touchstone_evdev)
touchstone_fuzz_guide(harness_recording)

foreach(name IN LISTS fuzz_targets)
  add_executable(fuzz_${name} ../targets/${name}.c ../targets/options.c ${${name}_sources})
  fuzz_settings(fuzz_${name})
  target_link_libraries(fuzz_${name} PRIVATE ${${name}_libraries})
  touchstone_fuzz_link(fuzz_${name})
endforeach()
touchstone_fuzz_guide(fuzz_queue)

# The parser steers its own target, but would only distract the others.
target_sources(fuzz_scenario PRIVATE ${root}/harness/support/lines.c
               ${root}/harness/scenario/reader.c ${root}/harness/scenario/writer.c
               ${root}/harness/scenario/names.c ${root}/harness/scenario/numbers.c)
touchstone_fuzz_guide(fuzz_scenario)

if(TOUCHSTONE_FUZZ_TWIN)
  add_library(fuzz_worker OBJECT ../worker/coverage.c ../worker/asan_heap.c ../worker/milestones.c
                                 ../worker/pool.c ../worker/serve.c ../worker/transcript.c
                                 ../twin/unchecked.c)
  fuzz_settings(fuzz_worker)
  target_link_libraries(fuzz_worker PUBLIC harness_cli harness_scenario)
  touchstone_command(shrink_command LINK harness_scenario
                     SOURCES ../shrink/command.c ../shrink/failure.c ../command/triage/shrink.c)
  fuzz_settings(shrink_command)
  set_target_properties(touchstone_tool PROPERTIES OUTPUT_NAME touchstone-sanitized
    SOURCES "${fuzz_root}/twin/main.c;${fuzz_root}/targets/options.c"
    EXCLUDE_FROM_ALL OFF LINKER_LANGUAGE CXX)
  target_include_directories(touchstone_tool PRIVATE ${fuzz_root})
  target_compile_definitions(touchstone_tool PRIVATE WHOLE_STACKS)
  target_link_libraries(touchstone_tool PRIVATE fuzz_worker)
  target_link_options(touchstone_tool PRIVATE
                      LINKER:--wrap=memory_zeroed,--wrap=reallocarray,--wrap=free
                      LINKER:--wrap=memcpy,--wrap=memmove,--wrap=memset)
  # As above. They keep their line tables, by which a report's reader knows the harness's frames.
  set(unwatched call.c executor.c fitting.c forest.c table.c)
  list(TRANSFORM unwatched PREPEND ${root}/harness/calls/)
  set_source_files_properties(${unwatched} TARGET_DIRECTORY harness_calls
                              PROPERTIES COMPILE_OPTIONS -fno-sanitize=all)
endif()
