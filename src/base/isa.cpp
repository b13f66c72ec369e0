// Highway's own detection lives in its shared library, which costs 3.7 ms at start-up.
#include "base/isa.hpp"

#include <array>
#include <cstdlib>

#include "base/message.hpp"
#include "gridpaths/runtime.hpp"

namespace gridpaths {
namespace {

constexpr std::array<std::string_view, 4> kNames = {"avx512", "avx2", "neon", "portable"};

// Every feature that Highway enables for the target, given the HWY_DISABLE flags of the build.
bool supported(Isa isa) {
#if defined(__x86_64__)
  const bool avx2 = __builtin_cpu_supports("ssse3") && __builtin_cpu_supports("sse4.2") &&
                    __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") &&
                    __builtin_cpu_supports("fma");
  if (isa == Isa::avx2) return avx2;
  if (isa == Isa::avx512) {
    return avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
           __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
  }
#elif defined(__aarch64__)
  if (isa == Isa::neon) return true;
#endif
  return isa == Isa::portable;
}

}  // namespace

std::vector<std::string> instruction_sets() {
  std::vector<std::string> names;
  for (size_t i = 0; i < kNames.size(); ++i) {
    if (supported(static_cast<Isa>(i))) names.emplace_back(kNames[i]);
  }
  return names;
}

Isa choose_isa(std::string_view name) {
  if (const char* const forced = name.empty() ? std::getenv("GRIDPATHS_ISA") : nullptr) name = forced;
  for (size_t i = 0; i < kNames.size(); ++i) {
    if ((name.empty() || name == kNames[i]) && supported(static_cast<Isa>(i))) return static_cast<Isa>(i);
  }
  refuse_usage("GRIDPATHS_ISA: this processor has no instruction set ", in_quotes(name), "; use one of ",
               listed(instruction_sets()));
}

}  // namespace gridpaths
