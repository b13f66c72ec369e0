#include "engine/method.hpp"

#include <algorithm>
#include <array>

#include "base/message.hpp"

namespace gridpaths {

void begin(const Method& method, const Arithmetic& arithmetic, Job& job) {
  const Runtime& runtime = job.runtime();
  if (!allowed(method.engine, job))
    refuse_usage("--engine ", name_of(*runtime.engine), " does not apply to this problem; leave it out");
  afford({method.seconds, method.bytes}, runtime,
         arithmetic.kind == Arithmetic::Kind::exact ? "use --mod or --approx, or make the problem smaller"
                                                    : "make the problem smaller");
  if (runtime.explain) runtime.explain(method);
}

}  // namespace gridpaths
