#include "engine/layers/grid_layers.hpp"

#include <algorithm>

#include "model/moves.hpp"

namespace gridpaths {

bool GridLayers::applies(const Graph& graph) {
  return graph.reach.empty() && std::ranges::all_of(graph.automaton.links, &Link::is_move);
}

std::unique_ptr<GridLayers> GridLayers::quickest(const Graph& graph, Lengths lengths, Direction direction,
                                                 const Arithmetic& arithmetic) {
  auto by_rows = std::make_unique<GridLayers>(graph, lengths, direction, false);
  // The estimates overrate the columns in use. Up to here, a row costs about as much as all its cells anyway.
  constexpr int64_t kShortRow = 2048;
  if (graph.cols() > kShortRow || graph.cells() > INT32_MAX) return by_rows;
  auto flat = std::make_unique<GridLayers>(graph, lengths, direction, true);
  return std::move(flat->method(arithmetic).seconds < by_rows->method(arithmetic).seconds ? flat : by_rows);
}

GridLayers::GridLayers(const Graph& graph, Lengths lengths, Direction direction, bool flat)
    : graph_(graph),
      automaton_(graph.automaton),
      rows_(flat ? 1 : graph.rows()),
      cols_(flat ? graph.cells() : graph.cols()),
      lengths_(lengths),
      direction_(direction),
      seed_bit_(direction == Direction::forward ? graph.layout.start() : graph.layout.goal()),
      end_bit_(direction == Direction::forward ? graph.layout.goal() : graph.layout.start()),
      seeds_(box_of(seed_bit_)),
      ends_(box_of(end_bit_)),
      words_per_row_((cols_ + kGroup - 1) / kGroup),
      views_(graph.layout.steps + 1) {
  for (Link& link : automaton_.links) link.offset = flat ? Move{0, graph.shift(link)} : link.offset;
  follow(automaton_, direction);
  masked = true;
}

GridLayers::Box GridLayers::box_of(int bit) const {
  Box box;
  for (int64_t row = 0; row < rows_; ++row) {
    const int64_t first = row * cols_;
    graph_.masks.each_run(bit, first, first + cols_, [&](int64_t begin, int64_t end) {
      box = {box.rows.hull({row, row + 1}), box.cols.hull({begin - first, end - first})};
    });
  }
  return box;
}

GridLayers::Box GridLayers::widened(Box box, uint64_t count, bool towards) const {
  const auto times = static_cast<int64_t>(std::min<uint64_t>(count, std::max(rows_, cols_))) * (towards ? -1 : 1);
  Box wide = box;
  for (const Move move : moves)
    wide = {wide.rows.hull(box.rows.shifted(times * move.down)), wide.cols.hull(box.cols.shifted(times * move.right))};
  return {wide.rows.meet({0, rows_}), wide.cols.meet({0, cols_})};
}

Method GridLayers::method(const Arithmetic& arithmetic) const {
  const Box from = widened(seeds_, lengths_.most / 2 + 1, false), to = widened(ends_, lengths_.most / 2 + 1, true);
  const auto size = [](Span span) { return static_cast<double>(span.size()); };
  const double rows = size(from.rows.meet(to.rows)), length = static_cast<double>(lengths_.most) + 1;
  const Cost cost = cost_of_layers(*this, length, rows, rows * size(from.cols.meet(to.cols)),
                                   words_per_value(arithmetic, length * automaton_.growth()));
  return {Engine::layers, "the length is bounded, and every move has a fixed offset", cost.seconds, cost.bytes};
}

/// Each cell's bit goes to the cell that lies `away` from it. A step's bit is set only where that is inside the grid.
void GridLayers::gather(size_t view, int bit, Move away, Isa isa) {
  if (!views_[view].empty()) return;
  views_[view].resize(rows_ * words_per_row_);
  const Span rows = Span{0, rows_}.meet(Span{0, rows_}.shifted(away.down));
  const Span cols = Span{0, cols_}.meet(Span{0, cols_}.shifted(away.right));
  for (int64_t row = rows.begin; row < rows.end; ++row) {
    mask_kernels(isa).pack(graph_.masks.bits(bit, (row - away.down) * cols_ - away.right), cols.begin, cols.end,
                           &views_[view][row * words_per_row_]);
  }
}

void GridLayers::run(const Arithmetic& arithmetic, Job& job,
                     const std::function<void(Span, const Packing&, Packed)>& visit) {
  for (const Link& link : automaton_.links)
    gather(link.bit, link.bit, direction_ == Direction::forward ? link.offset : Move{}, job.isa());
  gather(graph_.layout.steps, seed_bit_, {}, job.isa());
  const Packing packing = packing_for(*this, arithmetic);
  run_layers(*this, lengths_.most, packing, method(arithmetic).seconds, job, [&](uint64_t number, const Layer& layer) {
    const Span rows = number == lengths_.most ? layer.outline().all_rows() : Span{};
    for (int64_t row = rows.begin; row < rows.end; ++row) {
      const Span cells = layer.outline().span(row).shifted(row * cols_);
      graph_.masks.each_run(end_bit_, cells.begin, cells.end, [&](int64_t begin, int64_t end) {
        for (const uint32_t state : totalled) visit({begin, end}, packing, layer.at(row, begin - row * cols_, state));
      });
    }
  });
}

Outline GridLayers::outline(uint64_t layer, const Outline& before) const {
  const Box useful = widened(ends_, lengths_.most - layer, true),
            sown = layer <= lengths_.most - lengths_.least ? seeds_ : Box{};
  const Span rows = before.rows_after(moves).hull(sown.rows).meet(useful.rows);
  Outline outline{rows.begin};
  for (int64_t row = rows.begin; row < rows.end; ++row) {
    const Span fresh = row >= sown.rows.begin && row < sown.rows.end ? sown.cols : Span{};
    outline.rows.push_back(before.span_after(moves, row).hull(fresh).meet(useful.cols));
  }
  outline.trim();
  return outline;
}

const uint16_t* GridLayers::mask(size_t view, int64_t row, int64_t col) const {
  return &views_[view][row * words_per_row_ + col / kGroup];
}

const uint16_t* GridLayers::seeds(uint64_t layer, int64_t row, int64_t col) const {
  const bool sown = layer <= lengths_.most - lengths_.least && row >= seeds_.rows.begin && row < seeds_.rows.end;
  return sown ? mask(graph_.layout.steps, row, col) : nullptr;
}

}  // namespace gridpaths
