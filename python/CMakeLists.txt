find_package(Python 3.10 COMPONENTS Interpreter Development.Module)
if(NOT Python_FOUND)
  message(FATAL_ERROR "gridpaths needs this system package, as Debian names it: python3-dev")
endif()
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

file(GLOB core_sources CONFIGURE_DEPENDS core/*.cpp)
nanobind_add_module(_core NB_SUPPRESS_WARNINGS ${core_sources})
target_link_libraries(_core PRIVATE gridpaths ${CMAKE_DL_LIBS})
target_link_options(_core PRIVATE ${watched_new})
# The old kind of run path also serves the libraries that the bundled ones need.
target_link_options(_core PRIVATE -Wl,--disable-new-dtags)
set_target_properties(_core PROPERTIES LIBRARY_OUTPUT_DIRECTORY gridpaths INSTALL_RPATH "$ORIGIN/libs")

# The build folder holds an importable package, for the tests.
file(GLOB package_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} gridpaths/*.py gridpaths/*.pyi)
foreach(file ${package_files})
  configure_file(${file} ${file} COPYONLY)
endforeach()

if(SKBUILD)
  install(TARGETS _core DESTINATION gridpaths COMPONENT python)
  install(TARGETS command DESTINATION ${SKBUILD_SCRIPTS_DIR} COMPONENT python)
  install(CODE "set(module \"$<TARGET_FILE:_core>\")\nset(nanobind \"${NB_DIR}\")" COMPONENT python)
  install(SCRIPT bundle.cmake COMPONENT python)
endif()
