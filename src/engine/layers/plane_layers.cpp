// Three things keep the layers small. Lanes and rows follow the lattice of the points that n steps can reach, so parity
// wastes none. A mirror symmetry halves the rows. And a point is dropped once no target is within its reach.
#include "engine/layers/plane_layers.hpp"

#include "base/message.hpp"
#include "engine/layers/lattice.hpp"
#include "engine/layers/layers.hpp"

namespace gridpaths {
namespace {

class PlaneLayers : public Terrain {
 public:
  PlaneLayers(const Plane& plane, uint64_t last)
      : region_(in_order(plane.region)), targets_(plane.targets), last_(last) {
    std::ranges::reverse(targets_);
    if (!std::ranges::is_sorted(targets_, {}, &Target::length)) std::ranges::sort(targets_, {}, &Target::length);
    const std::vector<Move>& steps = plane.series.steps;
    // Walks that end anywhere are read off at the origin when run backward, and their numbers are then small while
    // the layers are large. That gives up parity, which on a single row is all that matters.
    backward_ = !targets_[0].down && !targets_[0].right && !common_line(steps, steps[0]);
    if (backward_) {
      for (Target& target : targets_) target.down = target.right = 0;
    }
    const Automaton automaton = plane.automaton(last);
    growth_ = automaton.growth();
    follow(automaton, backward_ ? Direction::backward : Direction::forward);
    real_moves_ = moves;
    lattice_ = Lattice(plane, moves, backward_ ? Move{} : steps[0]);
    for (Move& move : moves) move = lattice_.in_lattice(move);
    for (auto& some : pulls) {
      for (Pull& pull : some) pull.offset = lattice_.in_lattice(pull.offset);
    }
    find_limits();
  }

  void run(const Arithmetic& arithmetic, Job& job) {
    const Method method = estimate(arithmetic);
    begin(method, arithmetic, job);
    int64_t widest = 1;
    for (const Span span : outline(0, {}).rows) widest = std::max(widest, span.size());
    everywhere_.assign(widest / kGroup + 1, 0xFFFF);
    const Packing packing = packing_for(*this, arithmetic);
    auto target = targets_.begin();
    run_layers(*this, last_, packing, method.seconds, job, [&](uint64_t number, const Layer& layer) {
      for (; target != targets_.end() && target->length == number; ++target) read(*target, layer, packing);
    });
  }

  [[nodiscard]] Outline outline(uint64_t layer, const Outline& before) const override {
    const Span first = backward_ ? Span{-Span::kFar, Span::kFar} : Span{0, 1};
    Span rows = clip_rows(layer, layer == 0 ? first : before.rows_after(moves));
    Outline outline;
    if (lattice_.mirrored) {
      rows = rows.where(2, -outline.mirror.emplace(lattice_.mirror_of(layer)).sum);
    }
    if (!rows.empty()) outline.distinct = distinct_rows(layer), outline.alike = lattice_.mirrored ? Span{} : rows;
    const auto kept = [&](int64_t row) { return std::clamp(row, outline.distinct.begin, outline.distinct.end - 1); };
    outline.first_row = kept(rows.begin);
    outline.rows.resize(rows.empty() ? 0 : kept(rows.end - 1) - outline.first_row + 1);
    for (int64_t row = rows.begin; row < rows.end; ++row) {
      Span& span = outline.rows[kept(row) - outline.first_row];
      span = span.hull(clip(layer, row, layer == 0 ? first : before.span_after(moves, row)));
    }
    outline.trim();
    return outline;
  }

  void find_holes(uint64_t layer, int64_t row, Span span, std::vector<Span>& holes) const override {
    lattice_.row(layer, row).find_holes(span, region_, holes);
  }

  [[nodiscard]] const uint16_t* seeds(uint64_t layer, int64_t /*row*/, int64_t /*col*/) const override {
    return layer == 0 ? everywhere_.data() : nullptr;
  }

 private:
  /// No step goes further than `most` in `direction`, so a point needs dot(direction, p) >= layer * most + least,
  /// with the `least` of the first target that is still to come.
  struct Limit {
    Move direction;
    int64_t most;
    std::vector<Int128> least;
  };

  void find_limits() {
    std::vector<Move> directions = hull_normals(real_moves_);
    for (const Move side : {Move{lattice_.basis.axis.right, -lattice_.basis.axis.down},
                            Move{-lattice_.basis.axis.right, lattice_.basis.axis.down}}) {
      if (std::ranges::find(directions, side) == directions.end()) directions.push_back(side);
    }
    for (const Move direction : directions) {
      // With a mirror, a point also stands for its image.
      const Move image = lattice_.mirrored ? lattice_.basis.reflect(direction) : direction;
      if (!targets_[0].level(direction) || !targets_[0].level(image) || real_moves_.empty()) continue;
      Limit limit{direction, INT64_MIN, std::vector<Int128>(targets_.size())};
      for (const Move move : real_moves_) limit.most = std::max(limit.most, dot(direction, move));
      for (size_t i = targets_.size(); i-- > 0;) {
        limit.least[i] = std::min(*targets_[i].level(direction), *targets_[i].level(image)) -
                         Int128{*targets_[i].length} * limit.most;
        if (i + 1 < targets_.size()) limit.least[i] = std::min(limit.least[i], limit.least[i + 1]);
      }
      limits_.push_back(std::move(limit));
    }
    if (real_moves_.empty() && backward_) region_.push_back({{{kNorth, 0}, {kEast, 0}, {kSouth, 0}, {kWest, 0}}});
  }

  /// Backward, all rows too far from an edge to have reached it yet are equal, if the region has no other edge that
  /// tells rows apart.
  [[nodiscard]] Span distinct_rows(uint64_t layer) const {
    constexpr Span kAll{-Span::kFar, Span::kFar};
    if (!backward_ || lattice_.mirrored) return kAll;
    Span allowed = kAll;
    for (const auto& clause : region_) {
      if (clause.size() > 1) return kAll;
      const HalfPlane& half = clause[0][0];
      if (dot(half.normal, lattice_.across) != 0 && dot(half.normal, lattice_.along) != 0) return kAll;
      if (dot(half.normal, lattice_.across) != 0)
        allowed = Line{0, 0, lattice_.across}.clip(allowed, half.normal, half.constant);
    }
    int64_t reach = 0;
    for (const Move move : moves) reach = std::max(reach, static_cast<int64_t>(layer) * std::abs(move.down));
    if (allowed.end == kAll.end)
      return allowed.begin == kAll.begin ? Span{0, 1} : Span{kAll.begin, allowed.begin + reach + 1};
    return allowed.begin == kAll.begin ? Span{allowed.end - 1 - reach, kAll.end} : kAll;
  }

  [[nodiscard]] size_t next_target(uint64_t layer) const {
    if (layer != known_layer_)
      known_layer_ = layer,
      known_target_ = std::ranges::lower_bound(targets_, std::optional(layer), {}, &Target::length) - targets_.begin();
    return known_target_;
  }

  [[nodiscard]] Span clip_rows(uint64_t layer, Span rows) const {
    const Line column = lattice_.column(layer);
    if (limits_.empty() && backward_) return rows.meet({0, 1});
    for (const Limit& limit : limits_) {
      if (dot(limit.direction, lattice_.along) == 0)
        rows = column.clip(rows, limit.direction, -Int128{layer} * limit.most - limit.least[next_target(layer)]);
    }
    for (const auto& clause : region_) {
      if (clause.size() == 1 && dot(clause[0][0].normal, lattice_.along) == 0)
        rows = column.clip(rows, clause[0][0].normal, clause[0][0].constant);
    }
    return rows;
  }

  [[nodiscard]] Span clip(uint64_t layer, int64_t row, Span span) const {
    const Line points = lattice_.row(layer, row);
    const size_t target = next_target(layer);
    for (const Limit& limit : limits_)
      span = points.clip(span, limit.direction, -Int128{layer} * limit.most - limit.least[target]);
    return points.clip(span, region_);
  }

  /// From a sample of the rows of the middle layer.
  [[nodiscard]] Method estimate(const Arithmetic& arithmetic) const {
    const uint64_t middle = last_ / 2;
    Span rows{0, 1}, lanes{0, 1};
    for (const Move move : moves) {
      const auto times = static_cast<int64_t>(middle);
      rows = rows.hull(Span{0, 1}.shifted(times * move.down)),
      lanes = lanes.hull(Span{0, 1}.shifted(times * move.right));
    }
    if (backward_) rows = lanes = {-Span::kFar, Span::kFar};
    rows = clip_rows(middle, rows);
    constexpr int64_t kSamples = 16;
    double width = 0;
    for (int64_t i = 0; i < kSamples && !rows.empty(); ++i)
      width += static_cast<double>(clip(middle, rows.begin + rows.size() / kSamples * i, lanes).size()) / kSamples;
    const double height = static_cast<double>(rows.size()) / (lattice_.mirrored ? 2 : 1),
                 layers = static_cast<double>(last_) + 1;
    const Cost cost =
        cost_of_layers(*this, layers, height, height * width, words_per_value(arithmetic, layers * growth_));
    return {Engine::layers,
            lattice_.mirrored ? "each term's length is known, and a mirror halves the points"
                              : "each term's length is known",
            cost.seconds, 2 * cost.bytes};
  }

  void read(const Target& target, const Layer& layer, const Packing& packing) const {
    Span rows = layer.outline().all_rows();
    if (target.down && target.right) {
      const Move normal{lattice_.basis.axis.right, -lattice_.basis.axis.down};
      const Line column = lattice_.column(*target.length);
      rows = column.clip(column.clip(rows, normal, -*target.level(normal)), -normal, *target.level(normal));
    }
    for (int64_t row = rows.begin; row < rows.end; ++row) {
      const Span span = lattice_.row(*target.length, row).clip(layer.outline().span(row), target);
      for (const uint32_t state : span.empty() ? std::span<const uint32_t>() : totalled)
        add_lanes(packing, layer.at(row, span.begin, state), span.size(), *target.total);
    }
  }

  Region region_;
  std::vector<Target> targets_;  ///< by length
  uint64_t last_;
  bool backward_ = false;
  double growth_ = 0;
  std::vector<Move> real_moves_;
  Lattice lattice_;
  std::vector<Limit> limits_;
  std::vector<uint16_t> everywhere_;
  mutable uint64_t known_layer_ = 0;
  mutable size_t known_target_ = 0;
};

}  // namespace

void walk_layers(const Plane& plane, const Arithmetic& arithmetic, Job& job) {
  constexpr uint64_t kLongest = 1'000'000'000'000;
  const uint64_t last = *std::ranges::max(plane.targets, {}, &Target::length).length;
  if (last > kLongest) refuse_limit("walks have at most 1e12 steps; ask for fewer --terms");
  PlaneLayers(plane, last).run(arithmetic, job);
}

}  // namespace gridpaths
