# Cross builds compile GoogleTest from the sources that Debian ships.
if(CMAKE_CROSSCOMPILING)
  add_subdirectory(/usr/src/googletest googletest EXCLUDE_FROM_ALL)
else()
  find_package(GTest REQUIRED)
endif()

file(GLOB test_sources CONFIGURE_DEPENDS engine/*.cpp)
add_executable(engine-tests ${test_sources})
target_compile_options(engine-tests PRIVATE -O1)
target_link_libraries(engine-tests PRIVATE gridpaths GTest::gtest_main)
target_precompile_headers(engine-tests PRIVATE ../cmake/standard.hpp <gtest/gtest.h> <random>)
add_test(NAME engine COMMAND engine-tests)
if(EMSCRIPTEN)
  # Under Node the tests see the real files and environment.
  target_link_options(engine-tests PRIVATE -sNODERAWFS -sEXIT_RUNTIME --pre-js ${PROJECT_SOURCE_DIR}/web/native/environment.js)
endif()
