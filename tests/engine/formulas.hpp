// Random expressions, each as text for the product and as a function for the naive enumerator.
#pragma once

#include "cases.hpp"

namespace gridpaths::testing {

/// Which options to draw.
struct Wanted {
  bool weight = false;
  bool sum = false;  ///< it goes into `total`
};

/// Gives a case of whole numbers some conditions and trackers, and the labels that are wanted.
void add_expressions(Case& posed, Wanted wanted, Dice& dice);

/// A small case with expressions, and sometimes with named moves or wrapping.
Case case_with_expressions(Wanted wanted, Dice& dice);

}  // namespace gridpaths::testing
