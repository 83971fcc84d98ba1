pkg_check_modules(json_c REQUIRED IMPORTED_TARGET GLOBAL json-c)
pkg_check_modules(popt REQUIRED IMPORTED_TARGET GLOBAL popt)

touchstone_library(harness_cli SOURCES options.c result.c
                   LINK harness_support PkgConfig::json_c PkgConfig::popt)

# Each part adds its command with touchstone_command().
add_executable(touchstone_tool main.c)
set_target_properties(touchstone_tool PROPERTIES OUTPUT_NAME touchstone)
touchstone_harness_settings(touchstone_tool)
target_link_libraries(touchstone_tool PRIVATE harness_cli)
