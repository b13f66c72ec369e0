#include "engine/layers/lattice.hpp"

#include <numeric>

namespace gridpaths {
namespace {

bool is_symmetric(const Plane& plane, const Basis& basis) {
  std::vector<Move> steps = plane.series.steps;
  for (Move& step : steps) step = basis.reflect(step);
  Region region = plane.region;
  for (auto& clause : region) {
    for (auto& chain : clause) {
      for (HalfPlane& half : chain) half.normal = basis.reflect(half.normal);
    }
  }
  return !restricts(plane.series.turns) && std::ranges::is_permutation(steps, plane.series.steps) &&
         in_order(region) == in_order(plane.region);
}

}  // namespace

Basis Basis::with_axis(Move axis) {
  mpz_class common, s, t;
  mpz_gcdext(common.get_mpz_t(), s.get_mpz_t(), t.get_mpz_t(), mpz_class(axis.down).get_mpz_t(),
             mpz_class(axis.right).get_mpz_t());
  return {{axis.down / common.get_si(), axis.right / common.get_si()}, {-t.get_si(), s.get_si()}};
}

Lattice::Lattice(const Plane& plane, const std::vector<Move>& moves, Move steady) : drift(steady) {
  const std::optional<Move> only = common_line(moves, drift);
  basis = Basis::with_axis(only.value_or(kEast));
  for (const Move axis : {kEast, kSouth, Move{1, 1}, Move{1, -1}}) {
    if (!only && !mirrored && is_symmetric(plane, Basis::with_axis(axis)))
      basis = Basis::with_axis(axis), mirrored = true;
  }
  for (const Move move : moves) {
    const Move rest = move - drift;
    int64_t x = basis.along(rest);
    for (int64_t y = basis.across(rest); y != 0;) {
      const int64_t times = row_step_ / y;
      row_shift_ = std::exchange(x, row_shift_ - times * x);
      row_step_ = std::exchange(y, row_step_ - times * y);
    }
    lane_step_ = std::gcd(lane_step_, x);
    if (lane_step_ != 0) row_shift_ %= lane_step_;
  }
  if (row_step_ < 0) row_step_ = -row_step_, row_shift_ = -row_shift_;
  lane_step_ = std::max<int64_t>(lane_step_, 1), row_step_ = std::max<int64_t>(row_step_, 1);
  along = basis.point(lane_step_, 0), across = basis.point(row_shift_, row_step_);
}

Move Lattice::in_lattice(Move move) const {
  const Move rest = move - drift;
  const int64_t rows = basis.across(rest) / row_step_;
  return {rows, (basis.along(rest) - rows * row_shift_) / lane_step_};
}

// Row r lies `offset + r * row_step` from the axis, and reflection shifts its points along by `lean` times that.
Mirror Lattice::mirror_of(uint64_t layer) const {
  const int64_t offset = static_cast<int64_t>(layer) * basis.across(drift), sum = -2 * offset / row_step_;
  const int64_t lean = basis.along(basis.reflect(basis.other));
  return {sum, (2 * row_shift_ + lean * row_step_) / lane_step_, (lean * offset - row_shift_ * sum) / lane_step_};
}

std::optional<Move> common_line(const std::vector<Move>& moves, Move base) {
  std::optional<Move> line;
  for (const Move move : moves) {
    const Move difference = move - base;
    if (line && cross(*line, difference) != 0) return std::nullopt;
    if (difference != Move{}) line = difference;
  }
  return line.value_or(kEast);
}

Region in_order(Region region) {
  for (auto& clause : region) {
    for (auto& chain : clause) std::ranges::sort(chain);
    std::ranges::sort(clause);
  }
  // A chain that stands alone is so many clauses.
  Region sorted;
  for (const auto& clause : region) {
    if (clause.size() > 1) sorted.push_back(clause);
    for (const HalfPlane& half : clause.size() > 1 ? std::vector<HalfPlane>() : clause[0]) sorted.push_back({{{half}}});
  }
  std::ranges::sort(sorted);
  return sorted;
}

}  // namespace gridpaths
