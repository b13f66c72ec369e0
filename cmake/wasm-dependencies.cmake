# For WebAssembly: the libraries that scripts/web-toolchain has compiled, and the headers of Highway and CLI11.
set(headers ${PROJECT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${headers})
# The folders that hold these two would hide Emscripten's C library.
file(CREATE_LINK ${GRIDPATHS_WASM_LIBRARIES}/../include/hwy ${headers}/hwy SYMBOLIC)
file(CREATE_LINK /usr/include/CLI ${headers}/CLI SYMBOLIC)
add_library(CLI11::CLI11 INTERFACE IMPORTED)
target_include_directories(CLI11::CLI11 INTERFACE ${headers})

set(HIGHWAY_INCLUDE_DIR ${headers})
set(LIBRARIES_INCLUDE_DIRS ${GRIDPATHS_WASM_LIBRARIES}/include)
set(LIBRARIES_LIBRARY_DIRS ${GRIDPATHS_WASM_LIBRARIES}/lib)
set(LIBRARIES_LIBRARIES gmpxx gmp png tiff z)
set(GRIDPATHS_STATIC OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
