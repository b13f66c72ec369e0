// Counts row by row, on a graph whose links never lead to an earlier row. Within a row, each state may have its own
// direction, as with moves left, right and down that never turn back.
#pragma once

#include "engine/method.hpp"
#include "model/graph.hpp"

namespace gridpaths {

class RowScan {
 public:
  /// Nothing if states of one row feed each other, or one goes both ways.
  static std::optional<RowScan> of(const Automaton& automaton);

  [[nodiscard]] Number total(const Graph& graph, const Arithmetic& arithmetic, Job& job) const;

 private:
  template <class Ring>
  Number total_in(const Ring& ring, const Graph& graph, Job& job) const;

  int64_t row_sign_ = 1, depth_ = 0;
  std::vector<uint32_t> order_;  ///< each state after those that it leads to within a row
};

}  // namespace gridpaths
