#include "engine/shortest/corners.hpp"

#include <algorithm>

#include "engine/shortest/weights.hpp"
#include "model/moves.hpp"

namespace gridpaths {

bool CornerMap::applies(const Model& model) {
  const Problem& problem = model.problem;
  const Metric metric = problem.metric.value_or(Metric::length);
  const bool four = std::ranges::is_permutation(model.rule->moves, four_moves()) && !has_costs(problem);
  const bool eight =
      std::ranges::is_permutation(model.rule->moves, eight_moves()) && metric == Metric::length && !model.cut_corners;
  return (four || eight) && Weights::suit(model) && has_open_moves(problem) && !problem.ragged &&
         !has_expressions(problem) && problem.wrap == Wrap::none && !problem.slide && !restricts(problem.turns) &&
         model.vias.empty() && model.closed.empty() && !model.lengths && !problem.stop_at_goal &&
         std::min(model.shape().rows, model.shape().cols) > 1 && model.shape().cells() <= 5e8;
}

std::optional<CornerMap> CornerMap::of(const Graph& graph, size_t most, Job& job) {
  CornerMap map(graph, most, job);
  return map.corners.size() <= most ? std::optional(std::move(map)) : std::nullopt;
}

CornerMap::CornerMap(const Graph& whole, size_t most, Job& job) : graph(whole) {
  for (const Link& link : graph.automaton.links)
    bits_[3 * link.offset.down + link.offset.right + 4] = Masks::in_byte(link.bit);
  const bool eight = graph.layout.steps == 8;
  if (eight) diagonal = 1;
  while (eight && straight <= graph.cells()) straight = std::exchange(diagonal, diagonal + 2 * straight) + straight;
  for (const Move corner : {Move{1, 1}, Move{1, -1}, Move{-1, 1}, Move{-1, -1}}) {
    sectors.push_back({{0, corner.right}, eight ? corner : Move{corner.down, 0}});
    if (eight) sectors.push_back({{corner.down, 0}, corner});
  }

  const int64_t rows = graph.rows(), cols = graph.cols();
  const auto frame = [](Stops& stops, int64_t lines, int64_t length) {
    stops.per_line = (length + 2 + 63) / 64;
    stops.words.resize(lines * stops.per_line);
    for (int64_t line = 0; line < lines; ++line) {
      stops.set(line, -1);
      stops.set(line, length);
    }
  };
  frame(along_rows_, rows, cols);
  frame(along_cols_, cols, rows);
  const Bits free = graph.masks.bits(graph.layout.free());
  Masks found;
  found.reset(0, 1, cols, 1);
  constexpr int kStop = 0, kCorner = 1;
  for (int64_t row = 0; row < rows && corners.size() <= most; ++row) {
    job.tick_rarely(row, rows);
    const uint8_t *const here = free.plane + row * cols, bit = free.bit;
    uint8_t* const kinds = found.planes[0].data();
    for (int64_t col = 0; col < cols; ++col) kinds[col] = (here[col] & bit) == 0 ? 1 << kStop : 0;
    for (const Move way : {Move{1, 1}, Move{1, -1}, Move{-1, 1}, Move{-1, -1}}) {
      if (row + way.down < 0 || row + way.down >= rows) continue;
      const uint8_t *const beside = here + way.right, *const next = here + way.down * cols,
                           *const opposite = next + way.right;
      for (int64_t col = way.right < 0 ? 1 : 0, end = way.right < 0 ? cols : cols - 1; col < end; ++col) {
        kinds[col] |= (here[col] & beside[col] & next[col] & ~opposite[col] & bit) != 0 ? 1 << kStop | 1 << kCorner : 0;
      }
    }
    first_in_row_.push_back(corners.size());
    found.each_with(kStop, 0, cols, [&](int64_t col) { along_rows_.set(row, col), along_cols_.set(col, row); });
    found.each_with(kCorner, 0, cols, [&](int64_t col) { corners.push_back({row, col}); });
  }
  first_in_row_.push_back(corners.size());
}

int64_t CornerMap::Stops::run(int64_t line, int64_t at, int64_t sign) const {
  const uint64_t* const bits = &words[line * per_line];
  const int64_t first = at + 1 + sign;
  int64_t word = first / 64;
  uint64_t found = bits[word] & (sign > 0 ? ~uint64_t{0} << first % 64 : ~uint64_t{0} >> (63 - first % 64));
  while (found == 0) found = bits[word += sign];
  return sign > 0 ? 64 * word + std::countr_zero(found) - first : first - (64 * word + 63 - std::countl_zero(found));
}

int64_t CornerMap::corner_at(Cell cell) const {
  if (!is_free(cell) || !is_stop(cell)) return -1;
  return std::lower_bound(corners.begin() + first_in_row_[cell.row], corners.begin() + first_in_row_[cell.row + 1],
                          cell) -
         corners.begin();
}

void CornerMap::find_neighbours(Cell from, Buffer<uint32_t>& neighbours) const {
  const size_t first = neighbours.size();
  const auto note = [&](Cell cell) {
    if (const int64_t corner = corner_at(cell); corner >= 0) neighbours.push_back(corner);
  };
  for (const Sector& sector : sectors) {
    int64_t limit = INT64_MAX;
    for (Cell at = from;;) {
      if (const int64_t cells = run(at, sector.side); cells <= limit) {
        limit = cells;
        note(at + Move{sector.side.down * (cells + 1), sector.side.right * (cells + 1)});
      }
      if (!can_go(at, sector.turn)) break;
      at = at + sector.turn;
      if (is_stop(at)) {
        note(at);
        break;
      }
    }
  }
  std::sort(neighbours.begin() + first, neighbours.end());
  neighbours.resize(std::unique(neighbours.begin() + first, neighbours.end()) - neighbours.begin());
}

std::pair<int64_t, int64_t> CornerMap::Sector::split(Move way) const {
  const int64_t sign = cross(side, turn);
  return {cross(way, turn) * sign, cross(side, way) * sign};
}

bool CornerMap::in_plain_view(Cell from, Cell to) const {
  for (const Sector& sector : sectors) {
    auto [sides, turns] = sector.split(to - from);
    if (sides < 0 || turns < 0) continue;
    for (; turns > 0 && can_go(from, sector.turn); --turns) from = from + sector.turn;
    return turns == 0 && run(from, sector.side) >= sides - 1;
  }
  return false;
}

}  // namespace gridpaths
