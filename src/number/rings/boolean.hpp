// Whether there is a path at all. It serves only `--reachable`, so it has only the sums.
#pragma once

#include <cstdint>

namespace gridpaths {

struct Boolean {
  using Value = uint8_t;

  static Value one() { return 1; }
  static void add(Value& total, Value term) { total |= term; }
  static void add_product(Value& total, Value a, Value b) { total |= a & b; }
};

}  // namespace gridpaths
