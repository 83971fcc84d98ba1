touchstone_library(stress_runs
  SOURCES crowd/crowd.c crowd/crowd_layout.c crowd/handler.c
          crowd/scenery.c crowd/scenery_layout.c crowd/set_up.c
          judge/history.c judge/judge.c lane/held.c lane/lane.c lane/pen.c lane/touch_thread.c
          runs/evidence.c runs/load_run.c runs/settings.c runs/subject.c runs/sweep.c
          against/rounds.c against/scores.c against/serve.c
          system/cores.c system/footprint.c system/worker.c
          trace/output.c trace/tracer.c
  LINK harness_checker harness_cli harness_histogram harness_replay harness_scenario harness_source
       harness_paired Threads::Threads m)
target_include_directories(stress_runs PUBLIC .)
touchstone_command(stress_cli
  SOURCES command/arguments.c command/command.c command/output_json.c command/output_text.c
  LINK stress_runs reports)

touchstone_test(stress_history_test SOURCES tests/history_test.c LINK stress_runs scenario_testing)
touchstone_test(stress_scores_test SOURCES tests/scores_test.c LINK stress_runs)
touchstone_test(stress_lane_test SOURCES tests/lane_test.c LINK stress_runs LABELS threaded)
touchstone_test(stress_load_run_test SOURCES tests/load_run_test.c LINK stress_runs LABELS threaded)
if(TOUCHSTONE_TESTS)
  add_test(NAME stress_command
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/tests/command_test.sh
                   $<TARGET_FILE:touchstone_tool> $<TARGET_FILE:example_engine>
                   $<TARGET_FILE:unruly_plugin>)
  set_tests_properties(stress_command PROPERTIES TIMEOUT 300)
endif()
