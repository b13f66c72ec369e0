#include "engine/method.hpp"

#include <algorithm>
#include <array>

#include "base/message.hpp"

namespace gridpaths {

std::string_view name_of(Engine engine) {
  constexpr std::array<std::string_view, 16> kNames = {
      "formula", "sweep",   "scan",     "wave",   "flow",  "layers",   "hops",   "power",
      "rows",    "corners", "dijkstra", "states", "relax", "frontier", "hashed", "backtrack"};
  return kNames.at(static_cast<size_t>(engine));
}

std::string to_string(const Method& method) {
  return join(name_of(method.engine), ", because ", method.reason, "; estimated time ", duration_text(method.seconds),
              ", memory ", memory_text(method.bytes));
}

void begin(const Method& method, const Arithmetic& arithmetic, Job& job) {
  const Runtime& runtime = job.runtime();
  if (!allowed(method.engine, job))
    refuse_usage("--engine ", name_of(*runtime.engine), " does not apply to this problem; leave it out");
  afford({method.seconds, method.bytes}, runtime,
         arithmetic.kind == Arithmetic::Kind::exact ? "use --mod or --approx, or make the problem smaller"
                                                    : "make the problem smaller");
  if (runtime.explain) runtime.explain(method);
}

const Method& pick(const std::vector<Method>& methods, const Job& job) {
  return *std::ranges::min_element(methods, {}, [&](const Method& method) {
    return std::tuple(!allowed(method.engine, job), !affordable({method.seconds, method.bytes}, job.runtime()),
                      method.seconds);
  });
}

}  // namespace gridpaths
