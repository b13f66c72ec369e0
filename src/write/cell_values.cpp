#include "write/cell_values.hpp"

#include <array>
#include <numbers>
#include <numeric>

#include "base/digits.hpp"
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
  char* const end = put_scientific(out, value.mantissa, value.exponent, decimals);
  return end != nullptr ? end : std::ranges::copy(scientific(value, decimals), out).out;
}

char* put_approximation(char* out, Approx value) {
  return value.mantissa == 0 ? std::ranges::copy(std::string_view("0.0000000000e+00"), out).out
                             : put_any_size(out, value, 10);
}

char* put_share(char* out, Approx value) {
  const double real = value.exponent < -2000 ? 0 : real_of(value);
  return value.mantissa == 0 || real > 1e-290 ? put_general(out, real) : put_any_size(out, value, 11);
}

}  // namespace

CellValues::CellValues(const Table& table, bool log10) : table_(table), log10_(log10) {
  if (log10 && holds_metrics(table.of)) refuse_usage("--log10 has no meaning with --of ", name_of(table.of));
  if (log10 && std::holds_alternative<std::span<const uint64_t>>(table.values))
    refuse_usage("--log10 has no meaning with --mod");
}

int64_t CellValues::bits() const {
  const auto bits_of = []<class Value>(std::span<const Value> values) {
    int64_t bits = 0;
    if constexpr (std::is_same_v<Value, uint64_t>) {
      bits = std::bit_width(std::accumulate(values.begin(), values.end(), uint64_t{0}, std::bit_or()));
    } else if constexpr (std::is_same_v<Value, mpz_class>) {
      for (const mpz_class& whole : values) {
        if (64 * static_cast<int64_t>(mpz_size(whole.get_mpz_t())) > bits)
          bits = std::max<int64_t>(bits, mpz_sizeinbase(whole.get_mpz_t(), 2));
      }
    } else if constexpr (std::is_same_v<Value, Approx>) {
      for (const Approx value : values)
        bits = std::max(bits, (std::bit_cast<int64_t>(value.mantissa) >> 52) - 1022 + value.exponent);
    }
    return bits;
  };
  return std::visit(bits_of, table_.values);
}

void CellValues::append(size_t first, size_t count, char separator, Buffer<char>& text) const {
  const auto append_each = [&](auto value_at, auto put) {
    size_t room = count * (kLongestReal + 1);
    if constexpr (std::is_same_v<decltype(value_at(0)), const mpz_class&>) {
      for (size_t cell = first; cell < first + count; ++cell) room += most_digits(value_at(cell));
    }
    text.resize(text.size() + room);
    char* out = text.end() - room;
    for (size_t cell = first, end = first + count; cell < end; ++cell)
      out = put(out, value_at(cell)), *out++ = separator;
    text.resize(out - text.data());
  };
  const auto general = [](char* out, double value) { return put_general(out, value); };
  if (log10_) return append_each([&](size_t cell) { return log10(cell); }, general);
  const auto append_values = [&]<class Value>(std::span<const Value> values) {
    const auto value_at = [values](size_t cell) -> const Value& { return values[cell]; };
    if constexpr (std::is_same_v<Value, double>) {
      append_each(value_at, general);
    } else if constexpr (std::is_same_v<Value, Approx>) {
      append_each(value_at, table_.of == TableOf::share ? put_share : put_approximation);
    } else {
      append_each(value_at, [](char* out, const Value& value) { return put_whole(out, value); });
    }
  };
  std::visit(append_values, table_.values);
}

void CellValues::copy(size_t first, size_t count, uint64_t* out) const {
  if (const auto* const residues = std::get_if<1>(&table_.values))
    return static_cast<void>(std::ranges::copy(residues->subspan(first, count), out));
  std::ranges::transform(std::get<0>(table_.values).subspan(first, count), out,
                         [](const mpz_class& whole) { return whole.get_ui(); });
}

void CellValues::copy(size_t first, size_t count, double* out) const {
  if (log10_) {
    for (size_t i = 0; i < count; ++i) out[i] = log10(first + i);
  } else if (const auto* const distances = std::get_if<3>(&table_.values)) {
    std::ranges::copy(distances->subspan(first, count), out);
  } else {
    // Products that underflow take a hundred times as long as others.
    const auto flushed = [](Approx value) {
      return (std::bit_cast<int64_t>(value.mantissa) >> 52) + value.exponent <= 0 ? 0 : real_of(value);
    };
    std::ranges::transform(std::get<2>(table_.values).subspan(first, count), out, flushed);
  }
}

double CellValues::log10(size_t cell) const {
  const auto log10_of = []<class Value>(const Value& value) -> double {
    if constexpr (std::is_same_v<Value, mpz_class> || std::is_same_v<Value, Approx>) {
      Approx approx;
      if constexpr (std::is_same_v<Value, Approx>)
        approx = value;
      else
        approx.mantissa = mpz_get_d_2exp(&approx.exponent, value.get_mpz_t());
      if (std::abs(approx.exponent) < 500) return std::log10(real_of(approx));
      return std::log10(approx.mantissa) +
             static_cast<double>(approx.exponent) * (std::numbers::ln2 / std::numbers::ln10);
    } else {
      return std::log10(std::max<double>(0, value));
    }
  };
  return std::visit([&](auto values) { return log10_of(values[cell]); }, table_.values);
}

std::string_view name_of(TableOf of) {
  constexpr std::array<std::string_view, 7> kNames = {"from-start", "to-goal", "through", "share",
                                                      "distance",   "flow",    "detour"};
  return kNames.at(static_cast<size_t>(of));
}

}  // namespace gridpaths
