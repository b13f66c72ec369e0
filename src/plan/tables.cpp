#include "plan/tables.hpp"

#include "base/message.hpp"

namespace gridpaths {

Cost cost_of_values(Task& task, double values) {
  constexpr double kSecondsPerFreshByte = 2e-10;
  const double bytes = values * (8 * task.words() + (task.is_exact() ? 16 : 0));
  return {kSecondsPerFreshByte * bytes, bytes};
}

Approx share_of_one(const Number& count) {
  if (is_zero(count)) refuse_input("there is no path, so no cell has a share of the paths");
  const Approx all = std::get<Approx>(count);
  return {1 / all.mantissa, -all.exponent};
}

CellSums::CellSums(const Task& task) : task_(task) {
  const auto cells = static_cast<size_t>(task.model.shape().cells());
  if (task.is_exact()) numerators_.resize(cells);
  if (task.arithmetic.kind == Arithmetic::Kind::modular) residues_.resize(cells);
  if (task.arithmetic.kind == Arithmetic::Kind::approximate) approximations_.resize(cells);
}

void CellSums::add(size_t cell, const Fraction& term) {
  if (!approximations_.empty()) return Approximate::add(approximations_[cell], std::get<Approx>(term.numerator));
  const auto& whole = std::get<mpz_class>(term.numerator);
  if (!residues_.empty()) {
    const Modular ring{task_.arithmetic.modulus};
    return ring.add(residues_[cell], ring.of_whole(whole));
  }
  if (denominators_.empty() && term.denominator == 1) return Exact::add(numerators_[cell], whole);
  denominators_.resize(numerators_.size(), 1);
  const mpq_class sum = mpq_class(numerators_[cell], denominators_[cell]) + mpq_class(whole, term.denominator);
  numerators_[cell] = sum.get_num();
  denominators_[cell] = sum.get_den();
}

Table CellSums::finish(const Number& count) {
  if (task_.of == TableOf::share) {
    const Approx scale = share_of_one(count);
    for (Approx& value : approximations_) value = Approximate::multiply(value, scale);
  }
  if (!approximations_.empty()) return table_of(task_, std::move(approximations_));
  if (!residues_.empty()) return table_of(task_, std::move(residues_));
  // The denominators follow the numerators, so that one owner keeps both.
  const size_t cells = numerators_.size();
  std::ranges::move(denominators_, std::back_inserter(numerators_));
  Table table = table_of(task_, std::move(numerators_));
  const mpz_class* const first = std::get<std::span<const mpz_class>>(table.values).data();
  table.denominators = {first + cells, denominators_.size()};
  return table;
}

}  // namespace gridpaths
