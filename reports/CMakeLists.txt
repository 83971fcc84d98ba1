find_file(TOUCHSTONE_CHART_JS NAMES chart.min.js REQUIRED
          PATHS /usr/share/javascript/chart.js /usr/local/share/javascript/chart.js
          DOC "Chart.js 3, minified (Debian: libjs-chart.js)")

embed_asset(asset_chart_js ${TOUCHSTONE_CHART_JS})
embed_asset(asset_page_js ${CMAKE_CURRENT_SOURCE_DIR}/page/page.js)
embed_asset(asset_page_css ${CMAKE_CURRENT_SOURCE_DIR}/page/page.css)

touchstone_library(reports
  SOURCES results/extent.c results/faults.c results/node.c results/reproduce.c results/result_file.c
          page/chart.c page/files.c page/layout.c page/page.c page/table.c page/text.c
          compare/benchmarks.c compare/comparison.c compare/counts.c compare/faults.c
          compare/lacks.c compare/loads.c compare/paired.c compare/publish.c compare/show.c
          compare/timings.c
          sections/benchmarks.c sections/counts.c sections/engines.c sections/faults.c
          sections/fuzzing.c sections/goals.c sections/origins.c sections/processes.c
          sections/replays.c sections/stress.c sections/sweeps.c sections/workloads.c
          asset_chart_js.c asset_page_css.c asset_page_js.c
  LINK harness_cli m)
target_include_directories(reports PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})

touchstone_command(reports_commands
  SOURCES command/compare.c command/export.c command/report.c
  LINK reports)

touchstone_test(reports_text_test SOURCES tests/text_test.c LINK reports)
if(TOUCHSTONE_TESTS)
  add_test(NAME reports_verdict_test
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/tests/verdict_test.sh $<TARGET_FILE:touchstone_tool>
                   $<TARGET_FILE:unruly_plugin>)
  set(scripts report compare)
  find_program(TOUCHSTONE_CHROMIUM NAMES $ENV{CHROMIUM} chromium NO_CACHE)
  if(TOUCHSTONE_CHROMIUM)
    list(APPEND scripts page)
  else()
    touchstone_skip(reports_page_test chromium)
  endif()
  foreach(name IN LISTS scripts)
    add_test(NAME reports_${name}_test
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/tests/${name}_test.sh $<TARGET_FILE:touchstone_tool>)
    set_tests_properties(reports_${name}_test PROPERTIES TIMEOUT 300)
  endforeach()
endif()
