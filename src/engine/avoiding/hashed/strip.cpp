// A line is a row or a column, whichever runs across the strip. Away from the cells that the options name, all lines
// pose the same decisions. So the frontier sweeps a short copy of the strip, and where lines were cut out of it, the
// map of a few lines is raised to a power.
#include "engine/avoiding/hashed/strip.hpp"

#include <random>

#include "base/integers.hpp"
#include "base/sorted.hpp"
#include "engine/avoiding/hashed/layer_sums.hpp"
#include "engine/avoiding/posed.hpp"
#include "number/matrix.hpp"
#include "plan/crop.hpp"

namespace gridpaths::avoiding {
namespace {

constexpr int64_t kShortest = 1000, kWidest = 16;

struct ShortCopy {
  /// So many periods are missing before this line of the copy.
  struct Cut {
    int64_t line;
    uint64_t periods;
  };

  ShortCopy(const Model& whole, bool rows_are_lines, int64_t reach)
      : by_rows(rows_are_lines),
        width(by_rows ? whole.shape().cols : whole.shape().rows),
        period(reach + 1),
        problem(shortened(whole, 3 * reach + 2)),
        model(by_rows ? Grid::empty(lines, width) : Grid::empty(width, lines), problem, true, whole.job),
        posed(model, false, true),
        decisions(
            posed.graph, [this](uint32_t place) { return position_of(place); }, period * width) {}

  /// Keeps `margin` lines on each side of every named one.
  Problem shortened(const Model& whole, int64_t margin) {
    const auto line_in = [&](Cell& cell) -> int64_t& { return by_rows ? cell.row : cell.col; };
    std::vector<int64_t> named{0, (by_rows ? whole.shape().rows : whole.shape().cols) - 1};
    static_cast<void>(with_cells_moved(whole, [&](Cell cell) {
      named.push_back(line_in(cell));
      return cell;
    }));
    sort_distinct(named);
    std::vector<int64_t> kept{0};
    for (size_t at = 1; at < named.size(); ++at) {
      const int64_t gap = named[at] - named[at - 1];
      const int64_t periods = std::max<int64_t>(0, (gap - 2 * margin) / period - 1);
      if (periods > 0) cuts.push_back({kept.back() + margin, static_cast<uint64_t>(periods)});
      kept.push_back(kept.back() + gap - periods * period);
    }
    lines = kept.back() + 1;
    Problem moved = with_cells_moved(whole, [&](Cell cell) {
      line_in(cell) = kept[std::ranges::lower_bound(named, line_in(cell)) - named.begin()];
      return cell;
    });
    if (moved.cycles) moved.starts = moved.goals = {};
    return moved;
  }

  [[nodiscard]] uint32_t position_of(uint32_t place) const {
    const Cell cell = posed.graph.places[place].cell;
    return by_rows ? cell.row * width + cell.col : cell.col * width + cell.row;
  }

  /// The index of the first decision of a line.
  [[nodiscard]] size_t first_of(int64_t line) const {
    const auto is_earlier = [&](const Decision& decision) {
      return std::ranges::any_of(decision.sides, [&](const Decision::Side& side) {
        return side.place != kNone && position_of(side.place) < line * width;
      });
    };
    return std::ranges::partition_point(decisions.list, is_earlier) - decisions.list.begin();
  }

  bool by_rows;
  int64_t width;
  int64_t period;  ///< in lines; the slots of the frontier repeat after it
  int64_t lines = 0;
  std::vector<Cut> cuts;
  Problem problem;
  Model model;
  Posed posed;
  Decisions decisions;
};

/// One period of decisions, as a linear map on a set of states that it never leaves.
class PeriodMap {
 public:
  /// Adds to the frontier all the states that can come of it.
  PeriodMap(std::span<const Decision> decisions, Frontier& frontier)
      : decisions_(decisions), layers_(decisions.size()) {
    while (size_ != frontier.size()) {
      size_ = frontier.size();
      const std::unique_ptr<Frontier> later = frontier.copy();
      for (size_t index = 0; index < decisions.size(); ++index) later->advance(decisions[index], 0, layers_[index]);
      places_ = frontier.absorb(*later);
    }
  }

  [[nodiscard]] size_t size() const { return size_; }

  template <class Ring, class Vector>
  Vector apply(const Ring& ring, Vector counts) const {
    Vector spare;
    for (size_t index = 0; index < layers_.size(); ++index)
      cross_layer(ring, decisions_[index], layers_[index], counts, spare);
    Vector result(size_);
    for (size_t state = 0; state < places_.size(); ++state) result[places_[state]] = std::move(counts[state]);
    return result;
  }

 private:
  std::span<const Decision> decisions_;
  std::vector<Layer> layers_;
  std::vector<uint32_t> places_;
  size_t size_ = 0;
};

/// Wiedemann's method, modulo a prime: a random mixture of the counts mostly obeys no shorter recurrence than all of
/// them do. That is checked, and gives nothing if it fails.
std::optional<std::vector<uint64_t>> power_by_recurrence(Modular ring, const PeriodMap& map,
                                                         const std::vector<uint64_t>& first, uint64_t power, Job& job) {
  const auto each_vector = [&](size_t count, auto visit) {
    std::vector<uint64_t> vector = first;
    for (size_t index = 0; index < count; ++index) {
      job.tick(static_cast<double>(index) / static_cast<double>(count));
      visit(index, vector);
      vector = map.apply(ring, std::move(vector));
    }
  };
  const auto combined = [&](const std::vector<uint64_t>& factors) {
    std::vector<uint64_t> sum(first.size());
    each_vector(factors.size(), [&](size_t index, const std::vector<uint64_t>& vector) {
      for (size_t state = 0; state < sum.size(); ++state) ring.add_product(sum[state], factors[index], vector[state]);
    });
    return sum;
  };
  std::mt19937_64 random(1);
  std::vector<uint64_t> mixture(first.size());
  for (uint64_t& factor : mixture) factor = random() % ring.modulus;
  std::vector<uint64_t> terms;
  each_vector(2 * first.size() + 2, [&](size_t /*index*/, const std::vector<uint64_t>& vector) {
    terms.push_back(dot_product(ring, mixture.data(), vector.data(), vector.size()));
  });
  const Recurrence recurrence(ring, std::move(terms), job);
  if (!std::ranges::all_of(combined(recurrence.characteristic()), Modular::is_zero)) return std::nullopt;
  return combined(recurrence.factors(power));
}

bool has_large_prime(const Arithmetic& arithmetic) {
  return arithmetic.kind == Arithmetic::Kind::modular && arithmetic.modulus > 10'000 && is_prime(arithmetic.modulus);
}

template <class Ring>
Fraction count_strip(const Ring& ring, const ShortCopy& copy, const Arithmetic& arithmetic, Job& job) {
  using Vector = std::vector<typename Ring::Value>;
  const std::span<const Decision> list = copy.decisions.list;
  const std::unique_ptr<Frontier> frontier = Frontier::make(copy.posed.graph, copy.decisions, {}, job);
  Vector counts{ring.one()};
  Vector spare;
  Layer layer;
  size_t done = 0;
  const auto sweep_to = [&](size_t end) {
    for (; done < end; ++done) {
      frontier->advance(list[done], 0, layer);
      cross_layer(ring, list[done], layer, counts, spare);
    }
    counts.resize(frontier->size());
  };
  for (const auto [line, periods] : copy.cuts) {
    sweep_to(copy.first_of(line));
    const PeriodMap map(list.subspan(done, copy.first_of(line + copy.period) - done), *frontier);
    counts.resize(map.size());
    std::optional<Vector> later;
    if constexpr (std::is_same_v<Ring, Modular>) {
      if (has_large_prime(arithmetic)) later = power_by_recurrence(ring, map, counts, periods, job);
    }
    const MatrixPowers powers(ring, map.size(), job);
    const auto apply = [&](Vector unit) { return map.apply(ring, std::move(unit)); };
    counts = later ? std::move(*later) : powers.sum(powers.matrix_of(apply), counts, {periods, periods});
  }
  sweep_to(list.size());
  const std::vector<Frontier::Finished> finished = frontier->finished();
  return fraction_of(ring, finished.empty() ? typename Ring::Value{} : counts[finished[0].state]);
}

}  // namespace

Bid<Fraction> offer_long_strip(Task& task) {
  const Model& model = task.model;
  const Problem& problem = model.problem;
  const Shape& shape = model.shape();
  const bool by_rows = shape.rows > shape.cols;
  const int64_t width = std::min(shape.rows, shape.cols);
  int64_t reach = 1;
  for (const Move move : model.rule->moves) reach = std::max(reach, std::abs(by_rows ? move.down : move.right));
  if (!has_only_named_cells(model) || std::max(shape.rows, shape.cols) < kShortest || width > kWidest ||
      (reach + 1) * width > kMostSlots || (by_rows ? model.wraps_rows() : model.wraps_cols()) || problem.length ||
      problem.slide || task.has(kBest) || !model.rules.rest.registers.empty())
    return std::nullopt;
  const auto copy = std::make_shared<const ShortCopy>(model, by_rows, reach);
  const Decisions& decisions = copy->decisions;
  Cost cost{1e-4 + 1e-7 * decisions.states, 200 * decisions.most_states};
  for (const auto [line, periods] : copy->cuts) {
    const size_t first = copy->first_of(line);
    const double size = first == 0 ? 1 : decisions.list[first - 1].states;
    const auto steps = static_cast<double>(copy->first_of(line + copy->period) - first);
    const Cost stretch = has_large_prime(task.arithmetic)
                             ? Cost{size * size * (1e-8 * steps + 4e-9 * std::bit_width(periods)), 20 * size * steps}
                             : cost_of_powers(task.arithmetic, size, periods, 0.8 * shape.cells());
    cost = {cost.seconds + stretch.seconds, std::max(cost.bytes, stretch.bytes)};
  }
  const auto run = [copy, &task] {
    return with_squaring_ring(task.arithmetic,
                              [&](const auto& ring) { return count_strip(ring, *copy, task.arithmetic, task.job); });
  };
  return {{"the grid is a long, empty strip, which suits powers of the frontier's map", cost, run, Input::unread}};
}

}  // namespace gridpaths::avoiding
