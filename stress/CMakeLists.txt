touchstone_library(stress_runs
  SOURCES change.c cores.c crowd.c crowd_layout.c evidence.c footprint.c handler.c history.c judge.c
          lane.c load_run.c scenery.c scenery_calls.c scenery_layout.c set_up.c settings.c subject.c
          sweep.c touch_thread.c worker.c
  LINK harness_checker harness_cli harness_histogram harness_replay harness_scenario harness_source
       Threads::Threads m)
touchstone_command(stress_cli SOURCES arguments.c command.c output_json.c output_text.c
                   LINK stress_runs)

touchstone_test(stress_history_test SOURCES tests/history_test.c LINK stress_runs scenario_testing)
touchstone_test(stress_lane_test SOURCES tests/lane_test.c LINK stress_runs LABELS threaded)
touchstone_test(stress_load_run_test SOURCES tests/load_run_test.c LINK stress_runs LABELS threaded)
if(TOUCHSTONE_TESTS)
  add_test(NAME stress_command
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/tests/command_test.sh
                   $<TARGET_FILE:touchstone_tool> $<TARGET_FILE:example_engine>)
  set_tests_properties(stress_command PROPERTIES TIMEOUT 300)
endif()
