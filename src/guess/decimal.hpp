// Integers in a large power of ten. Sums of small multiples keep that form, so printing needs no long conversion.
#pragma once

#include <gmpxx.h>

#include <string>
#include <vector>

namespace gridpaths {

class DecimalInteger {
 public:
  DecimalInteger() = default;
  explicit DecimalInteger(const mpz_class& whole);

  /// Keeps its memory.
  void set_to_zero() { size_ = 0; }
  void add_product(const mpz_class& factor, const DecimalInteger& term);
  /// By a positive divisor that leaves no remainder. Of a number that was added to, this must precede text().
  void divide_exactly(const mpz_class& divisor);
  /// It lies in `storage`.
  std::string_view text(std::string& storage) const;

 private:
  void widen(size_t size);
  void carry();

  std::vector<mpz_class> digits_;  ///< from the lowest; they have any size and sign until carry()
  size_t size_ = 0;
  bool negative_ = false;
  mpz_class spill_;
};

}  // namespace gridpaths
