# Cross-compiles for WebAssembly, with what scripts/web-toolchain has put in the folder $GRIDPATHS_TOOLCHAIN.
file(GLOB emscripten_toolchain $ENV{GRIDPATHS_TOOLCHAIN}/lib/emscripten-*/cmake/Modules/Platform/Emscripten.cmake)
set(CMAKE_CROSSCOMPILING_EMULATOR node)
include(${emscripten_toolchain})
set(GRIDPATHS_WASM_LIBRARIES $ENV{GRIDPATHS_TOOLCHAIN}/libraries-1)

# Emscripten's libc++ calls std::stop_token experimental.
set(CMAKE_CXX_FLAGS_INIT "-msimd128 -fwasm-exceptions -D_LIBCPP_ENABLE_EXPERIMENTAL -Wno-deprecated-literal-operator")
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG" CACHE STRING "")
# Above -O1 the linker runs wasm-opt, and the one beside conda-forge's Emscripten is too old for it.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB")
set(CMAKE_EXE_LINKER_FLAGS_RELEASE "-O1" CACHE STRING "")
