# The shared library, and everything that is installed but the fuzz targets (see fuzz/).
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

get_target_property(sources touchstone SOURCES)
list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/dispatcher/ REGEX "^[^/]")
add_library(touchstone_shared SHARED ${sources})
add_library(touchstone::shared ALIAS touchstone_shared)
foreach(property C_EXTENSIONS C_STANDARD C_VISIBILITY_PRESET COMPILE_DEFINITIONS COMPILE_FEATURES
        COMPILE_OPTIONS INCLUDE_DIRECTORIES INTERFACE_INCLUDE_DIRECTORIES LINK_LIBRARIES)
  get_target_property(value touchstone ${property})
  if(NOT value STREQUAL "value-NOTFOUND")
    set_property(TARGET touchstone_shared PROPERTY ${property} "${value}")
  endif()
endforeach()
# Before 1.0, a minor release may change the ABI.
set_target_properties(touchstone_shared PROPERTIES OUTPUT_NAME touchstone EXPORT_NAME shared
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  EXPORT_COMPILE_COMMANDS OFF DEFINE_SYMBOL TCH_BUILD_DLL)
if(WIN32)
  target_compile_definitions(touchstone_shared INTERFACE TCH_USE_DLL)
endif()
if(MSVC) # whose static library is touchstone.lib
  set_target_properties(touchstone_shared PROPERTIES IMPORT_SUFFIX .dll.lib)
endif()

install(TARGETS touchstone touchstone_shared EXPORT touchstone
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY dispatcher/include/ harness/engine/include/ TYPE INCLUDE)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/touchstone)
install(EXPORT touchstone NAMESPACE touchstone:: FILE touchstoneConfig.cmake
        DESTINATION ${package_dir})
# A program that finds the package is compiled against it, so the ABI does not matter here.
write_basic_package_version_file(touchstoneConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/touchstoneConfigVersion.cmake DESTINATION ${package_dir})

# Relative to the file itself, so that an unpacked archive works wherever it lies.
file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/touchstone.pc.in touchstone.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/touchstone.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(TARGET touchstone_evdev)
  install(TARGETS touchstone_evdev EXPORT touchstone)
  install(DIRECTORY feeds/evdev/include/ TYPE INCLUDE)
  install(FILES feeds/evdev/examples/kiosk.c DESTINATION ${CMAKE_INSTALL_DOCDIR}/feeds/evdev/examples
          COMPONENT manual)
  configure_file(cmake/touchstone-evdev.pc.in touchstone-evdev.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/touchstone-evdev.pc
          DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endif()

install(TARGETS touchstone_sdl EXPORT touchstone)
install(DIRECTORY feeds/sdl/include/ TYPE INCLUDE)

# The manual and the files that it links to keep their places in the tree, so that the links work.
install(FILES LICENSE README.md CHANGELOG.md TYPE DOC COMPONENT manual)
install(FILES CONTRIBUTING.md TYPE DOC COMPONENT manual OPTIONAL)
install(DIRECTORY docs TYPE DOC COMPONENT manual PATTERN tests EXCLUDE)
install(DIRECTORY dispatcher/examples DESTINATION ${CMAKE_INSTALL_DOCDIR}/dispatcher COMPONENT manual
        PATTERN CMakeLists.txt EXCLUDE PATTERN *test.* EXCLUDE PATTERN test.sh EXCLUDE)

if(TOUCHSTONE_HARNESS)
  set(man_page ${PROJECT_BINARY_DIR}/touchstone.1)
  add_custom_command(OUTPUT ${man_page} VERBATIM
    DEPENDS touchstone_tool cmake/ManPage.cmake cmake/touchstone.1.in
    COMMAND ${CMAKE_COMMAND} -DTOOL=$<TARGET_FILE:touchstone_tool> -DVERSION=${PROJECT_VERSION}
            -DOUTPUT=${man_page} -P ${PROJECT_SOURCE_DIR}/cmake/ManPage.cmake)
  add_custom_target(man_page ALL DEPENDS ${man_page})
  install(TARGETS touchstone_tool)
  install(FILES ${man_page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(DIRECTORY harness/engine/example/ DESTINATION ${CMAKE_INSTALL_DOCDIR}/example-engine
          PATTERN CMakeLists.txt EXCLUDE)
  install(FILES harness/engine/toolkits/qt.cpp harness/engine/toolkits/evas.c
          DESTINATION ${CMAKE_INSTALL_DOCDIR}/toolkit-engines)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB TGZ)
  set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
  set(CPACK_PACKAGE_FILE_NAME
      touchstone-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_PACKAGE_CONTACT "The Touchstone authors")
  set(CPACK_PACKAGE_DESCRIPTION "libtouchstone, and a tool that fuzzes, stresses and benchmarks it.")
  set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "llvm") # names the functions in a sanitizer's report
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "clang, valgrind") # for plug-ins to fuzz, and for bench --count
  include(CPack)
endif()
