// Row operations modulo a prime below 2^27. A residue is a double between about -prime/2 and prime/2, so that the
// product of two is exact.
#pragma once

#include <cstddef>

#include "base/isa.hpp"

namespace gridpaths {

struct FieldKernels {
  /// row[j] += factor * other[j]
  void (*add_multiple)(double* row, const double* other, double factor, size_t size, double prime);
  /// row[j] *= j + 1, for a size below 2^26
  void (*multiply_by_place)(double* row, size_t size, double prime);
};

const FieldKernels& field_kernels(Isa isa);

}  // namespace gridpaths
