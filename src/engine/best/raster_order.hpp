// The best metric where all moves go forward in some order of reading the grid. Only the latest lines are kept.
#pragma once

#include <algorithm>
#include <bit>
#include <functional>
#include <optional>
#include <vector>

#include "engine/best/prices.hpp"

namespace gridpaths {

/// Row by row or column by column, from any corner.
struct RasterOrder {
  bool by_columns = false;
  Move sign;
  int64_t rows = 0, cols = 0;
  int64_t longest_shift = 0;

  /// An order in which every move goes forward by a fixed number of places.
  static std::optional<RasterOrder> of(const Model& model) {
    if (model.problem.slide || model.rule->scaled) return std::nullopt;
    for (int choice = 0; choice < 8; ++choice) {
      RasterOrder order{
          choice >= 4, {choice & 1 ? -1 : 1, choice & 2 ? -1 : 1}, model.shape().rows, model.shape().cols};
      const auto goes_forward = [&](const Step& step) {
        if (model.fits(step.offset)) order.longest_shift = std::max(order.longest_shift, order.shift(step.offset));
        return !model.fits(step.offset) || order.shift(step.offset) > 0;
      };
      if (std::ranges::all_of(model.steps, goes_forward)) return order;
    }
    return std::nullopt;
  }

  [[nodiscard]] int64_t shift(Move move) const {
    return sign.down * move.down * (by_columns ? 1 : cols) + sign.right * move.right * (by_columns ? rows : 1);
  }

  /// Of a cell by its number, row by row.
  [[nodiscard]] int64_t place_of(uint32_t cell) const {
    const uint32_t row = cell / static_cast<uint32_t>(cols);
    return shift({row - (sign.down < 0 ? rows - 1 : 0), cell - row * cols - (sign.right < 0 ? cols - 1 : 0)});
  }
};

/// The least sum of all the paths, if there is one.
template <class Cost>
std::optional<typename Prices<Cost>::Sum> least_in_order(const RasterOrder& order, StateSpace& space,
                                                         Prices<Cost>& prices, Job& job) {
  using Sum = typename Prices<Cost>::Sum;
  struct Arrival {
    Node node;
    Sum sum;
  };
  std::vector<Node> starts = space.starts();
  std::ranges::sort(starts, std::greater(), [&](Node start) { return order.place_of(start.cell); });
  std::vector<std::vector<Arrival>> waiting(std::bit_ceil(static_cast<size_t>(order.longest_shift) + 1));
  const auto waiting_at = [&](int64_t place) -> std::vector<Arrival>& { return waiting[place & (waiting.size() - 1)]; };
  std::vector<Arrival> best;
  Buffer<uint32_t> index_of_state;  // in `best`, from 1
  std::optional<Sum> least;
  uint64_t done = 0;
  for (int64_t place = 0, places = order.rows * order.cols; place < places; ++place) {
    for (; !starts.empty() && order.place_of(starts.back().cell) == place; starts.pop_back())
      waiting_at(place).push_back({starts.back(), prices.of_start(starts.back().cell)});
    index_of_state.extend(space.states());
    for (const Arrival& arrival : waiting_at(place)) {
      uint32_t& index = index_of_state[arrival.node.state];
      if (index == 0) {
        best.push_back(arrival);
        index = static_cast<uint32_t>(best.size());
      }
      best[index - 1].sum = std::min(best[index - 1].sum, arrival.sum);
    }
    waiting_at(place).clear();
    for (const auto& [node, sum] : best) {
      if (++done % 4096 == 0) job.tick(static_cast<double>(place) / static_cast<double>(places));
      index_of_state[node.state] = 0;
      if (space.ends(node) && (!least || sum < *least)) least = sum;
      for (const Arc& arc : space.arcs(node))
        waiting_at(order.place_of(arc.to.cell)).push_back({arc.to, sum + prices.of_move(node.cell, arc)});
    }
    best.clear();
  }
  return least;
}

}  // namespace gridpaths
