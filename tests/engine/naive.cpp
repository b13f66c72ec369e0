#include "naive.hpp"

#include <algorithm>
#include <cmath>

namespace gridpaths::testing {
namespace {

constexpr size_t kMostVisits = 4000;

bool has(const Path& path, Cell cell) { return std::ranges::find(path, cell) != path.end(); }

std::string name_of(Move move) {
  if (move == Move{} || std::abs(move.down) > 1 || std::abs(move.right) > 1)
    return std::to_string(move.down) + ',' + std::to_string(move.right);
  return std::string(move.down < 0   ? "N"
                     : move.down > 0 ? "S"
                                     : "") +
         (move.right < 0   ? "W"
          : move.right > 0 ? "E"
                           : "");
}

bool all_hold(const std::vector<Term>& conditions, const Walker& walker) {
  return std::ranges::all_of(conditions, [&](const Term& condition) { return condition(walker) != 0; });
}

}  // namespace

std::string Case::text() const {
  std::string text;
  for (const auto& row : cells) {
    for (const std::string& cell : row) text += cell + (&cell == &row.back() ? '\n' : ' ');
  }
  return std::to_string(rows()) + ' ' + std::to_string(cols()) + '\n' + text;
}

bool obeys(const Turns& turns, std::vector<Move> moves) {
  if (turns.heading) moves.insert(moves.begin(), *turns.heading);
  std::vector<uint64_t> runs;
  for (size_t i = 0; i < moves.size(); ++i) i > 0 && moves[i] == moves[i - 1] ? ++runs.back() : runs.emplace_back(1);
  for (size_t i = 0; i < runs.size(); ++i) {
    if (runs[i] > turns.max_run.value_or(UINT64_MAX) || i > turns.max_turns.value_or(UINT64_MAX)) return false;
    if (i > 0 && i + 1 < runs.size() && runs[i] < turns.gap) return false;
  }
  return std::ranges::all_of(turns.forbid, [&](const auto& part) {
    return std::search(moves.begin(), moves.end(), part.begin(), part.end()) == moves.end();
  });
}

Naive::Naive(Case posed) : case_(std::move(posed)) {
  for (const auto& row : case_.cells) {
    for (const std::string& word : row) values_.push_back(word == "#" ? NAN : word == "." ? 0 : std::stod(word));
  }
}

bool Naive::named(const std::vector<Cells>& list, Cell cell) const {
  return std::ranges::any_of(list, [&](const Cells& some) {
    const bool row = (some.at.row + case_.rows()) % case_.rows() == cell.row,
               col = (some.at.col + case_.cols()) % case_.cols() == cell.col;
    if (some.kind == Cells::Kind::value) return value(cell) == std::stod(some.text);
    return some.kind == Cells::Kind::all ||
           ((row || some.kind == Cells::Kind::col) && (col || some.kind == Cells::Kind::row));
  });
}

bool Naive::is_free(Cell cell) const {
  return cell.row >= 0 && cell.row < case_.rows() && cell.col >= 0 && cell.col < case_.cols() &&
         !std::isnan(value(cell)) && !named(problem_.walls, cell);
}
bool Naive::is_start(Cell cell) const {
  if (problem_.cycles) return is_free(cell);
  return is_free(cell) && (problem_.starts.empty() ? cell == Cell{} : named(problem_.starts, cell));
}
bool Naive::is_goal(Cell cell) const {
  return problem_.goals.empty() ? cell == Cell{case_.rows() - 1, case_.cols() - 1} : named(problem_.goals, cell);
}

std::vector<std::string> Naive::names_of(const Problem& problem) {
  std::vector<std::string> names = problem.move_names;
  for (size_t i = names.size(); i < problem.moves.size(); ++i) names.push_back(name_of(problem.moves[i]));
  return names.empty() ? std::vector<std::string>{"E", "S"} : names;
}

Cell Naive::wrapped(Cell cell) const {
  if (problem_.wrap == Wrap::rows || problem_.wrap == Wrap::both)
    cell.row = (cell.row % case_.rows() + case_.rows()) % case_.rows();
  if (problem_.wrap == Wrap::cols || problem_.wrap == Wrap::both)
    cell.col = (cell.col % case_.cols() + case_.cols()) % case_.cols();
  return cell;
}

bool Naive::can_step(Cell from, Move way) const {
  const Cell to = wrapped({from.row + way.down, from.col + way.right});
  const bool cuts = problem_.cut_corners.value_or(!problem_.shortest ||
                                                  (problem_.rule != Rule::open && problem_.rule != Rule::numbers));
  if (!cuts && std::abs(way.down) == 1 && std::abs(way.right) == 1 &&
      !(is_free({from.row, to.col}) && is_free({to.row, from.col})))
    return false;
  for (int64_t row = std::min(from.row, to.row); problem_.moves_need_sight && row <= std::max(from.row, to.row);
       ++row) {
    for (int64_t col = std::min(from.col, to.col); col <= std::max(from.col, to.col); ++col) {
      // This is 0 where the segment only touches the cell's corner.
      const int64_t depth = std::abs(way.down) + std::abs(way.right) -
                            2 * std::abs((row - from.row) * way.right - (col - from.col) * way.down);
      if (depth >= (cuts ? 1 : 0) && !is_free({row, col})) return false;
    }
  }
  return is_free(to) && std::ranges::none_of(problem_.closed, [&](const auto& street) {
           return street == std::pair(from, to) || street == std::pair(to, from);
         });
}

std::vector<Naive::Exit> Naive::exits(Cell from) const {
  std::vector<Move> moves = problem_.moves;
  if (problem_.rule == Rule::arrows) {
    const std::vector<std::pair<int, Move>> clockwise = {{64, {-1, 0}}, {128, {-1, 1}}, {1, {0, 1}},   {2, {1, 1}},
                                                         {4, {1, 0}},   {8, {1, -1}},   {16, {0, -1}}, {32, {-1, -1}}};
    for (const auto& [bit, move] : clockwise) {
      if ((static_cast<int>(value(from)) & bit) != 0) moves.push_back(move);
    }
  }
  const auto times = problem_.rule == Rule::jump ? static_cast<int64_t>(value(from)) : 1;
  std::vector<Exit> found;
  if (times == 0 || (problem_.stop_at_goal && is_goal(from))) return found;
  for (const Move& move : moves) {
    const std::string name = problem_.move_names.empty() ? name_of(move) : problem_.move_names[&move - moves.data()];
    Move whole;
    const Move way{times * move.down, times * move.right};
    for (Cell at = from; can_step(at, way);) {
      at = wrapped({at.row + way.down, at.col + way.right});
      whole = {whole.down + way.down, whole.right + way.right};
      if (problem_.slide && at == from) break;
      const double fall = problem_.rule == Rule::downhill ? value(from) - value(at) : value(at) - value(from);
      const bool heights = problem_.rule == Rule::downhill || problem_.rule == Rule::uphill;
      if (!heights || (problem_.by ? std::abs(fall - *problem_.by) < 1e-9 : fall > 0))
        found.push_back({move, at, whole, name});
      if (!problem_.slide) break;
    }
  }
  return found;
}

void Naive::stand(Walker& walker, Cell cell) const {
  walker.place = cell;
  walker.prev = std::exchange(walker.cell, static_cast<int64_t>(value(cell)));
  walker.wall_below = !is_free({cell.row + 1, cell.col});
}

bool Naive::takes(const Exit& exit, Walker& walker, Labels& labels) const {
  const Meaning& meaning = case_.meaning;
  stand(walker, exit.to);
  walker.way = exit.way;
  walker.names.push_back(exit.name);
  ++walker.steps;
  const Walker in_move = walker;
  if (!all_hold(meaning.allow, in_move)) return false;
  for (size_t i = 0; i < meaning.trackers.size(); ++i) walker.tracked[i] = meaning.trackers[i].second(in_move);
  if (!all_hold(meaning.within, walker)) return false;
  if (meaning.weight)
    labels.weight = labels.weight * static_cast<int>(meaning.weight(in_move)) / static_cast<int>(meaning.denominator);
  if (meaning.sum) labels.sum += meaning.sum(in_move);
  labels.moves.push_back(exit.name);
  return labels.weight != 0;
}

void Naive::begin(Cell start, std::vector<Path>& found) {
  Walker walker;
  stand(walker, start);
  if (problem_.turns.heading) walker.names.push_back(name_of(*problem_.turns.heading));
  for (const auto& tracker : case_.meaning.trackers) walker.tracked.push_back(tracker.first(walker));
  Path path{start};
  std::vector<Move> moves;
  if (obeys(problem_.turns, moves) && all_hold(case_.meaning.within, walker)) extend(path, moves, walker, {}, found);
}

// A ring is written from its first cell, towards the earlier of that cell's neighbours, and back to it.
bool Naive::may_land(const Path& path, Cell cell) const {
  if (!problem_.cycles) return !(problem_.self_avoiding || problem_.hamiltonian) || !has(path, cell);
  if (path.size() > 1 && path.back() == path[0]) return false;
  return cell == path[0] ? path.size() >= 3 && path[1] < path.back() : cell > path[0] && !has(path, cell);
}

bool Naive::arrives(const Path& path) const {
  for (int64_t index = 0; problem_.hamiltonian && index < std::ssize(values_); ++index) {
    if (const Cell cell{index / case_.cols(), index % case_.cols()}; is_free(cell) && !has(path, cell)) return false;
  }
  return problem_.cycles ? path.size() > 1 && path.back() == path[0] : is_goal(path.back());
}

void Naive::extend(Path& path, std::vector<Move>& moves, const Walker& walker, const Labels& labels,
                   std::vector<Path>& found) {
  if (++visits_ > kMostVisits) return;
  if (moves.size() > deepest_) {
    cut_short_ = cut_short_ || !problem_.length || problem_.length->most > deepest_;
    return;
  }
  const bool long_enough = !problem_.length || moves.size() >= problem_.length->least;
  if (arrives(path) && long_enough && std::ranges::all_of(problem_.vias, [&](Cell via) { return has(path, via); }) &&
      all_hold(case_.meaning.accept, walker)) {
    found.push_back(path);
    labels_.push_back(labels);
  }
  if (problem_.length && moves.size() == problem_.length->most) return;
  for (const Exit& exit : exits(path.back())) {
    if (!may_land(path, exit.to)) continue;
    Walker next = walker;
    Labels more = labels;
    path.push_back(exit.to);
    moves.push_back(exit.move);
    if (obeys(problem_.turns, moves) && takes(exit, next, more)) extend(path, moves, next, more, found);
    path.pop_back();
    moves.pop_back();
  }
}

double Naive::metric(const Path& path) const {
  const Metric metric = problem_.metric.value_or(Metric::length);
  double total = metric == Metric::cost ? value(path[0]) : 0;
  for (size_t i = 1; i < path.size(); ++i) {
    total += metric == Metric::cost ? value(path[i])
             : metric == Metric::moves
                 ? 1
                 : std::hypot(path[i].row - path[i - 1].row, path[i].col - path[i - 1].col) *
                       (metric == Metric::friction ? (value(path[i - 1]) + value(path[i])) / 2 : 1);
  }
  return total;
}

// No move counts for less than 1, so paths that were cut short cannot beat a short enough one.
std::optional<std::vector<Path>> Naive::keep_best(const std::vector<Path>& paths) const {
  std::map<Cell, double> best;
  const auto key = [&](Cell start) { return problem_.overall ? Cell{} : start; };
  for (int64_t cell = 0; cell < std::ssize(values_); ++cell) {
    if (const Cell start{cell / case_.cols(), cell % case_.cols()}; is_start(start)) best[key(start)] = HUGE_VAL;
  }
  for (const Path& path : paths) best[key(path[0])] = std::min(best[key(path[0])], metric(path));
  if (cut_short_ &&
      std::ranges::any_of(best, [&](const auto& entry) { return entry.second > static_cast<double>(deepest_) + 0.99; }))
    return std::nullopt;
  std::vector<Path> kept;
  std::ranges::copy_if(paths, std::back_inserter(kept),
                       [&](const Path& path) { return metric(path) < best[key(path[0])] + 1e-9; });
  return kept;
}

std::optional<std::vector<Path>> Naive::paths() {
  const size_t longest = problem_.length ? problem_.length->most : 24;
  for (deepest_ = problem_.shortest ? std::min<size_t>(3, longest) : longest; deepest_ <= longest; ++deepest_) {
    std::vector<Path> found;
    visits_ = 0;
    cut_short_ = false;
    labels_.clear();
    for (int64_t cell = 0; cell < std::ssize(values_); ++cell) {
      if (const Cell start{cell / case_.cols(), cell % case_.cols()}; is_start(start)) begin(start, found);
    }
    if (visits_ > kMostVisits) break;
    if (!problem_.shortest) return cut_short_ ? std::nullopt : std::optional(found);
    if (auto best = keep_best(found)) return best;
  }
  return std::nullopt;
}

const mpz_class& Naive::ways(Cell cell, const std::vector<Move>& recent) {
  const auto [entry, is_new] = memory_[cell.row * case_.cols() + cell.col].try_emplace(recent, is_goal(cell) ? 1 : 0);
  if (!is_new) return entry->second;
  const Turns& turns = problem_.turns;
  for (const auto& [move, next, way, name] : exits(cell)) {
    std::vector<Move> moves = recent;
    moves.push_back(move);
    if (!obeys(turns, moves)) continue;
    const size_t kept = turns.gap > 1 || turns.max_run || !turns.forbid.empty() ? 2 : 0;
    if (moves.size() > kept) moves.erase(moves.begin());
    entry->second += ways(next, moves);
  }
  return entry->second;
}

mpz_class Naive::count_with_memory() {
  memory_.assign(values_.size(), {});
  mpz_class total;
  for (int64_t cell = std::ssize(values_); cell-- > 0;) {
    if (const Cell start{cell / case_.cols(), cell % case_.cols()}; is_start(start)) total += ways(start, {});
  }
  return total;
}

}  // namespace gridpaths::testing
