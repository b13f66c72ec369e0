#pragma once

#include "graph/node_list.hpp"
#include "gridpaths/count.hpp"
#include "number/labelled.hpp"

namespace gridpaths {

/// The tally of a sorted list, as polynomials with a vector lane for each sum. Nothing if the moves have weights, or if
/// the sums lie too far apart for that.
std::optional<Tally> dense_tally(const NodeList& list, const std::vector<MoveLabel>& labels,
                                 const Arithmetic& arithmetic, Job& job);

}  // namespace gridpaths
