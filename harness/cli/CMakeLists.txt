pkg_check_modules(json_c REQUIRED IMPORTED_TARGET GLOBAL json-c)
pkg_check_modules(popt REQUIRED IMPORTED_TARGET GLOBAL popt)

string(TOLOWER "${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}" compiler)
string(REGEX REPLACE "^gnu" "gcc" compiler "${compiler}")
if(CMAKE_C_FLAGS MATCHES "-fsanitize=")
  string(APPEND compiler " (sanitized)")
elseif(NOT CMAKE_BUILD_TYPE MATCHES "^Rel")
  string(APPEND compiler " (not a release build)")
endif()
set(build_id ${CMAKE_CURRENT_BINARY_DIR}/build_id.c)
add_custom_target(build_id BYPRODUCTS ${build_id} VERBATIM COMMENT "Reading the commit"
  COMMAND ${CMAKE_COMMAND} -DSOURCE_DIR=${PROJECT_SOURCE_DIR} -DVERSION=${PROJECT_VERSION}
          -DCOMPILER=${compiler} -DINPUT=${CMAKE_CURRENT_SOURCE_DIR}/build_id.c.in
          -DOUTPUT=${build_id} -P ${PROJECT_SOURCE_DIR}/cmake/BuildId.cmake)

touchstone_library(harness_cli
  SOURCES allow_option.c engine_option.c errand.c options.c outputs.c pending.c result.c
          rules_option.c sanitized.c save.c supervisor.c ${build_id}
  LINK harness_checker harness_engine harness_guard PkgConfig::json_c PkgConfig::popt m)
add_dependencies(harness_cli build_id)

# Each part adds its command with touchstone_command().
add_executable(touchstone_tool main.c)
set_target_properties(touchstone_tool PROPERTIES OUTPUT_NAME touchstone)
touchstone_harness_settings(touchstone_tool)
target_link_libraries(touchstone_tool PRIVATE harness_cli)

touchstone_test(result_test SOURCES tests/result_test.c LINK harness_cli)
if(TOUCHSTONE_TESTS)
  foreach(name outputs locale)
    add_test(NAME cli_${name}
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/tests/${name}_test.sh $<TARGET_FILE:touchstone_tool>
                     $<TARGET_FILE:unruly_plugin>)
    set_tests_properties(cli_${name} PROPERTIES TIMEOUT 120)
  endforeach()
endif()
