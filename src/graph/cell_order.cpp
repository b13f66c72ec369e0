#include "graph/cell_order.hpp"

namespace gridpaths {
namespace {

/// From the last cell to the first. One that leads to cells further on lists those first, depth first.
std::optional<Buffer<uint32_t>> targets_first(const Exits exits, size_t cells, Job& job) {
  enum Mark : uint16_t { kUnseen, kOpen, kListed };
  afford({0, 10 * static_cast<double>(cells)}, job.runtime(), "use a smaller grid");
  // The stack grows down from the end of the list, which it cannot meet.
  Buffer<uint32_t> order(cells);
  Buffer<Mark> all_marks(cells);
  Mark* const marks = all_marks.data();
  uint32_t *listed = order.data(), *const bottom = order.end(), *top = bottom;
  for (size_t front = cells; front-- > 0;) {
    job.tick_rarely(cells - front, cells);
    for (auto cell = static_cast<uint32_t>(front); marks[front] != kListed;) {
      unsigned left = exits.at(cell) & (cell == front ? ~exits.rising : ~0U);
      while (left != 0 && marks[exits.target(cell, std::countr_zero(left))] == kListed) left &= left - 1;
      if (left == 0) {
        const uint32_t done = std::exchange(cell, top == bottom ? cell : *top++);
        marks[*listed++ = done] = kListed;
        continue;
      }
      marks[*--top = cell] = kOpen;
      cell = exits.target(cell, std::countr_zero(left));
      if (marks[cell] == kOpen) return std::nullopt;
    }
  }
  return order;
}

}  // namespace

std::optional<CellOrder> CellOrder::of(const Graph& graph, Job& job) {
  const Exits exits(graph);
  const bool rises = exits.rising == exits.steps, one_way = rises || exits.rising == 0;
  std::optional<Buffer<uint32_t>> order = one_way ? Buffer<uint32_t>() : targets_first(exits, graph.cells(), job);
  if (!order) return std::nullopt;
  CellOrder board(graph, std::move(*order), rises ? Direction::forward : Direction::backward);
  board.count_ = graph.cells();
  return board;
}

}  // namespace gridpaths
