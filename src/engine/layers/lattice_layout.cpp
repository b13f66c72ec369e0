#include "engine/layers/lattice_layout.hpp"

#include <algorithm>
#include <cmath>

#include "walks/limits.hpp"

namespace gridpaths {
namespace {

/// The normal has one or two coordinates of size 1.
Point reflected(const Point& point, const Point& normal) {
  return point.plus(normal, static_cast<int64_t>(-2 * dot(point, normal) / dot(normal, normal)));
}

/// The normal of a straight or diagonal mirror that maps the steps and the region to themselves.
std::optional<Point> mirror_of(const Walks& walks) {
  std::vector<Point> normals;
  for (size_t axis = walks.dimensions; axis-- > 0;) {
    if ((walks.read_axes >> axis & 1) != 0) normals.push_back(Point::unit(axis));
  }
  for (size_t a = 0, axes = normals.size(); a < axes; ++a) {
    for (size_t b = a + 1; b < axes; ++b)
      normals.insert(normals.end(), {normals[a].plus(normals[b]), normals[a].plus(normals[b], -1)});
  }
  for (const Point& normal : normals) {
    std::vector<Point> steps = walks.steps;
    for (Point& step : steps) step = reflected(step, normal);
    if (steps == walks.steps || !std::ranges::is_permutation(steps, walks.steps)) continue;
    Region region = walks.region;
    Region image = region;
    image.change_each([&](HalfSpace& half) { half.normal = reflected(half.normal, normal); });
    region.sort();
    image.sort();
    if (region == image) return normal;
  }
  return std::nullopt;
}

/// The same walks from their ends, which are free, to the origin.
Walks reversed(const Walks& walks) {
  Walks back{.dimensions = walks.dimensions, .read_axes = walks.read_axes, .region = walks.region};
  for (const Point& step : walks.steps) back.steps.push_back(-step);
  back.terms = walks.terms;
  back.goal_axes = (1U << walks.dimensions) - 1;
  back.length = walks.length;
  back.length_divisor = walks.length_divisor;
  return back;
}

}  // namespace

std::optional<LatticeLayout> LatticeLayout::of(const Walks& walks, Choice choice) {
  LatticeLayout layout;
  layout.choice_ = choice;
  layout.choice_.mirrors = choice.mirrors && walks.is_plain();
  layout.last_ = walks.longest();
  if (!(choice.backward ? layout.lay_out(reversed(walks)) : layout.lay_out(walks))) return std::nullopt;
  if (choice.backward && choice.clamps && !layout.mirror_) layout.find_far_sides(walks.region, walks.rule_axes());
  return layout;
}

bool LatticeLayout::lay_out(const Walks& walks) {
  const Point drift = choice_.backward ? Point{} : walks.steps[0];
  std::vector<Point> generators;
  std::vector<Point> forms;
  for (size_t axis = walks.dimensions; axis-- > 0;) {
    if (choice_.every_point && (walks.read_axes >> axis & 1) != 0) generators.push_back(Point::unit(axis));
    if (axis != choice_.lane_axis) forms.push_back(Point::unit(axis));
  }
  forms.push_back(Point::unit(choice_.lane_axis));
  for (const Point& step : walks.steps) generators.push_back(step.plus(drift, -1));
  std::optional<Lattice> lattice = Lattice::spanned(generators, forms);
  const std::optional<Point> normal =
      lattice && lattice->rank() == 2 && choice_.mirrors ? mirror_of(walks) : std::nullopt;
  if (normal) {
    // Rows then run along the mirror.
    forms.insert(forms.begin(), *normal);
    lattice = Lattice::spanned(generators, forms);
  }
  if (!lattice) return false;
  lattice_ = *lattice;
  if (!lattice_.coordinates(drift, 0)) lattice_.drift = drift;

  const auto image = [&](const Point& point) { return normal ? reflected(point, *normal) : point; };
  if (normal) {
    const Point shift = *lattice_.coordinates(image(lattice_.drift), 1);
    mirror_ = {shift[1], (*lattice_.coordinates(image(lattice_.basis(1)), 0))[0], shift[0]};
  }
  for (const Point& step : walks.steps) {
    const std::optional<Point> move = lattice_.coordinates(step, 1);
    if (!move) return false;
    moves_.push_back(*move);
    for (size_t axis = 0; axis < lattice_.rank(); ++axis) {
      if (Int128{std::abs((*move)[axis])} * (last_ + 2) > Span::kFar / 4) return false;
      speeds_[axis] = speeds_[axis].hull(Span::only((*move)[axis]));
    }
  }
  region_ = walks.region;
  std::ranges::copy(goal_limits(walks, image), std::back_inserter(region_.convex));
  region_.change_each([&](HalfSpace& half) { half = lattice_.in_coordinates(half); });
  region_.dimensions = lattice_.rank();
  drop_redundant(region_.convex, last_);
  if (!choice_.backward && lattice_.rank() > 1) {
    for (const HalfSpace& half : reach_limits(walks)) reach_.push_back(lattice_.in_coordinates(half));
  }
  box_.fill(Span::all());
  box_ = box_after({0, static_cast<int64_t>(last_) + 1});
  return number_rows();
}

/// Each digit has a margin of one move, so that no move leads from a row of the box to the number of another.
bool LatticeLayout::number_rows() {
  Int128 stride = 1;
  for (size_t axis = 1; axis < lattice_.rank(); ++axis) {
    const int64_t margin = std::max(std::abs(speeds_[axis].begin), std::abs(speeds_[axis].end - 1));
    strides_[axis] = static_cast<int64_t>(stride);
    origins_[axis] = lattice_.rank() == 2 ? 0 : box_[axis].begin - margin;
    stride *= box_[axis].size() + 2 * margin + 1;
    if (stride > Span::kFar) return false;
  }
  return true;
}

void LatticeLayout::find_far_sides(const Region& region, unsigned rule_axes) {
  Region own = region;
  own.change_each([&](HalfSpace& half) { half = lattice_.in_coordinates(half); });
  const Polyhedron walls = std::exchange(own.convex, {});
  for (size_t axis = 1; axis < lattice_.rank(); ++axis) {
    bool is_alone = (lattice_.basis(axis).axes() & rule_axes) == 0 && (own.axes() >> axis & 1) == 0;
    Span allowed = Span::all();
    for (const HalfSpace& half : walls) {
      if (half.normal[axis] == 0) continue;
      is_alone = is_alone && half.normal.axes() == 1U << axis;
      allowed = allowed.where(half.normal[axis], half.constant);
    }
    if (!is_alone) continue;
    if (allowed.end == Span::kFar) {
      far_sides_.push_back({axis, 1, allowed.begin, std::max<int64_t>(0, speeds_[axis].end - 1)});
    } else if (allowed.begin == -Span::kFar) {
      far_sides_.push_back({axis, -1, allowed.end - 1, std::max<int64_t>(0, -speeds_[axis].begin)});
    }
  }
}

int64_t LatticeLayout::row_of(const Point& coordinates) const {
  int64_t row = 0;
  for (size_t axis = 1; axis < lattice_.rank(); ++axis) row += (coordinates[axis] - origins_[axis]) * strides_[axis];
  return row;
}

Point LatticeLayout::coordinates_of(int64_t row) const {
  Point coordinates{};
  for (size_t axis = lattice_.rank(); axis-- > 1;) {
    const int64_t digit = axis == 1 ? row : row / strides_[axis];
    coordinates[axis] = digit + origins_[axis];
    row -= digit * strides_[axis];
  }
  return coordinates;
}

std::optional<Cell> LatticeLayout::cell_of(const Point& point, uint64_t layer) const {
  const std::optional<Point> found = lattice_.coordinates(point, layer);
  for (size_t axis = 1; found && !mirror_ && axis < lattice_.rank(); ++axis) {
    if (!box_[axis].contains((*found)[axis])) return std::nullopt;
  }
  return found ? std::optional(Cell{row_of(*found), (*found)[0]}) : std::nullopt;
}

Box LatticeLayout::box_after(Span layers) const {
  // Forward, a point is so many moves from the origin. Backward, it is up to so many moves short of it.
  const Span moves = choice_.backward ? Span{layers.begin - static_cast<int64_t>(last_), 1} : layers;
  Box box{};
  for (size_t axis = 0; axis < lattice_.rank(); ++axis) {
    for (const int64_t speed : {speeds_[axis].begin, speeds_[axis].end - 1})
      box[axis] = box[axis].hull(Span::only(speed * moves.begin)).hull(Span::only(speed * (moves.end - 1)));
    box[axis] = box[axis].meet(box_[axis]);
  }
  tighten(box, region_.convex, lattice_.rank(), layers);
  return box;
}

LatticeLayout::Bounds LatticeLayout::bounds_of(uint64_t layer) const {
  const auto number = static_cast<int64_t>(layer);
  const Box whole = box_after(Span::only(number));
  Bounds bounds{whole, whole};
  if (mirror_) bounds.kept[1] = whole[1].where(2, -Int128{number} * mirror_->sum);
  for (const FarSide& side : far_sides_) {
    Span& kept = bounds.kept[side.axis];
    if (kept.empty()) continue;
    const int64_t far = std::clamp(side.after(number), kept.begin, kept.end - 1);
    (side.sign > 0 ? kept.end : kept.begin) = side.sign > 0 ? far + 1 : far;
  }
  return bounds;
}

/// A row that stands for others has the lanes of them all.
Span LatticeLayout::lanes_of(const Bounds& bounds, const Point& row, uint64_t layer, Span lanes) const {
  Point far = row;
  for (const FarSide& side : far_sides_) {
    const Span kept = bounds.kept[side.axis];
    const Span whole = bounds.whole[side.axis];
    if (row[side.axis] == (side.sign > 0 ? kept.end - 1 : kept.begin))
      far[side.axis] = side.sign > 0 ? whole.end - 1 : whole.begin;
  }
  if (far == row) return region_.clip(lanes, row, layer);
  for (const HalfSpace& half : region_.convex) {
    Point best = row;
    for (const FarSide& side : far_sides_)
      best[side.axis] = (half.normal[side.axis] * side.sign > 0 ? far : row)[side.axis];
    lanes = lanes.where(half.normal[0], half.level(best, layer, lattice_.rank()));
  }
  return lanes;
}

void LatticeLayout::find_support(uint64_t layer, const Support& before, std::span<const Move> moves,
                                 Support& support) const {
  const bool grows = !choice_.backward && layer != 0;
  if (lattice_.rank() == 1 && grows) {
    const Span reached = before.rows.empty()
                             ? Span{}
                             : Span{before.rows[0].begin + speeds_[0].begin, before.rows[0].end + speeds_[0].end - 1};
    const Span span = region_.clip(reached, {}, layer);
    support.first_row = 0;
    if (!span.empty()) support.rows.push_back(span);
    return;
  }
  const Bounds bounds = bounds_of(layer);
  const size_t rank = lattice_.rank();
  const auto number = static_cast<int64_t>(layer);
  if (mirror_) support.mirror = {number * mirror_->sum, mirror_->slope, number * mirror_->shift};
  if (std::any_of(bounds.kept.begin(), bounds.kept.begin() + rank, std::mem_fn(&Span::empty))) return;
  Point row{};
  for (size_t axis = 1; axis < rank; ++axis) row[axis] = bounds.kept[axis].begin;
  for (const FarSide& side : far_sides_) {
    const size_t axis = side.axis;
    const int64_t far = side.after(number);
    const Span alike = side.sign > 0 ? Span{far, Span::kFar} : Span{-Span::kFar, far + 1};
    const int64_t kept = side.sign > 0 ? bounds.kept[axis].end - 1 : bounds.kept[axis].begin;
    const int64_t radix = axis + 1 < rank ? strides_[axis + 1] / strides_[axis] : 0;
    support.clamps.push_back({strides_[axis], radix, alike.shifted(-origins_[axis]), kept - origins_[axis]});
  }
  support.first_row = row_of(row);
  for (size_t axis = 0; axis < rank;) {
    const int64_t id = row_of(row);
    const Span lanes = grows ? before.span_after(moves, id) : bounds.whole[0];
    if (const Span span = lanes.empty() ? lanes : lanes_of(bounds, row, layer, lanes); !span.empty()) {
      support.rows.resize(id - support.first_row);
      support.rows.push_back(span);
    }
    for (axis = 1; axis < rank && ++row[axis] == bounds.kept[axis].end; ++axis) row[axis] = bounds.kept[axis].begin;
  }
  support.trim();
}

LatticeLayout::Size LatticeLayout::size_of(uint64_t layer) const {
  // Multiples of these square roots spread evenly over a cube.
  constexpr std::array kSpacings = {0.0, 0.41421356, 0.73205081, 0.23606798, 0.64575131, 0.31662479};
  const Bounds bounds = bounds_of(layer);
  const size_t rank = lattice_.rank();
  double rows = 1;
  for (size_t axis = 1; axis < rank; ++axis) rows *= static_cast<double>(bounds.kept[axis].size());
  Size size{rank == 1 ? 1
                      : static_cast<double>(bounds.kept[rank - 1].size()) * static_cast<double>(strides_[rank - 1])};
  const double samples = std::min(rows, std::pow(4, rank));
  for (int sample = 0; sample < samples; ++sample) {
    Point row{};
    for (size_t axis = 1; axis < rank; ++axis) {
      const double part = std::fmod(0.5 + sample * kSpacings[axis], 1);
      row[axis] = bounds.kept[axis].begin + static_cast<int64_t>(part * static_cast<double>(bounds.kept[axis].size()));
    }
    Span lanes = lanes_of(bounds, row, layer, bounds.whole[0]);
    for (const HalfSpace& half : reach_) lanes = lanes.where(half.normal[0], half.level(row, layer, rank));
    size.rows += lanes.empty() ? 0 : rows / samples;
    size.cells += static_cast<double>(lanes.size()) * rows / samples;
  }
  return size;
}

}  // namespace gridpaths
