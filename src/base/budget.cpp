#include "base/budget.hpp"

#include <algorithm>
#include <array>
#include <cstdio>

#include "base/memory.hpp"
#include "base/message.hpp"

namespace gridpaths {
namespace {

constexpr double kDay = 86400;
// Below this, looking up the limits would cost more than the job.
constexpr double kAlwaysFits = 16e6;

bool fits(double bytes, const Runtime& runtime) {
  return (bytes < kAlwaysFits && runtime.max_memory == 0) || bytes <= MemoryWatch::limit(runtime.max_memory);
}

struct Unit {
  double size;
  const char* name;
};

std::string in_units(double amount, std::initializer_list<Unit> units) {
  Unit best = *units.begin();
  for (const Unit& unit : units) best = amount >= unit.size ? unit : best;
  std::array<char, 48> text{};
  const double scaled = std::min(amount / best.size, 1e300);
  std::snprintf(text.data(), text.size(), scaled >= 10 && scaled < 1e4 ? "%.0f %s" : "%.2g %s", scaled, best.name);
  return text.data();
}

}  // namespace

std::string duration_text(double seconds) {
  return in_units(seconds,
                  {{1e-3, "ms"}, {1, "s"}, {60, "min"}, {3600, "h"}, {kDay, "days"}, {365.25 * kDay, "years"}});
}

std::string memory_text(double bytes) { return in_units(bytes, {{1e3, "kB"}, {1e6, "MB"}, {1e9, "GB"}, {1e12, "TB"}}); }

bool affordable(const Cost& cost, const Runtime& runtime) {
  return fits(cost.bytes, runtime) && (runtime.force || cost.seconds <= kDay);
}

void afford(const Cost& cost, const Runtime& runtime, std::string_view way_out) {
  if (affordable(cost, runtime)) return;
  if (!fits(cost.bytes, runtime)) {
    refuse_limit("this needs about ", memory_text(cost.bytes), " of memory, and the limit is ",
                 memory_text(MemoryWatch::limit(runtime.max_memory)), " (--max-memory sets another); ", way_out);
  }
  refuse_limit("this would take about ", duration_text(cost.seconds),
               ", which is more than a day (--force allows it); ", way_out);
}

}  // namespace gridpaths
