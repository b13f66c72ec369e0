#include "write/cell_values.hpp"

#include <array>
#include <numbers>
#include <numeric>

#include "base/digits.hpp"
#include "base/integers.hpp"
#include "base/message.hpp"
#include "number/logarithms.hpp"
#include "number/rings.hpp"

namespace gridpaths {
namespace {

// In two steps, since the mantissa may be far from 1.
double real_of(Approx value) {
  return Approximate::scaled(Approximate::scaled(value.mantissa, value.exponent / 2),
                             value.exponent - value.exponent / 2);
}

// The longest is a mantissa of twelve digits with an exponent of nineteen.
constexpr size_t kLongestReal = 40;

char* put_any_size(char* out, Approx value, int decimals) {
  if (value.mantissa < 0) *out++ = '-';
  value.mantissa = std::abs(value.mantissa);
  char* const end = put_scientific(out, value.mantissa, value.exponent, decimals);
  return end != nullptr ? end : std::ranges::copy(scientific(value, decimals), out).out;
}

char* put_approximation(char* out, Approx value) {
  return value.mantissa == 0 ? std::ranges::copy(std::string_view("0.0000000000e+00"), out).out
                             : put_any_size(out, value, 10);
}

char* put_share(char* out, Approx value) {
  const double real = value.exponent < -2000 ? 0 : real_of(value);
  return value.mantissa == 0 || std::abs(real) > 1e-290 ? put_general(out, real) : put_any_size(out, value, 11);
}

char* put_integer(char* out, const mpz_class& whole) {
  if (sgn(whole) >= 0) return put_whole(out, whole);
  *out = '-';
  return put_whole(out + 1, mpz_class(-whole));
}

/// The power of two that the size of a value lies below.
int64_t bits_of(Approx value) {
  return value.mantissa == 0 ? 0 : (std::bit_cast<int64_t>(std::abs(value.mantissa)) >> 52) - 1022 + value.exponent;
}

/// Too small a value becomes 0. It adds to the exponent's bits, as products that underflow are very slow.
double flushed(Approx value) {
  const int64_t bits = bits_of(value);
  if (bits > 1024) return std::copysign(HUGE_VAL, value.mantissa);
  const uint64_t scaled = std::bit_cast<uint64_t>(value.mantissa) + (static_cast<uint64_t>(value.exponent) << 52);
  return value.mantissa == 0 || bits <= -1022 ? 0 : std::bit_cast<double>(scaled);
}

/// Of an exact count or fraction.
Approx approximation_at(const Table& table, size_t cell) {
  const Approx numerator = Approximate::of_whole(std::get<0>(table.values)[cell]);
  if (table.denominators.empty()) return numerator;
  const Approx denominator = Approximate::of_whole(table.denominators[cell]);
  return {numerator.mantissa / denominator.mantissa, numerator.exponent - denominator.exponent};
}

}  // namespace

CellValues::CellValues(const Table& table, bool log10) : table_(table), log10_(log10) {
  if (log10 && holds_metrics(table.of)) refuse_usage("--log10 has no meaning with --of ", name_of(table.of));
  if (log10 && std::holds_alternative<std::span<const uint64_t>>(table.values))
    refuse_usage("--log10 has no meaning with --mod");
  if (log10 && any_negative()) refuse_usage("--log10 has no meaning for a table with negative values; leave it out");
}

bool CellValues::any_negative() const {
  if (const auto* const wholes = std::get_if<0>(&table_.values))
    return std::ranges::any_of(*wholes, [](const mpz_class& whole) { return sgn(whole) < 0; });
  const auto* const approximations = std::get_if<2>(&table_.values);
  return approximations != nullptr && !holds_metrics(table_.of) &&
         std::ranges::any_of(*approximations, [](Approx value) { return value.mantissa < 0; });
}

std::string CellValues::ways_to_doubles(int64_t bits) const {
  if (std::holds_alternative<std::span<const uint64_t>>(table_.values)) return "";
  return join(any_negative() ? "" : "--log10, or ", bits < 1023 ? "--approx, or " : "");
}

int64_t CellValues::bits() const {
  if (!table_.denominators.empty()) {
    int64_t bits = 0;
    for (size_t cell = 0; cell < size(); ++cell) bits = std::max(bits, bits_of(approximation_at(table_, cell)));
    return bits;
  }
  const auto most_bits = []<class Value>(std::span<const Value> values) {
    int64_t bits = 0;
    if constexpr (std::is_same_v<Value, uint64_t>) {
      bits = std::bit_width(std::accumulate(values.begin(), values.end(), uint64_t{0}, std::bit_or()));
    } else if constexpr (std::is_same_v<Value, mpz_class>) {
      for (const mpz_class& whole : values) {
        if (64 * static_cast<int64_t>(mpz_size(whole.get_mpz_t())) > bits)
          bits = std::max<int64_t>(bits, mpz_sizeinbase(whole.get_mpz_t(), 2));
      }
    } else if constexpr (std::is_same_v<Value, Approx>) {
      for (const Approx value : values) bits = std::max(bits, bits_of(value));
    }
    return bits;
  };
  return std::visit(most_bits, table_.values);
}

void CellValues::append_fraction(size_t cell, char separator, Buffer<char>& text) const {
  const mpz_class &numerator = std::get<0>(table_.values)[cell], &denominator = table_.denominators[cell];
  const size_t room = most_digits(numerator) + most_digits(denominator) + kLongestReal;
  text.resize(text.size() + room);
  char* out = put_integer(text.end() - room, numerator);
  if (denominator != 1) {
    *out = '/';
    out = put_whole(out + 1, denominator);
  }
  *out = separator;
  text.resize(out + 1 - text.data());
}

void CellValues::append(size_t first, size_t count, char separator, Buffer<char>& text) const {
  if (are_fractions()) {
    for (size_t cell = first; cell < first + count; ++cell) append_fraction(cell, separator, text);
    return;
  }
  const auto append_each = [&](auto value_at, auto put) {
    size_t room = count * (kLongestReal + 1);
    if constexpr (std::is_same_v<decltype(value_at(0)), const mpz_class&>) {
      for (size_t cell = first; cell < first + count; ++cell) room += most_digits(value_at(cell));
    }
    text.resize(text.size() + room);
    char* out = text.end() - room;
    for (size_t cell = first, end = first + count; cell < end; ++cell) {
      out = put(out, value_at(cell));
      *out++ = separator;
    }
    text.resize(out - text.data());
  };
  const auto general = [](char* out, double value) { return put_general(out, value); };
  if (log10_) return append_each([&](size_t cell) { return log10(cell); }, general);
  const auto append_values = [&]<class Value>(std::span<const Value> values) {
    const auto value_at = [values](size_t cell) -> const Value& { return values[cell]; };
    if constexpr (std::is_same_v<Value, double>) {
      append_each(value_at, general);
    } else if constexpr (std::is_same_v<Value, Approx>) {
      append_each(value_at, are_counts() ? put_approximation : put_share);
    } else if constexpr (std::is_same_v<Value, mpz_class>) {
      append_each(value_at, [](char* out, const mpz_class& value) { return put_integer(out, value); });
    } else {
      append_each(value_at, [](char* out, const Value& value) { return put_whole(out, value); });
    }
  };
  std::visit(append_values, table_.values);
}

void CellValues::copy(size_t first, size_t count, uint64_t* out) const {
  if (const auto* const residues = std::get_if<1>(&table_.values))
    return static_cast<void>(std::ranges::copy(residues->subspan(first, count), out));
  std::ranges::transform(std::get<0>(table_.values).subspan(first, count), out, [](const mpz_class& whole) {
    return sgn(whole) < 0 ? static_cast<uint64_t>(to_int64(whole)) : to_uint64(whole);
  });
}

void CellValues::copy(size_t first, size_t count, double* out) const {
  const auto copy_values = [&]<class Value>(std::span<const Value> values) {
    for (size_t cell = first; cell < first + count; ++cell) {
      if constexpr (std::is_same_v<Value, mpz_class>) {
        *out++ = flushed(approximation_at(table_, cell));
      } else if constexpr (std::is_same_v<Value, Approx>) {
        *out++ = flushed(values[cell]);
      } else {
        *out++ = static_cast<double>(values[cell]);
      }
    }
  };
  if (!log10_) return std::visit(copy_values, table_.values);
  for (size_t index = 0; index < count; ++index) out[index] = log10(first + index);
}

double CellValues::log10(size_t cell) const {
  if (const auto* const residues = std::get_if<1>(&table_.values)) return std::log10((*residues)[cell]);
  if (const auto* const reals = std::get_if<3>(&table_.values)) return std::log10(std::max(0.0, (*reals)[cell]));
  const auto* const approximations = std::get_if<2>(&table_.values);
  const Approx value = approximations != nullptr ? (*approximations)[cell] : approximation_at(table_, cell);
  if (std::abs(value.exponent) < 500) return std::log10(real_of(value));
  return std::log10(value.mantissa) + static_cast<double>(value.exponent) * (std::numbers::ln2 / std::numbers::ln10);
}

std::string_view name_of(TableOf of) {
  constexpr std::array<std::string_view, 7> kNames = {"from-start", "to-goal", "through", "share",
                                                      "distance",   "flow",    "detour"};
  return kNames.at(static_cast<size_t>(of));
}

}  // namespace gridpaths
