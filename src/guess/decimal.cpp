#include "guess/decimal.hpp"

#include <algorithm>
#include <cstring>

#include "base/digits.hpp"

namespace gridpaths {
namespace {

// Longer digits take quadratic time to print, and shorter ones more calls to GMP.
constexpr size_t kDecimals = 304;

const mpz_class& base() {
  static const mpz_class power("1" + std::string(kDecimals, '0'));
  return power;
}

}  // namespace

DecimalInteger::DecimalInteger(const mpz_class& whole) : negative_(sgn(whole) < 0) {
  const std::string text = mpz_class(abs(whole)).get_str();
  for (size_t end = text.size(); end > 0; end -= std::min(end, kDecimals)) {
    const size_t size = std::min(end, kDecimals);
    digits_.emplace_back(text.substr(end - size, size), 10);
  }
  size_ = digits_.size();
}

void DecimalInteger::widen(size_t size) {
  if (size > digits_.size()) digits_.resize(size);
  for (; size_ < size; ++size_) digits_[size_] = 0;
}

void DecimalInteger::add_product(const mpz_class& factor, const DecimalInteger& term) {
  widen(term.size_);
  const auto add = term.negative_ ? mpz_submul : mpz_addmul;
  for (size_t i = 0; i < term.size_; ++i) add(digits_[i].get_mpz_t(), factor.get_mpz_t(), term.digits_[i].get_mpz_t());
}

/// Brings each digit into its range, but for the highest, which takes the sign.
void DecimalInteger::carry() {
  for (size_t i = 0; i + 1 < size_ || digits_[i] >= base(); ++i) {
    widen(i + 2);
    mpz_fdiv_qr(spill_.get_mpz_t(), digits_[i].get_mpz_t(), digits_[i].get_mpz_t(), base().get_mpz_t());
    digits_[i + 1] += spill_;
  }
}

void DecimalInteger::divide_exactly(const mpz_class& divisor) {
  widen(1);
  carry();
  negative_ = sgn(digits_[size_ - 1]) < 0;
  if (negative_) {
    for (size_t i = 0; i < size_; ++i) digits_[i] = -digits_[i];
    carry();
  }
  spill_ = 0;
  for (size_t i = size_; i-- > 0;) {
    mpz_addmul(digits_[i].get_mpz_t(), spill_.get_mpz_t(), base().get_mpz_t());
    mpz_tdiv_qr(digits_[i].get_mpz_t(), spill_.get_mpz_t(), digits_[i].get_mpz_t(), divisor.get_mpz_t());
  }
  while (size_ > 1 && sgn(digits_[size_ - 1]) == 0) --size_;
}

std::string_view DecimalInteger::text(std::string& storage) const {
  storage.resize(std::max(storage.size(), 1 + size_ * kDecimals + kSpill));
  char* at = storage.data();
  if (negative_) *at++ = '-';
  at = put_whole(at, digits_[size_ - 1]);
  for (size_t i = size_ - 1; i-- > 0; at += kDecimals) {
    const size_t size = put_whole(at, digits_[i]) - at;
    if (size == kDecimals) continue;
    std::memmove(at + kDecimals - size, at, size);
    std::memset(at, '0', kDecimals - size);
  }
  return {storage.data(), at};
}

}  // namespace gridpaths
