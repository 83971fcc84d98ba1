# Free of json-c and popt, so that fuzz targets can link it under any sanitizer.
touchstone_library(harness_engine SOURCES engines.c classic/dispatch.c classic/fingers.c classic/handlers.c
                   LINK touchstone harness_support ${CMAKE_DL_LIBS})
target_include_directories(harness_engine PUBLIC include)

get_target_property(library_type touchstone TYPE)
if(NOT library_type STREQUAL INTERFACE_LIBRARY)
  target_sources(harness_engine PRIVATE native.c)
  target_compile_definitions(harness_engine PRIVATE HAVE_LIBRARY)
endif()

if(TOUCHSTONE_HARNESS AND TOUCHSTONE_TESTS)
  add_subdirectory(example)
endif()
touchstone_test(classic_test SOURCES tests/classic_test.c LINK harness_engine)
