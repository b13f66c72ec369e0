#pragma once

#include "plan/task.hpp"

namespace gridpaths::avoiding {

/// For an empty grid that is narrow and very long.
Bid<Fraction> offer_long_strip(Task& task);

}  // namespace gridpaths::avoiding
