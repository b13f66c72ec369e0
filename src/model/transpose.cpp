#include "model/transpose.hpp"

#include <algorithm>

namespace gridpaths {

Automaton transposed(Automaton automaton) {
  for (Link& link : automaton.links) std::swap(link.offset.down, link.offset.right);
  return automaton;
}

void transpose(Graph& graph) {
  constexpr int64_t kBlock = 32;
  const int64_t rows = graph.rows(), cols = graph.cols();
  for (const std::span<uint8_t> plane : graph.masks.planes) {
    Buffer<uint8_t> turned(plane.size());
    for (int64_t top = 0; top < rows; top += kBlock) {
      for (int64_t col = 0; col < cols; ++col) {
        for (int64_t row = top; row < std::min(rows, top + kBlock); ++row)
          turned[col * rows + row] = plane[row * cols + col];
      }
    }
    std::ranges::copy(turned, plane.begin());
  }
  std::swap(graph.masks.rows, graph.masks.cols);
  graph.automaton = transposed(std::move(graph.automaton));
}

}  // namespace gridpaths
