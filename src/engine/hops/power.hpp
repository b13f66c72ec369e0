// Huge lengths on small boards: powers of the matrix of one move.
#pragma once

#include "engine/hops/transfer_matrix.hpp"

namespace gridpaths {

Method power_method(const TransferMatrix& hops, double growth, Lengths lengths, const Arithmetic& arithmetic, Job& job);

Number power_total(const TransferMatrix& hops, Lengths lengths, const Arithmetic& arithmetic, Job& job);

/// For each of the hops' starts, whether it has a path.
std::vector<bool> power_reaches(const TransferMatrix& hops, Lengths lengths, Job& job);

}  // namespace gridpaths
