// A breadth-first search that has a plane of bits for each state, and moves on only in the tiles that its front
// touches.
#include <algorithm>
#include <bit>
#include <map>
#include <string>

#include "engine/best/findings.hpp"
#include "simd/flood_kernels.hpp"

namespace gridpaths {
namespace {

// Each set of kinds needs a plane, which takes a pass over the grid.
constexpr size_t kMostKindSets = 8;
constexpr int64_t kMostReach = 8;
// The tiles of the border seem to be awake already, so nothing wakes them.
constexpr uint64_t kNever = 1;

class Flood {
 public:
  Flood(Task& task, const PricedTable& table, Sought sought)
      : task_(task),
        graph_(task.graph()),
        table_(table),
        sought_(sought),
        // A border of empty tiles spares every check of the grid's edges.
        tiles_down_((graph_.rows() + kTileSide - 1) / kTileSide + 2),
        tiles_(tiles_down_ * ((graph_.cols() + kTileSide - 1) / kTileSide + 2)),
        found_(task, table, sought) {
    rules_.strip = tiles_down_ * kTileSide;
    rules_.plane = tiles_ * kTileSide;
  }

  /// False if the table needs too many planes.
  bool make_rules() {
    std::vector<FloodRules::Step> steps;
    for (const Step& step : task_.model.steps) {
      rules_.reach =
          static_cast<int>(std::max<int64_t>({rules_.reach, std::abs(step.offset.down), std::abs(step.offset.right)}));
      has_diagonals_ = has_diagonals_ || (step.offset.down != 0 && step.offset.right != 0);
      steps.push_back({static_cast<int>(step.offset.down), static_cast<int>(step.offset.right),
                       plane_of(graph_.masks.bits(static_cast<int>(steps.size())), step.offset)});
    }
    goals_ = plane_of(graph_.masks.bits(graph_.layout.goal()), {});
    for (size_t state = 0; state < table_.states; ++state) {
      // For each state that steps lead to, the kinds on which they do, with a byte for each.
      using Effect = std::map<size_t, std::string>;
      std::map<Effect, std::vector<FloodRules::Step>> groups;
      const PricedTable::Entry* entry = table_.from(state, 0);
      for (const FloodRules::Step& step : steps) {
        Effect effect;
        for (size_t kind = 0; kind < table_.kinds; ++kind, ++entry) {
          if (entry->exists) effect.try_emplace(entry->state, table_.kinds, 0).first->second[kind] = 1;
        }
        if (!effect.empty()) groups[effect].push_back(step);
      }
      std::vector<FloodRules::Group>& own = rules_.by_state.emplace_back();
      for (const auto& [effect, members] : groups) {
        own.push_back({members});
        for (const auto& [target, kinds] : effect) own.back().targets.push_back({target, plane_of(kinds)});
        if (of_kinds_.size() > kMostKindSets) return false;
      }
    }
    return true;
  }

  std::optional<Findings> run(const std::vector<PricedStart>& starts) {
    for (Buffer<uint32_t>* const planes : {&front_, &next_, &seen_}) planes->resize(table_.states * rules_.plane);
    due_.assign(tiles_, kNever);
    has_goal_.resize(tiles_);
    for (int64_t tile = tiles_down_; tile < tiles_ - tiles_down_; ++tile) {
      if ((tile + 1) % tiles_down_ > 1) due_[tile] = 0;
      has_goal_[tile] = std::ranges::max(std::span(goals_ + tile * kTileSide, kTileSide)) != 0;
    }
    std::vector<std::pair<int64_t, FloodNews>> lit;
    for (const auto& [start, cost] : starts) {
      const Cell cell = graph_.cell_at(start.cell);
      const int64_t word = word_of(cell);
      seen_[start.state * rules_.plane + word] = front_[start.state * rules_.plane + word] |= 1U
                                                                                              << cell.col % kTileSide;
      const uint64_t state = uint64_t{1} << start.state;
      lit.push_back({word / kTileSide, {state, state, state, state, state}});
      found_.settle(start, cost, graph_.masks.has(start.cell, graph_.layout.goal()));
    }

    const FloodKernels& kernels = flood_kernels(task_.job.isa());
    std::vector<std::pair<int64_t, FloodNews>> fading;
    uint64_t done = 0;
    for (uint32_t distance = starts[0].second + table_.most_cost; !lit.empty() && !found_.is_past(distance);
         distance += table_.most_cost) {
      if (distance > kFarthest) return std::nullopt;
      for (const auto& [tile, news] : lit) wake_around(tile, news);
      std::swap(lit, fading);
      lit.clear();
      for (const int64_t tile : woken_) {
        task_.job.tick_rarely(++done, done_at_most());
        const FloodNews news = kernels.spread(rules_, std::exchange(due_[tile], 0), tile * kTileSide, front_.data(),
                                              next_.data(), seen_.data());
        if (news.any == 0) continue;
        lit.emplace_back(tile, news);
        if (sought_ != Sought::least || has_goal_[tile]) settle(tile, news.any, distance);
      }
      woken_.clear();
      for (const auto& [tile, news] : fading) {
        for (uint64_t states = news.any; states != 0; states &= states - 1)
          std::fill_n(&front_[std::countr_zero(states) * rules_.plane + tile * kTileSide], kTileSide, 0);
      }
      std::swap(front_, next_);
    }
    return std::move(found_);
  }

 private:
  [[nodiscard]] int64_t word_of(Cell cell) const {
    return (cell.col / kTileSide + 1) * rules_.strip + kTileSide + cell.row;
  }
  [[nodiscard]] uint64_t done_at_most() const { return tiles_ * kTileSide * 8; }

  /// The plane of the cells that lie `offset` on from those that have the bit.
  const uint32_t* plane_of(Bits bits, Move offset) {
    Buffer<uint32_t>& plane = planes_.emplace_back(rules_.plane);
    const MaskKernels& kernels = mask_kernels(task_.job.isa());
    const int64_t cols = graph_.cols();
    std::vector<uint16_t> packed(cols / 16 + 8);
    for (int64_t row = std::max<int64_t>(0, offset.down); row < graph_.rows() + std::min<int64_t>(0, offset.down);
         ++row) {
      kernels.pack({bits.plane + (row - offset.down) * cols - offset.right, bits.bit},
                   std::max<int64_t>(0, offset.right), cols + std::min<int64_t>(0, offset.right), packed.data());
      for (int64_t col = 0; col < cols; col += kTileSide)
        plane[word_of({row, col})] = packed[col / 16] | uint32_t{packed[col / 16 + 1]} << 16;
    }
    return plane.data();
  }

  const uint32_t* plane_of(const std::string& kinds) {
    const auto [entry, is_new] = of_kinds_.try_emplace(kinds);
    if (!is_new) return entry->second;
    chosen_.reset(graph_.cells());
    std::ranges::transform(table_.kind_of_cell, chosen_.begin(),
                           [by_kind = kinds.data()](uint16_t kind) { return by_kind[kind]; });
    return entry->second = plane_of({chosen_.data(), 1}, {});
  }

  void wake(int64_t tile, uint64_t states) {
    if (states != 0 && due_[tile] == 0) woken_.push_back(tile);
    due_[tile] |= states;
  }

  void wake_around(int64_t tile, const FloodNews& news) {
    for (const auto& [strip, beside] :
         {std::pair(tile - tiles_down_, news.left), {tile, news.any}, {tile + tiles_down_, news.right}}) {
      wake(strip, beside);
      if (strip != tile && !has_diagonals_) continue;
      wake(strip - 1, beside & news.top);
      wake(strip + 1, beside & news.bottom);
    }
  }

  void settle(int64_t tile, uint64_t states, uint32_t distance) {
    const uint32_t* const goals = goals_ + tile * kTileSide;
    const int64_t first = (tile % tiles_down_ - 1) * kTileSide * graph_.cols() + (tile / tiles_down_ - 1) * kTileSide;
    for (; states != 0; states &= states - 1) {
      const auto state = static_cast<uint32_t>(std::countr_zero(states));
      const uint32_t* const words = &next_[state * rules_.plane + tile * kTileSide];
      for (int row = 0; row < kTileSide; ++row) {
        for (uint32_t bits = words[row]; bits != 0; bits &= bits - 1) {
          const int col = std::countr_zero(bits);
          found_.settle({static_cast<uint32_t>(first + row * graph_.cols() + col), state}, distance,
                        (goals[row] >> col & 1) != 0);
        }
      }
    }
  }

  Task& task_;
  const Graph& graph_;
  const PricedTable& table_;
  Sought sought_;
  int64_t tiles_down_, tiles_;  ///< numbered down each strip in turn
  FloodRules rules_;
  bool has_diagonals_ = false;
  std::vector<Buffer<uint32_t>> planes_;
  std::map<std::string, const uint32_t*> of_kinds_;
  Buffer<uint8_t> chosen_;
  const uint32_t* goals_ = nullptr;
  Buffer<uint32_t> front_, next_, seen_;
  std::vector<uint64_t> due_;  ///< for each tile, the states whose fronts may reach into it
  std::vector<int64_t> woken_;
  std::vector<bool> has_goal_;
  Findings found_;
};

}  // namespace

std::optional<Findings> search_by_flooding(Task& task, const PricedTable& table, const std::vector<PricedStart>& starts,
                                           Sought sought) {
  const auto is_near = [&](const Step& step) {
    return task.model.fits(step.offset) &&
           std::max(std::abs(step.offset.down), std::abs(step.offset.right)) <= kMostReach;
  };
  const auto costs_the_same = [&](const PricedStart& start) { return start.second == starts[0].second; };
  if (table.least_cost != table.most_cost || table.most_cost == 0 || table.kinds_left > 1 ||
      !std::ranges::all_of(task.model.steps, is_near) || !std::ranges::all_of(starts, costs_the_same))
    return std::nullopt;
  // On a long, thin grid the tiles would be mostly empty.
  if (std::min(task.graph().rows(), task.graph().cols()) < kTileSide / 2 && task.graph().cells() > 10'000)
    return std::nullopt;
  Flood flood(task, table, sought);
  return flood.make_rules() ? flood.run(starts) : std::nullopt;
}

}  // namespace gridpaths
