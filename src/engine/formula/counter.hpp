// The sums of binomials themselves, in any ring.
#pragma once

#include "engine/formula/formula.hpp"
#include "model/moves.hpp"

namespace gridpaths {

/// Approximations cannot, since a difference can lose every digit.
template <class Ring>
concept Subtracts = requires(const Ring ring, typename Ring::Value value) {
  ring.subtract(value, value);
};

template <class Ring>
class Counter {
 public:
  using Ends = Formula::Ends;
  using Setting = Formula::Setting;
  using Value = typename Ring::Value;

  Counter(const Ring& ring, const Setting& setting, const BinomialUse& use, Job& job)
      : ring_(ring), setting_(setting), job_(job), binomials_(ring, use, job) {}

  Value total() {
    Value product = ring_.one();
    for (size_t leg = 1; leg < setting_.stops.size(); ++leg)
      product = ring_.multiply(product, avoiding(setting_.stops[leg - 1], setting_.stops[leg]));
    return product;
  }

 private:
  void subtract(Value& total, const Value& term) const {
    if constexpr (Subtracts<Ring>) ring_.subtract(total, term);
  }

  /// All paths, less those that meet an obstacle, by the first that they meet.
  Value avoiding(const Ends& from, const Ends& to) {
    Value total{};
    for (const Cell cell : to.cells) ring_.add(total, between(from, cell, false));
    for (const Cell cell : to.cells.empty() ? std::span(from.cells) : std::span<const Cell>())
      ring_.add(total, between(to, cell, true));
    std::vector<std::pair<Cell, Value>> met;
    for (const Formula::Obstacle& obstacle : setting_.obstacles) {
      job_.tick(static_cast<double>(&obstacle - setting_.obstacles.data()) /
                static_cast<double>(setting_.obstacles.size()));
      Value first_here = between(from, obstacle.entry, false), earlier{};
      const Value onwards = between(to, obstacle.exit, true);
      for (const auto& [exit, ways] : met) {
        if (exit.row <= obstacle.entry.row && exit.col <= obstacle.entry.col)
          ring_.add_product(earlier, ways, between(exit, obstacle.entry));
      }
      subtract(first_here, earlier);
      if (ring_.is_zero(first_here)) continue;
      subtract(total, ring_.multiply(first_here, onwards));
      met.emplace_back(obstacle.exit, std::move(first_here));
    }
    return total;
  }

  Value between(const Ends& ends, Cell cell, bool from_cell) {
    Value total{};
    for (const Cell end : ends.cells) ring_.add(total, from_cell ? between(cell, end) : between(end, cell));
    if (!ends.cells.empty()) return total;
    // The paths to all cells up to a rows and b columns away number C(a + b + 2, a + 1) - 1.
    const Move near = from_cell ? ends.first - cell : cell - ends.last,
               far = from_cell ? ends.last - cell : cell - ends.first;
    if (far.down < 0 || far.right < 0) return total;
    const uint64_t a0 = std::max<int64_t>(0, near.down), b0 = std::max<int64_t>(0, near.right), a1 = far.down + 1,
                   b1 = far.right + 1;
    total = binomials_(a1 + b1, a1);
    ring_.add(total, binomials_(a0 + b0, a0));
    subtract(total, binomials_(a0 + b1, a0));
    subtract(total, binomials_(a1 + b0, a1));
    return total;
  }

  Value between(Cell from, Cell to) {
    const auto moves = setting_.moves_between(from, to);
    if (!moves) return {};
    const auto [a, b] = *moves;
    const auto suits = [&](uint64_t length) {
      return !setting_.lengths || (length >= setting_.lengths->least && length <= setting_.lengths->most);
    };
    if (!setting_.with_sum)
      return !suits(a + b) ? Value{} : setting_.limits_turns() ? by_runs(a, b) : binomials_(a + b, a);
    Value total{};
    for (uint64_t sums = 0; sums <= std::min(a, b); ++sums) {
      job_.tick_rarely(sums, std::min(a, b));
      if (suits(a + b - sums))
        ring_.add_product(total, binomials_(a + b - sums, sums), binomials_(a + b - 2 * sums, a - sums));
    }
    return total;
  }

  /// A path is a way to split its moves of each kind into runs, of which all but the first and last are `gap` long.
  Value by_runs(uint64_t a, uint64_t b) {
    if (a == 0 || b == 0) return ring_.one();
    const auto spare = [&](uint64_t moves, uint64_t runs, uint64_t inner) -> std::optional<uint64_t> {
      const Uint128 needed = Uint128{inner} * (setting_.gap - 1) + runs;
      return needed <= moves ? std::optional(moves - static_cast<uint64_t>(needed)) : std::nullopt;
    };
    Value total{};
    for (const auto& [leading, other] : {std::pair(a, b), std::pair(b, a)}) {
      for (uint64_t turns = 1; turns <= setting_.max_turns.value_or(UINT64_MAX); ++turns) {
        job_.tick_rarely(turns, 2 * std::min(a, b) / setting_.gap + 1);
        const uint64_t leading_runs = turns / 2 + 1, other_runs = (turns + 1) / 2;
        const auto leading_spare = spare(leading, leading_runs, (turns - 1) / 2),
                   other_spare = spare(other, other_runs, turns / 2);
        if (!leading_spare || !other_spare) break;
        ring_.add_product(total, binomials_(*leading_spare + leading_runs - 1, leading_runs - 1),
                          binomials_(*other_spare + other_runs - 1, other_runs - 1));
      }
    }
    return total;
  }

  Ring ring_;
  const Setting& setting_;
  Job& job_;
  Binomials<Ring> binomials_;
};

}  // namespace gridpaths
