#include "engine/flow/dense_tally.hpp"

#include <numeric>

#include "expr/tree.hpp"
#include "graph/lean_total.hpp"
#include "graph/sums.hpp"
#include "number/totals.hpp"

namespace gridpaths {
namespace {

using expr::Interval;

constexpr int64_t kMostSums = 1 << 20;

/// The sums of the ways on from each vertex, in units of the labels' greatest common divisor.
struct Degrees {
  static std::optional<Degrees> of(const NodeList& list, const std::vector<MoveLabel>& labels) {
    Degrees degrees{.vertices = Buffer<Interval>(list.size())};
    for (const MoveLabel& label : labels) {
      if (label.weight != 1 || label.sum < INT32_MIN || label.sum > INT32_MAX) return std::nullopt;
      degrees.unit = std::gcd(degrees.unit, label.sum);
    }
    degrees.unit = std::max<int64_t>(1, degrees.unit);
    for (const MoveLabel& label : labels) degrees.shifts.push_back(label.sum / degrees.unit);
    for (size_t vertex = 0; vertex < list.size(); ++vertex) {
      Interval own = list.facts(vertex).ends ? Interval{0, 0} : Interval{INT64_MAX, INT64_MIN};
      for (const uint32_t& target : list.targets_of(vertex)) {
        const int64_t shift = degrees.shifts[list.label_of(target)];
        own = own.hull({degrees.vertices[target].least + shift, degrees.vertices[target].most + shift});
      }
      degrees.vertices[vertex] = own;
      degrees.all = degrees.all.hull(own);
      degrees.most_terms = std::max(degrees.most_terms, list.targets_of(vertex).size() + 1);
      if (degrees.all.most - degrees.all.least > kMostSums) return std::nullopt;
    }
    return degrees;
  }

  Buffer<Interval> vertices;
  std::vector<int64_t> shifts;  ///< by label
  Interval all{0, 0};
  int64_t unit = 0;
  size_t most_terms = 2;
};

/// Polynomials that all have lanes for every sum, and are zero outside their own degrees.
class Polynomials {
 public:
  Polynomials(const Packing& packing, const Degrees& degrees, double bits, Isa isa)
      : packing_(packing), kernels_(sum_kernels(isa)), width_(packing.least_width()) {
    int64_t margin = 0;
    for (const int64_t shift : degrees.shifts) margin = std::max(margin, std::abs(shift));
    lowest_ = degrees.all.least - margin;
    plane_ = round_up(degrees.all.most + margin + kGroup - lowest_, kGroup) * packing.word();
    planes_ = packing.kind == Packing::Kind::limbs ? static_cast<size_t>(bits / packing.radix) + 3 : width_;
  }

  [[nodiscard]] double bytes_of(size_t count) const {
    return static_cast<double>(count) * static_cast<double>(plane_ * planes_);
  }
  void reserve(size_t count) {
    storage_.resize(count * plane_ * planes_);
    filled_.resize(count);
  }

  [[nodiscard]] Packed at(size_t slot, int64_t sum) { return {lane(slot, sum), plane_, width_}; }

  /// For the next set(): a polynomial, times x^shift.
  void add_term(size_t slot, int64_t shift) { sources_.emplace_back(slot, shift); }

  /// Makes it the sum of those terms, and of 1 if `seed` says so. Only a polynomial that grows may be a term of itself.
  void set(size_t slot, Interval degrees, const uint16_t* seed = nullptr) {
    const int64_t groups = (degrees.most - degrees.least) / kGroup + 1;
    const Interval old = std::exchange(filled_[slot], degrees);
    for (const Interval stale : {Interval{old.least, std::min(old.most, degrees.least - 1)},
                                 Interval{std::max(old.least, degrees.most + 1), old.most}}) {
      if (stale.least <= stale.most)
        kernels_.clear(lane(slot, stale.least), (stale.most - stale.least + 1) * packing_.word(), plane_, width_);
    }
    terms_.clear();
    for (const auto& [source, shift] : sources_)
      terms_.push_back({lane(source, degrees.least - shift), plane_, nullptr});
    sources_.clear();
    if (kernels_.sum(packing_, {lane(slot, degrees.least), plane_, terms_, seed}, {0, groups}, width_)) ++width_;
  }

 private:
  std::byte* lane(size_t slot, int64_t sum) {
    return &storage_[slot * planes_ * plane_ + (sum - lowest_) * packing_.word()];
  }

  Packing packing_;
  const SumKernels& kernels_;
  size_t width_, plane_, planes_;
  int64_t lowest_;
  Buffer<std::byte> storage_;
  Buffer<Interval> filled_;
  std::vector<std::pair<size_t, int64_t>> sources_;
  std::vector<Term> terms_;
};

/// A count for each sum from the lowest to the highest that a path has, or nothing if they would take too much room.
std::optional<Tally> coefficients(const NodeList& list, const Degrees& degrees, const Arithmetic& arithmetic,
                                  Job& job) {
  constexpr double kMostBytes = 1e9;
  const ValueSlots slots(list);
  const size_t one = slots.count();
  const size_t total = one + 1;
  const bool exact = arithmetic.kind == Arithmetic::Kind::exact;
  const double bits =
      exact ? Approximate::log2(at_starts(Approximate(), list, flow(Approximate(), list, Direction::backward, job)))
            : 0;
  const Packing packing = packing_for(arithmetic, degrees.most_terms);
  Polynomials polynomials(packing, degrees, bits, job.isa());
  if (const double bytes = polynomials.bytes_of(total + 1);
      bytes > kMostBytes || !affordable({0, 2 * bytes}, job.runtime()))
    return std::nullopt;
  polynomials.reserve(total + 1);
  constexpr uint16_t kFirstLane = 1;
  polynomials.set(one, {0, 0}, &kFirstLane);

  Buffer<bool> starts(list.size());
  for (const uint32_t start : list.starts) starts[start] = true;
  Interval sums = degrees.vertices[list.starts[0]];
  for (size_t vertex = 0; vertex < list.size(); ++vertex) {
    job.tick_rarely(vertex, list.size());
    if (list.facts(vertex).ends) polynomials.add_term(one, 0);
    for (const uint32_t& target : list.targets_of(vertex))
      polynomials.add_term(slots[target], degrees.shifts[list.label_of(target)]);
    polynomials.set(slots[vertex], degrees.vertices[vertex]);
    if (!starts[vertex]) continue;
    sums = sums.hull(degrees.vertices[vertex]);
    polynomials.add_term(total, 0);
    polynomials.add_term(slots[vertex], 0);
    polynomials.set(total, sums);
  }
  Tally lines;
  for (int64_t sum = sums.least; sum <= sums.most; ++sum) {
    Number count = as_number(0, arithmetic);
    add_lanes(packing, polynomials.at(total, sum), 1, count);
    lines.emplace_back(sum * degrees.unit, Fraction{std::move(count)});
  }
  return lines;
}

}  // namespace

std::optional<Tally> dense_tally(const NodeList& list, const std::vector<MoveLabel>& labels,
                                 const Arithmetic& arithmetic, Job& job) {
  const std::optional<Degrees> degrees = list.starts.empty() ? std::nullopt : Degrees::of(list, labels);
  std::optional<Tally> lines = degrees ? coefficients(list, *degrees, arithmetic, job) : std::nullopt;
  if (!degrees || !lines) return std::nullopt;
  // A residue of 0 does not show whether some path has that sum. An approximation does.
  const auto is_empty = [](const Tally::value_type& line) { return is_zero(line.second.numerator); };
  const bool is_unclear = arithmetic.kind == Arithmetic::Kind::modular && std::ranges::any_of(*lines, is_empty);
  const std::optional<Tally> rough =
      is_unclear ? coefficients(list, *degrees, Arithmetic::approximate(), job) : std::nullopt;
  if (is_unclear && !rough) return std::nullopt;
  Tally found;
  for (size_t index = 0; index < lines->size(); ++index) {
    if (!is_empty((rough ? *rough : *lines)[index])) found.push_back(std::move((*lines)[index]));
  }
  return found;
}

}  // namespace gridpaths
