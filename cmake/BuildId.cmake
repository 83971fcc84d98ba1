# Run at every build, with SOURCE_DIR, VERSION, COMPILER, INPUT and OUTPUT. OUTPUT is touched only
# when it changes, so an unchanged commit rebuilds nothing.

set(COMMIT "$Format:%h$") # git archive fills this in
if(EXISTS "${SOURCE_DIR}/.git")
  execute_process(COMMAND git describe --always --dirty --abbrev=12 --exclude=*
                  WORKING_DIRECTORY "${SOURCE_DIR}" OUTPUT_VARIABLE COMMIT
                  OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
endif()
if(NOT COMMIT MATCHES "^[0-9a-f]+")
  set(COMMIT unknown)
endif()
configure_file("${INPUT}" "${OUTPUT}" @ONLY)
