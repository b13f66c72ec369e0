#pragma once

#include "plan/task.hpp"

namespace gridpaths {

/// For an empty grid that is narrow and very long, where no move goes back along it.
Bid<Fraction> offer_strip(Task& task);

}  // namespace gridpaths
