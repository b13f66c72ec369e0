// Powers of a small dense matrix, in any ring.
#pragma once

#include <bit>
#include <vector>

#include "base/budget.hpp"
#include "base/job.hpp"
#include "gridpaths/problem.hpp"
#include "number/recurrence.hpp"
#include "number/rings/precise.hpp"

namespace gridpaths {

/// Of MatrixPowers::sum(), for one column. `bits` is the size of the largest exact entry.
inline Cost cost_of_powers(const Arithmetic& arithmetic, double size, uint64_t power, double bits) {
  const double products = size * size * (size + 3);
  const Cost in_words{1e-9 * products * std::bit_width(power), 16 * size * size};
  if (arithmetic.kind == Arithmetic::Kind::modular) return in_words;
  if (arithmetic.kind == Arithmetic::Kind::approximate) return {4 * in_words.seconds, 4 * in_words.bytes};
  return {60 * in_words.seconds + 2e-10 * products * bits * std::log2(bits + 2),
          8 * in_words.bytes + size * size * bits / 8};
}

/// As with_ring(), but approximations get the extra bits that squaring needs.
template <class Use>
auto with_squaring_ring(const Arithmetic& arithmetic, Use use) {
  if (arithmetic.kind == Arithmetic::Kind::approximate) return use(Precise());
  return arithmetic.kind == Arithmetic::Kind::modular ? use(Modular{arithmetic.modulus}) : use(Exact());
}

/// A matrix is its rows, end to end. Columns to multiply by it lie end to end too.
template <class Ring>
class MatrixPowers {
 public:
  using Value = typename Ring::Value;
  using Vector = std::vector<Value>;

  MatrixPowers(const Ring& ring, size_t size, Job& job) : ring_(ring), job_(job), size_(size) {}

  /// The matrix of a linear map, which apply(unit vector) gives a column at a time. Its vectors may be longer.
  template <class Apply>
  Vector matrix_of(Apply apply) const {
    Vector matrix(size_ * size_);
    for (size_t to = 0; to < size_; ++to) {
      Vector unit(size_);
      unit[to] = ring_.one();
      const Vector column = apply(std::move(unit));
      for (size_t from = 0; from < size_; ++from) matrix[from * size_ + to] = column[from];
    }
    return matrix;
  }

  /// The sum of M^k times the columns, for k from `least` to `most`.
  Vector sum(Vector matrix, Vector columns, Lengths powers) const {
    // With P = M^(2^i) and B the sum of M^k e for k below 2^i, a bit of the range turns the sum S into B + P S.
    // Powers of M commute, so a bit of `least` can multiply both S and B at any time.
    const Uint128 range = Uint128{powers.most - powers.least} + 1;
    const Vector zero(columns.size());
    Vector block = std::move(columns);
    Vector total = zero;
    const auto bits = static_cast<int>(std::bit_width(powers.most)) + 1;
    for (int bit = 0;; ++bit) {
      const double done = static_cast<double>(bit) / bits;
      const bool needs_block = range >> bit > 1;
      if ((range >> bit & 1) != 0) total = times(matrix, total, block, done);
      if ((Uint128{powers.least} >> bit & 1) != 0) {
        total = times(matrix, total, zero, done);
        if (needs_block) block = times(matrix, block, zero, done);
      }
      if ((range | powers.least) >> bit <= 1) return total;
      if (needs_block) block = times(matrix, block, block, done);
      matrix = transposed(times(matrix, transposed(matrix), Vector(matrix.size()), done));
    }
  }

 private:
  [[nodiscard]] Vector transposed(Vector matrix) const {
    for (size_t row = 0; row < size_; ++row) {
      for (size_t col = 0; col < row; ++col) std::swap(matrix[row * size_ + col], matrix[col * size_ + row]);
    }
    return matrix;
  }

  Vector times(const Vector& matrix, const Vector& columns, Vector plus, double done) const {
    const double seconds = (std::is_trivially_copyable_v<Value> ? 1e-9 : 5e-8) * static_cast<double>(matrix.size());
    const size_t count = size_ == 0 ? 0 : columns.size() / size_;
    job_.for_each(count, seconds * static_cast<double>(count), [&](size_t column) {
      if (column % 8 == 0) job_.tick(done);
      const Value* const factors = &columns[column * size_];
      for (size_t row = 0; row < size_; ++row) {
        Value& total = plus[column * size_ + row];
        if constexpr (std::is_base_of_v<Modular, Ring>) {
          ring_.add(total, dot_product(ring_, &matrix[row * size_], factors, size_));
        } else {
          for (size_t i = 0; i < size_; ++i) ring_.add_product(total, matrix[row * size_ + i], factors[i]);
        }
      }
    });
    return plus;
  }

  const Ring& ring_;
  Job& job_;
  size_t size_;
};

}  // namespace gridpaths
