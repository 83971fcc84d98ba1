# Run with TOOL, VERSION and OUTPUT. The commands and their options come from the tool's own help,
# so the page cannot fall behind it.

function(read_help variable)
  execute_process(COMMAND ${TOOL} ${ARGN} --help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
  string(REPLACE "\\" "\\e" help "${help}")
  string(REPLACE "-" "\\-" help "${help}")
  string(REGEX REPLACE "\n([.'])" "\n\\\\&\\1" help "${help}")
  set(${variable} "${help}" PARENT_SCOPE)
endfunction()

read_help(overview)
string(REGEX MATCHALL "\n  [a-z][^\n;]*" rows "${overview}")
foreach(row IN LISTS rows)
  string(REGEX MATCH "([^ \n]+) +(.*)" row "${row}")
  string(APPEND COMMANDS ".SS ${CMAKE_MATCH_1}\nTo ${CMAKE_MATCH_2}.\n")
  string(REPLACE "\\" "" command ${CMAKE_MATCH_1})
  read_help(help ${command})
  string(APPEND COMMANDS ".PP\n.EX\n${help}.EE\n")
endforeach()
configure_file(${CMAKE_CURRENT_LIST_DIR}/touchstone.1.in ${OUTPUT} @ONLY)
