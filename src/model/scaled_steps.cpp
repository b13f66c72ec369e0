#include "model/scaled_steps.hpp"

#include "base/message.hpp"
#include "model/moves.hpp"
#include "model/sight.hpp"

namespace gridpaths {
namespace {

/// Cells without a number have no steps, so what they get does not matter.
void store_reach(const Band& band, int32_t* reach) {
  const int64_t cols = band.cols, size = band.rows * cols;
  if (band.type == Band::Type::whole) return static_cast<void>(std::copy_n(band.cells<int32_t>(), size, reach));
  for (int64_t row = 0; row < band.rows; ++row, reach += cols) {
    if (band.has_bytes()) {
      const int zero = band.type == Band::Type::ascii ? '0' : 0;
      std::transform(band.byte_rows[row], band.byte_rows[row] + cols, reach, [=](uint8_t cell) { return cell - zero; });
      continue;
    }
    for (int64_t col = 0; col < cols; ++col) {
      if (const Symbol symbol = band.at(row, col); symbol.is_number())
        reach[col] = static_cast<int32_t>(symbol.number.whole_within(0, INT32_MAX).value_or(INT32_MAX));
    }
  }
}

}  // namespace

void scale_steps(const Model& model, const Band& band, Masks& masks, Graph& graph) {
  int32_t* const reach = &graph.reach[band.first * band.cols];
  store_reach(band, reach);
  int32_t longest = 0;
  for (const int32_t times : std::span(reach, masks.size())) longest = std::max(longest, times);
  if (longest == INT32_MAX && model.problem.wrap != Wrap::none)
    refuse_limit("with --wrap, a jump is below 2^31 - 1; use its remainder");
  for (int step = 0; step < model.layout.steps; ++step) {
    const Move unit = model.steps[step].offset;
    const auto others = static_cast<uint8_t>(~Masks::in_byte(step));
    // A row or a column is near enough to an edge to matter if fewer than `longest` steps fit before it.
    const auto each_line = [&](int64_t length, int64_t side, int64_t first, int64_t end, auto limit) {
      const int64_t near = std::min(side, longest * std::abs(length));
      for (int64_t line = std::max(first, length > 0 ? side - near : 0); line < std::min(end, length > 0 ? side : near);
           ++line)
        limit(line - first, static_cast<int32_t>((length > 0 ? side - 1 - line : line) / std::abs(length)));
    };
    const auto limit_cells = [=, cells = masks.plane_of(step)](int64_t first, int64_t end, auto stride, int32_t most) {
      for (int64_t cell = first; cell < end; cell += stride)
        cells[cell] &= others | -static_cast<uint8_t>(reach[cell] <= most);
    };
    each_line(model.wraps_rows() ? 0 : unit.down, model.shape().rows, band.first, band.first + band.rows,
              [&](int64_t row, int32_t most) {
                limit_cells(row * band.cols, (row + 1) * band.cols, std::integral_constant<int64_t, 1>(), most);
              });
    each_line(model.wraps_cols() ? 0 : unit.right, band.cols, 0, band.cols,
              [&](int64_t col, int32_t most) { limit_cells(col, masks.size(), band.cols, most); });
  }
}

void block_scaled_steps(const Model& model, Graph& graph) {
  const auto is_free = [&](int64_t row, int64_t col) {
    return graph.masks.has(row * graph.cols() + col, graph.layout.free());
  };
  for (int64_t row = 0, cell = 0; row < graph.rows(); ++row) {
    model.job.tick(static_cast<double>(row) / static_cast<double>(graph.rows()));
    for (int64_t col = 0; col < graph.cols(); ++col, ++cell) {
      for (int step = 0; step < graph.layout.steps; ++step) {
        if (!graph.masks.has(cell, step)) continue;
        const Move unit = model.steps[step].offset, jump{unit.down * graph.reach[cell], unit.right * graph.reach[cell]};
        const Cell to = model.wrapped(Cell{row, col} + jump);
        const auto is_clear = [&](Move part) {
          const Cell beside = model.wrapped(Cell{row, col} + part);
          return is_free(beside.row, beside.col) || beside.col >= model.shape().length_of(beside.row);
        };
        const bool hidden = (model.problem.moves_need_sight || is_diagonal_step(jump)) &&
                            !all_on_sight_line(jump, model.cut_corners, is_clear);
        if (!is_free(to.row, to.col) || hidden ||
            std::ranges::binary_search(model.closed, std::pair(Cell{row, col}, to)))
          graph.masks.clear(cell, step);
      }
    }
  }
}

}  // namespace gridpaths
