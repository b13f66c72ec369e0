#include "walks/term_table.hpp"

#include "base/budget.hpp"
#include "base/message.hpp"
#include "number/totals.hpp"

namespace gridpaths {

TermTable::TermTable(const SeriesModel& model, const Arithmetic& arithmetic, const Runtime& runtime)
    : model_(model),
      arithmetic_(arithmetic),
      runtime_(runtime),
      zero_(as_number(0, arithmetic)),
      rows_grow_(model.shared().statistic == Walks::Statistic::tally && !model.columns()) {
  sequence_.is_triangle = rows_grow_ || model.columns();
}

double TermTable::size() const { return model_.columns().value_or(model_.terms()).size(); }

void TermTable::allocate() {
  is_allocated_ = true;
  const Span ns = model_.terms().ns;
  if (rows_grow_) return growing_.assign(ns.size(), {{zero_}});
  size_t count = sequence_.is_triangle ? 0 : ns.size();
  for (int64_t n = ns.begin; sequence_.is_triangle && n < ns.end; ++n) {
    const Span ks = model_.columns()->ks(n);
    sequence_.rows.push_back({ks.begin, count, count + static_cast<size_t>(ks.size())});
    count = sequence_.rows.back().end;
  }
  // A copy of GMP's zero would allocate.
  std::holds_alternative<Approx>(zero_) ? sequence_.numerators.assign(count, zero_)
                                        : sequence_.numerators.resize(count);
}

Number* TermTable::place(int64_t n, int64_t k, const mpz_class* denominator) {
  if (!is_allocated_) allocate();
  const size_t row = n - model_.terms().ns.begin;
  Sequence& part = rows_grow_ ? growing_[row] : sequence_;
  size_t index = row;
  if (rows_grow_) {
    constexpr int64_t kFew = 100'000;
    if (k < 0)
      refuse_input("--tally: a walk of n = ", n, " has the sum ", k, "; give the range of the sums, such as --k -n..n");
    if (k > kFew && static_cast<uint64_t>(k) >= part.numerators.capacity())
      afford({0, 100 * static_cast<double>(k)}, runtime_, "give a smaller range of the sums with --k");
    index = k;
    while (part.size() <= index)
      std::holds_alternative<Approx>(zero_) ? part.numerators.push_back(zero_) : part.numerators.resize(index + 1);
  } else if (sequence_.is_triangle) {
    if (!model_.columns()->ks(n).contains(k)) return nullptr;
    index = sequence_.rows[row].begin + (k - sequence_.rows[row].first_k);
  }
  if (denominator != nullptr && *denominator != 1) {
    part.denominators.resize(part.size(), 1);
    part.denominators[index] = *denominator;
  }
  return &part.numerators[index];
}

void TermTable::set(const Target& target, Fraction value) {
  *place(target.n, target.k, &value.denominator) = std::move(value.numerator);
}

void TermTable::set(const Target& target, int64_t sum, Number count, const mpz_class* denominator) {
  if (model_.has_k() && sum != target.k) return;
  if (Number* const number = place(target.n, sum, denominator)) *number = std::move(count);
}

Sequence TermTable::finish() {
  if (!is_allocated_) allocate();
  size_t count = 0;
  for (const Sequence& row : growing_) count += row.size();
  sequence_.numerators.reserve(count);
  for (Sequence& row : growing_) {
    sequence_.rows.push_back({0, sequence_.size(), sequence_.size() + row.size()});
    if (!row.denominators.empty()) sequence_.denominators.resize(sequence_.size(), 1);
    std::ranges::move(row.denominators, std::back_inserter(sequence_.denominators));
    std::ranges::move(row.numerators, std::back_inserter(sequence_.numerators));
  }
  if (!sequence_.denominators.empty()) sequence_.denominators.resize(sequence_.size(), 1);
  if (arithmetic_.kind == Arithmetic::Kind::modular) {
    const mpz_class modulus = whole_modulus(arithmetic_.modulus);
    for (Number& number : sequence_.numerators) {
      if (auto& whole = std::get<mpz_class>(number); whole >= modulus) whole %= modulus;
    }
  }
  return std::move(sequence_);
}

}  // namespace gridpaths
