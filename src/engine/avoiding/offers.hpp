#pragma once

#include "model/model.hpp"

namespace gridpaths {

/// The model has at most two to this power self-avoiding paths.
double bits_of_self_avoiding(const Model& model);

}  // namespace gridpaths
