#include "words/numbers.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/integers.hpp"
#include "base/message.hpp"
#include "base/text.hpp"

namespace gridpaths {
namespace {

class WholeParser {
 public:
  WholeParser(std::string_view text, uint64_t most_bits) : text_(text), rest_(text), most_bits_(most_bits) {}

  mpz_class sum() {
    mpz_class total;
    do {
      const bool negative = take("-");
      if (!negative) take("+");
      total += negative ? mpz_class(-product()) : product();
    } while (rest_.starts_with('+') || rest_.starts_with('-'));
    if (!rest_.empty()) refuse_form();
    return total;
  }

 private:
  [[noreturn]] void refuse_form() const {
    refuse_usage(in_quotes(text_), " is not a whole number; write it like 1000, 1e9+7 or 2^64");
  }

  void check_bits(double bits) const {
    if (bits > static_cast<double>(most_bits_))
      refuse_limit(in_quotes(text_), " is too large: it has more than ", most_bits_, " bits");
  }
  static double bits_of(const mpz_class& value) {
    return static_cast<double>(mpz_sizeinbase(value.get_mpz_t(), 2)) - 1;
  }

  bool take(std::string_view token) {
    rest_ = trim(rest_);
    if (!rest_.starts_with(token)) return false;
    rest_ = trim(rest_.substr(token.size()));
    return true;
  }

  std::string digits() {
    std::string found;
    for (; !rest_.empty() && (is_digit(rest_[0]) || (rest_[0] == '_' && !found.empty())); rest_.remove_prefix(1)) {
      if (rest_[0] != '_') found += rest_[0];
    }
    if (found.empty()) refuse_form();
    return found;
  }

  [[nodiscard]] mpz_class raised(const mpz_class& base, const mpz_class& exponent) const {
    if (base <= 1) return exponent == 0 ? mpz_class(1) : base;
    check_bits(bits_of(exponent) > 62 ? HUGE_VAL : exponent.get_d() * bits_of(base));
    mpz_class result;
    mpz_pow_ui(result.get_mpz_t(), base.get_mpz_t(), exponent.get_ui());
    return result;
  }

  mpz_class literal() {
    std::string mantissa = digits(), fraction;
    if (rest_.starts_with('.')) {
      rest_.remove_prefix(1);
      fraction = digits();
    }
    fraction.erase(fraction.find_last_not_of('0') + 1);
    mpz_class tens = -std::ssize(fraction);
    if (rest_.starts_with('e') || rest_.starts_with('E')) {
      rest_.remove_prefix(rest_.substr(1).starts_with('+') ? 2 : 1);
      tens += mpz_class(digits(), 10);
    }
    if (tens < 0) refuse_form();
    return mpz_class(mantissa + fraction, 10) * raised(10, tens);
  }

  mpz_class power() {
    std::vector<mpz_class> tower{literal()};
    while (take("^") || take("**")) tower.push_back(literal());
    for (; tower.size() > 1; tower.pop_back()) tower[tower.size() - 2] = raised(tower[tower.size() - 2], tower.back());
    return tower[0];
  }

  mpz_class product() {
    mpz_class result = 1;
    do {
      result *= power();
      check_bits(bits_of(result));
    } while (take("*"));
    return result;
  }

  std::string_view text_, rest_;
  uint64_t most_bits_;
};

}  // namespace

mpz_class parse_whole(std::string_view text, uint64_t most_bits) { return WholeParser(text, most_bits).sum(); }

uint64_t parse_unsigned(std::string_view text) {
  const mpz_class whole = parse_whole(text);
  if (!fits_uint64(whole)) refuse_usage(in_quotes(text), " is not between 0 and 2^64-1");
  return to_uint64(whole);
}

int64_t parse_signed(std::string_view text) {
  const mpz_class whole = parse_whole(text);
  if (abs(whole) > mpz_class(1) << 62) refuse_usage(in_quotes(text), " is not between -2^62 and 2^62");
  return to_int64(whole);
}

uint64_t parse_bytes(std::string_view text) {
  std::string lower = lower_case(trim(text));
  if (lower.ends_with('b')) lower.pop_back();
  const bool binary = lower.ends_with('i');
  if (binary) lower.pop_back();
  const size_t prefix = lower.empty() ? 0 : std::string_view("kmgt").find(lower.back()) + 1;
  if (prefix != 0) lower.pop_back();
  const std::optional<Real> real = parse_real(trim(lower));
  const double bytes = (real ? *real : parse_unsigned(lower)).rounded * std::pow(binary ? 1024.0 : 1000.0, prefix);
  if (!(bytes >= 1 && bytes < 0x1p64)) refuse_usage(in_quotes(text), " is not a size; write it like 500MB or 2GiB");
  return static_cast<uint64_t>(bytes);
}

}  // namespace gridpaths
