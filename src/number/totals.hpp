// Running totals, for the engines that are not compiled for each ring.
#pragma once

#include "number/rings.hpp"

namespace gridpaths {

/// Adds `lanes` lanes, from `first` on, to a total of the matching arithmetic. Residues are left unreduced.
void add_lanes(const Packing& packing, Packed first, int64_t lanes, Number& total);

void add_number(Number& total, const Number& term);

/// Reduces what those two left.
Number finished(Number total, const Arithmetic& arithmetic);

}  // namespace gridpaths
