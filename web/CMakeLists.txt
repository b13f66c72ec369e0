# The command as a WebAssembly module. The page stands in for its terminal, and calls its main() by another name.
list(FILTER command_sources EXCLUDE REGEX "/terminal.cpp$")
add_executable(playground ${command_sources} native/bindings.cpp native/picture.cpp native/terminal.cpp)
set_target_properties(playground PROPERTIES OUTPUT_NAME gridpaths SUFFIX .mjs)
set_source_files_properties(${PROJECT_SOURCE_DIR}/src/cli/main.cpp PROPERTIES COMPILE_DEFINITIONS main=run_command)
target_compile_definitions(playground PRIVATE GRIDPATHS_VERSION="${PROJECT_VERSION}")
target_compile_options(playground PRIVATE -Wno-unused-private-field)
target_link_libraries(playground PRIVATE gridpaths CLI11::CLI11 embind)
target_link_options(playground PRIVATE --no-entry -sENVIRONMENT=web,worker -sDYNAMIC_EXECUTION=0 -sFORCE_FILESYSTEM
                                       -sEXPORTED_RUNTIME_METHODS=FS LINKER:--strip-all)
