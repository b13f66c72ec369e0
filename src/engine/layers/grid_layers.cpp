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
  return std::move(flat->cost(arithmetic).seconds < by_rows->cost(arithmetic).seconds ? flat : by_rows);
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
  aligned = true;
}

Window GridLayers::box_of(int bit) const {
  Window box;
  for (int64_t row = 0; row < rows_; ++row) {
    const int64_t first = row * cols_;
    graph_.masks.each_run(bit, first, first + cols_, [&](int64_t begin, int64_t end) {
      box = {box.rows.hull({row, row + 1}), box.cols.hull({begin - first, end - first})};
    });
  }
  return box;
}

Window GridLayers::widened(Window box, uint64_t count, bool towards) const {
  const auto times = static_cast<int64_t>(std::min<uint64_t>(count, std::max(rows_, cols_))) * (towards ? -1 : 1);
  return box.widened(moves, times).meet({{0, rows_}, {0, cols_}});
}

Cost GridLayers::cost(const Arithmetic& arithmetic) const {
  constexpr int kSamples = 4;
  const Packing words = packing(arithmetic);
  const double layers = static_cast<double>(lengths_.most) + 1;
  Cost cost;
  for (int sample = 0; sample < kSamples; ++sample) {
    const uint64_t layer = lengths_.most / kSamples * sample + lengths_.most / (2 * kSamples);
    const Window box = widened(seeds_, layer + 1, false).meet(widened(ends_, lengths_.most - layer + 1, true));
    const auto rows = static_cast<double>(box.rows.size());
    const Cost own = cost_of_layer(rows, rows * static_cast<double>(box.cols.size()),
                                   automaton_.growth() * static_cast<double>(layer), words);
    cost = {cost.seconds + layers / kSamples * own.seconds, std::max(cost.bytes, 2 * own.bytes)};
  }
  return cost;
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

void GridLayers::gather_masks(Isa isa) {
  for (const Link& link : automaton_.links)
    gather(link.bit, link.bit, direction_ == Direction::forward ? link.offset : Move{}, isa);
  gather(graph_.layout.steps, seed_bit_, {}, isa);
}

void GridLayers::run(const Arithmetic& arithmetic, Job& job,
                     const std::function<void(Span, const Packing&, Packed)>& visit) {
  gather_masks(job.isa());
  const Packing packing = Stencil::packing(arithmetic);
  run_layers(*this, {lengths_.most, packing, cost(arithmetic).seconds}, job, [&](const Layer& layer) {
    const Span rows = layer.number() == lengths_.most ? layer.support().all_rows() : Span{};
    for (int64_t row = rows.begin; row < rows.end; ++row) {
      const Span cells = layer.support().span(row).shifted(row * cols_);
      graph_.masks.each_run(end_bit_, cells.begin, cells.end, [&](int64_t begin, int64_t end) {
        for (const uint32_t state : totalled) visit({begin, end}, packing, layer.at(row, begin - row * cols_, state));
      });
    }
  });
}

void GridLayers::find_support(uint64_t layer, const Support& before, Support& support) const {
  const Window useful = widened(ends_, lengths_.most - layer, true);
  const Window sown = layer <= lengths_.most - lengths_.least ? seeds_ : Window{};
  const Span rows = before.rows_after(moves).hull(sown.rows).meet(useful.rows);
  support.first_row = rows.begin;
  for (int64_t row = rows.begin; row < rows.end; ++row) {
    const Span fresh = sown.rows.contains(row) ? sown.cols : Span{};
    support.rows.push_back(before.span_after(moves, row).hull(fresh).meet(useful.cols));
  }
  support.trim();
}

const uint16_t* GridLayers::bits_of(int view, const Run& run) const {
  return &views_[view][run.row * words_per_row_ + run.lanes.begin / kGroup];
}

const uint16_t* GridLayers::mask(int view, const Run& run, std::any& /*scratch*/) const { return bits_of(view, run); }

const uint16_t* GridLayers::seeds(const Run& run) const {
  const bool sown = run.layer <= lengths_.most - lengths_.least && seeds_.rows.contains(run.row);
  return sown ? bits_of(graph_.layout.steps, run) : nullptr;
}

}  // namespace gridpaths
