// Queries may share a Grid at the same time. The thread sanitizer checks that they write nothing in it unguarded.
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <string>
#include <thread>
#include <vector>

#include "base/real.hpp"
#include "gridpaths/gridpaths.hpp"

namespace gridpaths {
namespace {

void expect_shared(const Grid& grid, const std::string& expected) {
  std::vector<std::string> counts(4);
  std::vector<std::thread> threads;
  threads.reserve(counts.size());
  for (std::string& found : counts) {
    threads.emplace_back([&] {
      for (int repeat = 0; repeat < 3; ++repeat)
        found = to_string(count(grid, {}, Arithmetic::modulo(1'000'000'007), {.engine = Engine::sweep}));
    });
  }
  for (std::thread& thread : threads) thread.join();
  EXPECT_EQ(counts, std::vector(counts.size(), expected));
}

TEST(SharedGrid, ServesQueriesOnSeveralThreads) {
  constexpr int kSide = 100;
  std::string rows;
  for (int row = 0; row < kSide; ++row) {
    for (int col = 0; col < kSide; ++col) rows += col + 1 < kSide ? "0 " : "0\n";
  }
  const std::string expected = to_string(count(Grid::empty(kSide, kSide), {}, Arithmetic::modulo(1'000'000'007)));
  const std::filesystem::path path = std::filesystem::path(testing::TempDir()) / "gridpaths-shared-grid";
  for (const std::string header : {"100 100\n", "ncols 100\nnrows 100\n"}) {
    expect_shared(Grid::bytes(header + rows), expected);
    std::ofstream(path) << header << rows;
    expect_shared(Grid::file(path), expected);
  }
  std::filesystem::remove(path);
}

TEST(Real, HoldsWholeNumbersOf64BitsExactly) {
  for (const uint64_t whole : {uint64_t{1} << 53, (uint64_t{1} << 53) + 1, (uint64_t{1} << 63) - 1, UINT64_MAX - 1}) {
    EXPECT_TRUE(Real(whole).whole() == Int128{whole});
    EXPECT_TRUE(Real(whole) < Real(whole + 1));
    EXPECT_TRUE(-Real(whole) > -Real(whole + 1));
  }
  EXPECT_TRUE(Real(UINT64_MAX) < 0x1p64);
  EXPECT_EQ(Real(INT64_MAX).whole_within(0, INT64_MAX), INT64_MAX);
  EXPECT_FALSE(Real(0x1p63).whole_within(0, INT64_MAX));
  EXPECT_FALSE(Real(0.5).whole());
}

}  // namespace
}  // namespace gridpaths
