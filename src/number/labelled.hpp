// Rings for paths whose moves carry labels: a weight that multiplies, and a whole number that adds up. Each has
// add_weighted(total, label, term), and is built on a ring that has of_fraction().
#pragma once

#include <algorithm>
#include <vector>

#include "base/integers.hpp"
#include "base/message.hpp"
#include "number/rings.hpp"
#include "number/rings/rational.hpp"

namespace gridpaths {

struct MoveLabel {
  mpq_class weight = 1;
  int64_t sum = 0;
};

/// A path counts as the product of its weights.
template <class Base>
struct Weighted : Base {
  using Value = typename Base::Value;

  Weighted(const Base& base, const std::vector<MoveLabel>& labels) : Base(base) {
    for (const MoveLabel& label : labels) add_label(label);
  }

  void add_label(const MoveLabel& label) {
    weights_.push_back(Base::of_fraction(label.weight));
    plain_ = plain_ && label.weight == 1;
  }

  void add_weighted(Value& total, uint32_t label, const Value& term) const {
    plain_ ? Base::add(total, term) : Base::add_product(total, weights_[label], term);
  }

 private:
  std::vector<Value> weights_;
  bool plain_ = true;
};

/// A count, and the sum of the labels over all those paths: the dual numbers.
template <class Base>
class Totals {
 public:
  struct Value {
    typename Base::Value count;
    typename Base::Value sum;
  };

  Totals(const Base& base, const std::vector<MoveLabel>& labels) : base_(base, {}) {
    for (const MoveLabel& label : labels) add_label(label);
  }

  void add_label(const MoveLabel& label) {
    base_.add_label(label);
    weighted_sums_.push_back(base_.of_fraction(label.weight * to_mpz(label.sum)));
  }

  [[nodiscard]] Value one() const { return {base_.one(), {}}; }
  void add(Value& total, const Value& term) const {
    base_.add(total.count, term.count);
    base_.add(total.sum, term.sum);
  }
  void add_product(Value& total, const Value& a, const Value& b) const {
    base_.add_product(total.count, a.count, b.count);
    base_.add_product(total.sum, a.count, b.sum);
    base_.add_product(total.sum, a.sum, b.count);
  }
  void add_weighted(Value& total, uint32_t label, const Value& term) const {
    base_.add_weighted(total.count, label, term.count);
    base_.add_weighted(total.sum, label, term.sum);
    if (!base_.is_zero(weighted_sums_[label])) base_.add_product(total.sum, weighted_sums_[label], term.count);
  }
  [[nodiscard]] Fraction fraction(const Value& value) const { return fraction_of(base_, value.sum); }

 private:
  Weighted<Base> base_;
  std::vector<typename Base::Value> weighted_sums_;
};

/// A count for each sum of the labels that some path has: a sparse polynomial.
template <class Base>
class Tallies {
 public:
  using Term = std::pair<int64_t, typename Base::Value>;
  using Value = std::vector<Term>;  ///< by rising sum

  Tallies(const Base& base, const std::vector<MoveLabel>& labels) : base_(base, {}) {
    for (const MoveLabel& label : labels) add_label(label);
  }

  void add_label(const MoveLabel& label) {
    base_.add_label(label);
    sums_.push_back(label.sum);
  }

  [[nodiscard]] Value one() const { return {{0, base_.one()}}; }
  void add(Value& total, const Value& term) const {
    merge(total, term, 0, [&](auto& count, const auto& more) { base_.add(count, more); });
  }
  void add_weighted(Value& total, uint32_t label, const Value& term) const {
    merge(total, term, sums_[label], [&](auto& count, const auto& more) { base_.add_weighted(count, label, more); });
  }
  [[nodiscard]] std::vector<std::pair<int64_t, Fraction>> fractions(const Value& value) const {
    std::vector<std::pair<int64_t, Fraction>> lines;
    for (const auto& [sum, count] : value) lines.emplace_back(sum, fraction_of(base_, count));
    return lines;
  }

 private:
  /// In place, from the back, so that a coefficient keeps its memory.
  template <class Add>
  static void merge(Value& total, const Value& term, int64_t shift, Add add) {
    if (term.empty()) return;
    if (int64_t sum = 0; __builtin_add_overflow(term.front().first, shift, &sum) ||
                         __builtin_add_overflow(term.back().first, shift, &sum))
      refuse_input("--tally: a path's sum overflows 64 bits");
    size_t fresh = 0;
    auto same = total.begin();
    for (const Term& more : term) {
      while (same != total.end() && same->first < more.first + shift) ++same;
      fresh += same == total.end() || same->first != more.first + shift ? 1 : 0;
    }
    size_t old = total.size();
    size_t out = old + fresh;
    total.resize(out);
    for (auto more = term.rbegin(); more != term.rend(); ++more) {
      const int64_t sum = more->first + shift;
      while (old > 0 && total[old - 1].first > sum) std::swap(total[--out], total[--old]);
      --out;
      if (old > 0 && total[old - 1].first == sum) std::swap(total[out], total[--old]);
      total[out].first = sum;
      add(total[out].second, more->second);
    }
  }

  Weighted<Base> base_;
  std::vector<int64_t> sums_;
};

/// Calls use(ring) with Algebra<Base>, for the base that suits the arithmetic. `Rounding` holds approximations.
template <template <class> class Algebra, class Rounding = Approximate, class Use>
auto with_labelled_ring(const Arithmetic& arithmetic, const std::vector<MoveLabel>& labels, Use use) {
  if (arithmetic.kind == Arithmetic::Kind::modular) return use(Algebra<Modular>({arithmetic.modulus}, labels));
  const bool rounds = arithmetic.kind == Arithmetic::Kind::approximate;
  // A total with terms of both signs could cancel every digit of an approximation.
  const bool cancels = std::is_same_v<Algebra<Rational>, Totals<Rational>> &&
                       std::ranges::any_of(labels, [](const MoveLabel& label) { return label.sum < 0; });
  return rounds && !cancels ? use(Algebra<Rounding>({}, labels)) : use(Algebra<Rational>({rounds}, labels));
}

}  // namespace gridpaths
