#include "engine/formula/formula.hpp"

#include <algorithm>

#include "model/moves.hpp"

namespace gridpaths {
namespace {

using Ends = Formula::Ends;
using Setting = Formula::Setting;

template <class Ring>
class Counter {
 public:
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
    if constexpr (!std::is_same_v<Ring, Approximate>) ring_.subtract(total, term);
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

/// Two moves in different directions, and perhaps their sum.
bool take_moves(std::vector<Move> moves, Setting& setting) {
  std::ranges::sort(moves, {}, [](Move move) { return move.down + move.right; });
  if (moves.size() < 2 || moves.size() > 3 || cross(moves[0], moves[1]) == 0) return false;
  setting.first = moves[0], setting.second = moves[1], setting.with_sum = moves.size() == 3;
  return std::ranges::all_of(moves, [](Move move) { return move.down >= 0 && move.right >= 0; }) &&
         (!setting.with_sum || moves[2] == Move{moves[0].down + moves[1].down, moves[0].right + moves[1].right});
}

template <class Mirror>
std::optional<Ends> ends_of(const Selection& selection, const Shape& shape, Mirror mirror) {
  Ends ends{.last = {shape.rows - 1, shape.cols - 1}};
  if (selection.by_value()) return std::nullopt;
  if (selection.all) return ends;
  for (const Cell cell : selection.cells) ends.cells.push_back(mirror(cell));
  if (selection.only_cells()) return ends;
  if (selection.rows.size() + selection.cols.size() != 1 || !ends.cells.empty()) return std::nullopt;
  if (!selection.rows.empty()) ends.first.row = ends.last.row = mirror(Cell{selection.rows[0], 0}).row;
  if (!selection.cols.empty()) ends.first.col = ends.last.col = mirror(Cell{0, selection.cols[0]}).col;
  return ends;
}

}  // namespace

std::optional<std::pair<uint64_t, uint64_t>> Setting::moves_between(Cell from, Cell to) const {
  const Move way = to - from;
  if (way.down < 0 || way.right < 0) return std::nullopt;
  if (first.down + first.right + second.down + second.right == 2) return std::pair(way.down, way.right);
  const Int128 area = cross(first, second);
  const Int128 a = Int128{way.down} * second.right - Int128{way.right} * second.down,
               b = Int128{first.down} * way.right - Int128{first.right} * way.down;
  if (a % area != 0 || b % area != 0 || a / area < 0 || b / area < 0) return std::nullopt;
  return std::pair(static_cast<uint64_t>(a / area), static_cast<uint64_t>(b / area));
}

std::optional<Formula> Formula::of(const Model& model, const Arithmetic& arithmetic) {
  const Problem& problem = model.problem;
  const Shape& shape = model.shape();
  const Turns& turns = problem.turns;
  if (shape.kind != Shape::Kind::empty || problem.slide || problem.shortest || !model.walls.only_cells() ||
      turns.max_run || !turns.forbid.empty())
    return std::nullopt;
  std::vector<Move> moves = model.rule->moves;
  const bool up = std::ranges::any_of(moves, [](Move move) { return move.down < 0; }),
             left = std::ranges::any_of(moves, [](Move move) { return move.right < 0; });
  const auto mirror = [&](Cell cell) {
    return Cell{up ? shape.rows - 1 - cell.row : cell.row, left ? shape.cols - 1 - cell.col : cell.col};
  };
  for (Move& move : moves) move = {up ? -move.down : move.down, left ? -move.right : move.right};

  Setting setting{.gap = std::max<uint64_t>(1, turns.gap), .max_turns = turns.max_turns, .lengths = model.lengths};
  const std::optional<Ends> starts = ends_of(model.starts, shape, mirror), goals = ends_of(model.goals, shape, mirror);
  if (!take_moves(moves, setting) || !starts || !goals || (problem.stop_at_goal && goals->cells.size() != 1))
    return std::nullopt;
  for (const Cell wall : model.walls.cells) setting.obstacles.push_back({mirror(wall), mirror(wall)});
  for (const auto& [from, to] : model.closed) {
    if (std::ranges::find(moves, mirror(to) - mirror(from)) != moves.end())
      setting.obstacles.push_back({mirror(from), mirror(to)});
  }
  std::ranges::sort(setting.obstacles);
  for (const Cell via : model.vias) setting.stops.push_back({{mirror(via)}});
  std::ranges::sort(setting.stops, {}, [](const Ends& via) { return via.cells[0]; });
  setting.stops.insert(setting.stops.begin(), *starts);
  setting.stops.push_back(*goals);

  const bool rectangle = starts->cells.empty() || goals->cells.empty();
  const bool one_piece = setting.obstacles.empty() && model.vias.empty() && !rectangle;
  const bool unit_moves =
      moves.size() == 2 && dot(setting.first, setting.first) + dot(setting.second, setting.second) == 2;
  if ((setting.limits_turns() && (!one_piece || setting.with_sum || turns.heading)) ||
      (setting.lengths && !one_piece) || (rectangle && !unit_moves) ||
      (starts->cells.empty() && goals->cells.empty() && model.vias.empty()) ||
      (!model.cut_corners && !model.walls.cells.empty() && std::ranges::any_of(moves, is_diagonal_step))) {
    return std::nullopt;
  }
  return Formula(std::move(setting), arithmetic, shape);
}

Formula::Formula(Setting setting, const Arithmetic& arithmetic, const Shape& shape)
    : setting_(std::move(setting)), wanted_(arithmetic), used_(arithmetic) {
  const Ends &starts = setting_.stops.front(), &goals = setting_.stops.back();
  // Differences of approximations can lose every digit.
  if (arithmetic.kind == Arithmetic::Kind::approximate &&
      (!setting_.obstacles.empty() || starts.cells.empty() || goals.cells.empty()))
    used_ = {};
  Cell first = starts.cells.empty() ? starts.first : Cell{shape.rows, shape.cols},
       last = goals.cells.empty() ? goals.last : Cell{};
  for (const Cell cell : starts.cells) first = {std::min(first.row, cell.row), std::min(first.col, cell.col)};
  for (const Cell cell : goals.cells) last = {std::max(last.row, cell.row), std::max(last.col, cell.col)};
  const auto in_the_way = [&](Cell cell) {
    return cell.row >= first.row && cell.col >= first.col && cell.row <= last.row && cell.col <= last.col;
  };
  std::erase_if(setting_.obstacles,
                [&](const Obstacle& obstacle) { return !in_the_way(obstacle.entry) || !in_the_way(obstacle.exit); });
  if (!std::all_of(setting_.stops.begin() + 1, setting_.stops.end() - 1,
                   [&](const Ends& via) { return in_the_way(via.cells[0]); })) {
    setting_.stops = {{{{1, 1}}}, {{{0, 0}}}};
    setting_.obstacles.clear();
    return;
  }

  const uint64_t down = std::max<int64_t>(0, last.row - first.row) + 1,
                 right = std::max<int64_t>(0, last.col - first.col) + 1;
  const bool along_axes =
      setting_.first.down * setting_.first.right == 0 && setting_.second.down * setting_.second.right == 0;
  use_ = {down + right, along_axes ? std::min(down, right) : (down + right) / 2};
  const auto obstacles = static_cast<double>(setting_.obstacles.size()),
             vias = static_cast<double>(setting_.stops.size() - 2);
  const double from = starts.cells.empty() ? 4 : static_cast<double>(starts.cells.size()),
               to = goals.cells.empty() ? 4 : static_cast<double>(goals.cells.size());
  use_.calls = from * to + vias + obstacles * (from + to + vias + obstacles / 4);
  use_.neighbours = setting_.with_sum || setting_.limits_turns();
  if (setting_.limits_turns())
    use_.k = std::min(use_.k / setting_.gap, setting_.max_turns.value_or(UINT64_MAX) / 2) + 2;
  if (use_.neighbours) use_.calls *= static_cast<double>(use_.k) * (setting_.with_sum ? 2 : 8);
}

Method Formula::method() const {
  const Cost cost = cost_of_binomials(use_, used_);
  const std::string_view reason = !setting_.obstacles.empty() ? "the few obstacles go by inclusion and exclusion"
                                                              : "paths on an empty grid are sums of binomials";
  return {Engine::formula, reason, cost.seconds,
          cost.bytes *
              (used_.kind == Arithmetic::Kind::exact ? 1 + static_cast<double>(setting_.obstacles.size()) / 16 : 1)};
}

Number Formula::count(Job& job) const {
  const Number total = with_ring(used_, [&]<class Ring>(const Ring& ring) {
    return ring.number(Counter<Ring>(ring, setting_, use_, job).total());
  });
  return used_.kind == wanted_.kind ? total : as_number(std::get<mpz_class>(total), wanted_);
}

}  // namespace gridpaths
