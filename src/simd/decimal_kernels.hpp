// Kernels on cells that hold decimals, as doubles. They may read a vector past the end of `singles` and `chosen`.
#pragma once

#include <cstddef>

#include "simd/mask_kernels.hpp"

namespace gridpaths {

struct NumberRange {
  double lowest, highest;
  bool whole;  ///< once multiplied by the power that was tried
};

struct DecimalKernels {
  /// Replaces each single-precision number by the double nearest to the shortest decimal that reads back as it.
  void (*widen_singles)(const double* singles, size_t size, double* out);
  /// Of the cells that are `chosen` and hold a number. Tries whether each is a whole number over `power`.
  NumberRange (*range)(const double* cells, Bits chosen, size_t size, double power);
};

const DecimalKernels& decimal_kernels(Isa isa);

}  // namespace gridpaths
