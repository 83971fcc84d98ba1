# The fuzz targets' code, for the two builds that link it: with a fuzzing engine (project/), and with
# a plain main that replays the corpus (tests/).

set(fuzz_root ${CMAKE_CURRENT_LIST_DIR})
set(fuzz_targets dispatch contract queue pipeline scenario recording)

set(fuzz_mutator_sources crowds.c editor.c generate.c gestures.c landmarks.c libfuzzer.c mutate.c
                         pointers.c scene.c stories.c)
list(TRANSFORM fuzz_mutator_sources PREPEND ${fuzz_root}/mutator/)

set(dispatch_sources ${fuzz_root}/targets/subject_named.c)
set(dispatch_libraries fuzz_mutator harness_scenario)
set(contract_sources ${fuzz_root}/targets/dispatch.c)
set(contract_libraries ${dispatch_libraries})
set(queue_libraries touchstone harness_support)
set(pipeline_libraries fuzz_mutator harness_scenario Threads::Threads)
set(scenario_libraries harness_scenario)
set(recording_libraries harness_recording)
