#include "model/scaled_steps.hpp"

#include "model/moves.hpp"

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
        reach[col] = static_cast<int32_t>(std::min<long double>(symbol.number, INT32_MAX));
    }
  }
}

}  // namespace

void scale_steps(const Model& model, const Band& band, Masks& masks, Graph& graph) {
  int32_t* const reach = &graph.reach[band.first * band.cols];
  store_reach(band, reach);
  for (int step = 0; step < model.layout.steps; ++step) {
    const Move unit = model.steps[step].offset;
    const auto others = static_cast<uint8_t>(~Masks::in_byte(step));
    const auto right = static_cast<uint32_t>(std::abs(unit.right)), last = static_cast<uint32_t>(band.cols - 1);
    const int64_t widest = right == 0 ? INT32_MAX : std::min<int64_t>(INT32_MAX - 1, last / right);
    for (int64_t row = 0; row < band.rows; ++row) {
      const int64_t room = unit.down > 0 ? model.shape().rows - 1 - band.first - row : band.first + row;
      const auto most = static_cast<int32_t>(unit.down == 0 ? widest : std::min(widest, room / std::abs(unit.down)));
      uint8_t* const cells = masks.plane_of(step) + row * band.cols;
      const int32_t* const times = reach + row * band.cols;
      const auto keep_where = [&](auto fits) {
        for (size_t col = 0, cols = last + size_t{1}; col < cols; ++col)
          cells[col] &= (times[col] <= most) & fits(col, times[col] * right) ? 0xFF : others;
      };
      if (unit.right == 0) keep_where([](uint32_t /*col*/, uint32_t /*across*/) { return true; });
      if (unit.right > 0) keep_where([=](uint32_t col, uint32_t across) { return across <= last - col; });
      if (unit.right < 0) keep_where([](uint32_t col, uint32_t across) { return across <= col; });
    }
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
        const Cell to = Cell{row, col} + jump;
        const bool cuts =
            !model.cut_corners && is_diagonal_step(jump) && !(is_free(row, to.col) && is_free(to.row, col));
        if (!is_free(to.row, to.col) || cuts || std::ranges::binary_search(model.closed, std::pair(Cell{row, col}, to)))
          graph.masks.clear(cell, step);
      }
    }
  }
}

}  // namespace gridpaths
