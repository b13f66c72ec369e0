#include "walks/term_table.hpp"

#include <numeric>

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

void TermTable::expect(const Target& target, int64_t greatest_sum) {
  if (!rows_grow_ || model_.passes() != 1) return;
  expected_.resize(model_.terms().ns.size());
  expected_[target.n - model_.terms().ns.begin] = std::max<int64_t>(0, greatest_sum);
}

void TermTable::check_sums(double count) const {
  constexpr double kFew = 100'000;
  if (count > kFew) afford({0, 50 * count}, runtime_, "give a smaller range of the sums with --k");
}

void TermTable::allocate() {
  is_allocated_ = true;
  const Span ns = model_.terms().ns;
  if (rows_grow_ && expected_.empty()) return growing_.assign(ns.size(), {{zero_}});
  check_sums(std::accumulate(expected_.begin(), expected_.end(), 0.0));
  size_t count = sequence_.is_triangle ? 0 : ns.size();
  for (int64_t n = ns.begin; sequence_.is_triangle && n < ns.end; ++n) {
    const Span ks = rows_grow_ ? Span{0, expected_[n - ns.begin] + 1} : model_.columns()->ks(n);
    sequence_.rows.push_back({ks.begin, count, count + static_cast<size_t>(ks.size())});
    count = sequence_.rows.back().end;
  }
  fill_up(sequence_.numerators, count, zero_);
}

Number* TermTable::place(int64_t n, int64_t k, const mpz_class* denominator) {
  if (!is_allocated_) allocate();
  const size_t row = n - model_.terms().ns.begin;
  if (rows_grow_ && k < 0)
    refuse_input("--tally: a walk of n = ", n, " has the sum ", k, "; give the range of the sums, such as --k=-n..n");
  Sequence& part = growing_.empty() ? sequence_ : growing_[row];
  size_t index = row;
  if (!growing_.empty()) {
    if (k >= static_cast<int64_t>(part.numerators.capacity())) check_sums(2 * static_cast<double>(k));
    index = k;
    if (index >= part.size()) fill_up(part.numerators, index + 1, zero_);
  } else if (sequence_.is_triangle) {
    const Sequence::Row& own = sequence_.rows[row];
    if (k < own.first_k || k >= own.first_k + static_cast<int64_t>(own.end - own.begin)) return nullptr;
    index = own.begin + (k - own.first_k);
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
