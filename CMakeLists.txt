cmake_minimum_required(VERSION 3.22)
project(gridpaths VERSION 0.2.0 DESCRIPTION "Counts, maps and samples the paths on a grid" LANGUAGES CXX)

option(GRIDPATHS_TESTS "Build the tests" OFF)
option(GRIDPATHS_FUZZERS "Build the fuzzers (needs clang)" OFF)
option(GRIDPATHS_PYTHON "Build the Python module" OFF)
option(GRIDPATHS_STATIC "Link the command statically, which halves its start-up time" ON)
set(GRIDPATHS_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
# Fused multiplications would round differently from one processor to the next.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -Wno-psabi -ffp-contract=off)
# Loops that are meant for vectors join conditions with &, which needs no branch.
add_compile_options("$<$<CXX_COMPILER_ID:Clang>:-Wno-bitwise-instead-of-logical;-Wno-bitwise-conditional-parentheses>")
if(GRIDPATHS_SANITIZE)
  add_compile_options(-fsanitize=${GRIDPATHS_SANITIZE} -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${GRIDPATHS_SANITIZE})
  set(GRIDPATHS_STATIC OFF)
endif()

if(EMSCRIPTEN)
  include(cmake/wasm-dependencies.cmake)
else()
  include(cmake/dependencies.cmake)
endif()

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.cpp)
list(FILTER library_sources EXCLUDE REGEX "/src/cli/[^/]*$")
add_library(gridpaths STATIC ${library_sources})
add_library(gridpaths::gridpaths ALIAS gridpaths)
target_include_directories(gridpaths PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>
                                            $<INSTALL_INTERFACE:include>)
target_include_directories(gridpaths SYSTEM PRIVATE ${HIGHWAY_INCLUDE_DIR})
target_include_directories(gridpaths SYSTEM PUBLIC $<BUILD_INTERFACE:${LIBRARIES_INCLUDE_DIRS}>)
target_link_directories(gridpaths PUBLIC ${LIBRARIES_LIBRARY_DIRS})
target_compile_features(gridpaths PUBLIC cxx_std_20)
target_link_libraries(gridpaths PUBLIC ${LIBRARIES_LIBRARIES} pthread)
# Highway's headers alone, for four targets. GCC's fault that bars the portable one concerns MulHigh, which is not used.
# WebAssembly cannot choose at run time, so there its own vectors are the portable target.
target_compile_definitions(gridpaths PRIVATE $<IF:$<PLATFORM_ID:Emscripten>,HWY_COMPILE_ONLY_STATIC,HWY_COMPILE_ALL_ATTAINABLE>)
target_compile_definitions(gridpaths PRIVATE HWY_BROKEN_EMU128=0 HWY_IS_DEBUG_BUILD=0
  HWY_DISABLE_PCLMUL_AES HWY_DISABLE_F16C "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SSE4|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")

file(GLOB command_sources CONFIGURE_DEPENDS src/cli/*.cpp)
add_executable(command ${command_sources})
set_target_properties(command PROPERTIES OUTPUT_NAME gridpaths)
target_compile_definitions(command PRIVATE GRIDPATHS_VERSION="${PROJECT_VERSION}")
target_link_libraries(command PRIVATE gridpaths CLI11::CLI11)
# A small job spends most of its time on touching pages of code, so code that runs once is kept small.
file(GLOB parsing_sources CONFIGURE_DEPENDS src/cli/main.cpp src/request/*.cpp src/words/*.cpp)
if(CMAKE_BUILD_TYPE STREQUAL Release AND NOT EMSCRIPTEN)
  set_source_files_properties(${parsing_sources} PROPERTIES COMPILE_OPTIONS -Os SKIP_PRECOMPILE_HEADERS ON)
endif()
target_precompile_headers(gridpaths PRIVATE cmake/standard.hpp)
target_compile_options(gridpaths PRIVATE -ffunction-sections -fdata-sections)
# The memory limit sees our own programs' containers grow: see src/base/watched_new.cpp.
set(watched_new $<$<PLATFORM_ID:Linux>:LINKER:--wrap=_Znwm>)
target_link_options(command PRIVATE LINKER:--gc-sections ${watched_new})
if(GRIDPATHS_STATIC)
  target_link_libraries(command PRIVATE -static ${LIBRARIES_STATIC_LIBRARIES})
  if(CMAKE_STRIP AND CMAKE_BUILD_TYPE STREQUAL Release)
    # A new file that is written in one go maps faster than one that has been patched in place.
    add_custom_command(TARGET command POST_BUILD
      COMMAND ${CMAKE_STRIP} --strip-debug -o $<TARGET_FILE:command>.new $<TARGET_FILE:command>
      COMMAND ${CMAKE_COMMAND} -E rename $<TARGET_FILE:command>.new $<TARGET_FILE:command>)
  endif()
endif()

if(EMSCRIPTEN)
  add_subdirectory(web)
else()
  include(cmake/install.cmake)
endif()

if(GRIDPATHS_PYTHON)
  add_subdirectory(python)
endif()

if(GRIDPATHS_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_executable(library-call bench/library_call.cpp)
  target_link_libraries(library-call PRIVATE gridpaths)
endif()

if(GRIDPATHS_FUZZERS)
  foreach(parser files cells moves numbers inequalities)
    add_executable(fuzz-${parser} tests/fuzz/fuzzer.cpp)
    target_compile_definitions(fuzz-${parser} PRIVATE GRIDPATHS_PARSER=${parser})
    target_link_libraries(fuzz-${parser} PRIVATE gridpaths -fsanitize=fuzzer)
  endforeach()
  add_executable(fuzz-expressions tests/fuzz/expressions.cpp)
  target_link_libraries(fuzz-expressions PRIVATE gridpaths -fsanitize=fuzzer)
endif()
