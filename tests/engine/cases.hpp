// Seeded random problems, and the ways to run them.
#pragma once

#include <gtest/gtest.h>

#include <random>

#include "base/integers.hpp"
#include "naive.hpp"

namespace gridpaths::testing {

class Dice {
 public:
  explicit Dice(uint64_t seed) : random_(seed) {}

  int64_t between(int64_t least, int64_t most) { return least + static_cast<int64_t>(random_() % (most - least + 1)); }
  bool percent(int64_t chance) { return between(0, 99) < chance; }
  template <class T>
  T pick(const std::vector<T>& choices) {
    return choices[between(0, std::ssize(choices) - 1)];
  }
  Cell cell(const Case& in) { return {between(0, in.rows() - 1), between(0, in.cols() - 1)}; }

  Turns turns(const std::vector<Move>& moves);
  Arithmetic arithmetic();
  /// Any instruction set, and one to three threads.
  Runtime runtime(std::optional<Engine> engine);
  /// A grid for the rule, with walls in so many cells of a hundred.
  Case grid(Rule rule, int64_t rows, int64_t cols, int64_t walls);
  /// A small grid with any mix of options.
  Case small(bool shortest);

 private:
  std::vector<Cells> ends(const Case& in);

  std::mt19937_64 random_;
};

/// How many times over to run the random tests: GRIDPATHS_TEST_SCALE, or 1.
double test_scale();

/// The planner's own choice, and each engine forced.
std::vector<std::optional<Engine>> engine_choices();

std::vector<Move> moves_named(std::string_view text);

::testing::AssertionResult equals(const Number& found, const mpz_class& expected, const Arithmetic& arithmetic);
::testing::AssertionResult equals(const Number& found, std::integral auto expected, const Arithmetic& arithmetic) {
  return equals(found, to_mpz(expected), arithmetic);
}

/// Runs `check`, and returns false if it is refused because the forced engine does not apply.
bool if_engine_applies(const std::function<void()>& check);

/// The message of the refusal, or nothing.
std::string refusal_of(const std::function<void()>& call);

}  // namespace gridpaths::testing
