// Huge lengths on small boards: powers of the matrix of one move.
#pragma once

#include "engine/hops/hops.hpp"

namespace gridpaths {

Method power_method(const Hops& hops, double growth, Lengths lengths, const Arithmetic& arithmetic, Job& job);

Number power_total(const Hops& hops, Lengths lengths, const Arithmetic& arithmetic, Job& job);

/// For each of the hops' starts, whether it has a path.
std::vector<bool> power_reaches(const Hops& hops, Lengths lengths, Job& job);

}  // namespace gridpaths
