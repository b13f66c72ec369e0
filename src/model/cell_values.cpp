#include "model/cell_values.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>

#include "base/text.hpp"
#include "simd/decimal_kernels.hpp"

namespace gridpaths {
namespace {

/// A NaN that carries the character, or 0 for no data, in its low bits.
double boxed(char32_t character) { return std::bit_cast<double>(uint64_t{0x7FF8} << 48 | character); }

double double_of(const Symbol& symbol) {
  return symbol.is_number() ? static_cast<double>(symbol.number) : boxed(symbol.character);
}

void store_bytes(const Band& band, int64_t first, int64_t end, double* out) {
  std::array<double, 256> table{};
  for (size_t byte = 0; byte < table.size(); ++byte) table[byte] = double_of(band.symbol_of(byte));
  for (int64_t row = first; row < end; ++row) {
    const uint8_t* const bytes = band.byte_rows[row - band.first];
    out = std::transform(bytes, bytes + band.cols, out, [&](uint8_t byte) { return table[byte]; });
  }
}

void store_wholes(const int32_t* wholes, size_t size, double* out) {
  int32_t least = 0;
  for (size_t cell = 0; cell < size; ++cell) {
    out[cell] = wholes[cell];
    least = std::min(least, wholes[cell]);
  }
  for (size_t cell = 0; least < Band::kLeastWhole && cell < size; ++cell) {
    if (wholes[cell] < Band::kLeastWhole) out[cell] = boxed(wholes[cell] - Band::kNoData);
  }
}

/// Modulo 2^64.
uint64_t whole_of(Decimal decimal) {
  for (; decimal.tens > 0; --decimal.tens) decimal.digits *= 10;
  return decimal.digits;
}

}  // namespace

Decimal shortest_decimal(double number) {
  const double magnitude = std::abs(number);
  // Whole numbers of up to 64 bits stand for themselves, though fewer digits may read back as them.
  if (magnitude < 0x1p64 && static_cast<double>(static_cast<uint64_t>(magnitude)) == magnitude)
    return {static_cast<uint64_t>(magnitude), 0, number < 0};
  std::array<char, 32> text{};
  std::to_chars(text.data(), &text.back(), magnitude, std::chars_format::scientific);
  Decimal decimal{0, 1, number < 0};
  const char* at = text.data();
  for (; *at != 'e'; ++at) {
    if (!is_digit(*at)) continue;
    decimal.digits = 10 * decimal.digits + (*at - '0');
    --decimal.tens;
  }
  decimal.tens += static_cast<int>(std::strtol(at + 1, nullptr, 10));
  return decimal;
}

void GridValues::store(const Band& band, int64_t first, int64_t end, Bits free, Isa isa, std::mutex& mutex) {
  const DecimalKernels& kernels = decimal_kernels(isa);
  const size_t skipped = (first - band.first) * band.cols;
  const size_t size = (end - first) * band.cols;
  double* const out = &numbers[first * band.cols];
  if (band.has_bytes()) {
    store_bytes(band, first, end, out);
  } else if (band.type == Band::Type::whole) {
    store_wholes(band.cells<int32_t>() + skipped, size, out);
  } else if (band.type == Band::Type::wide) {
    store_wide(band, first, end, mutex);
  } else if (band.single_precision) {
    kernels.widen_singles(band.cells<double>() + skipped, size, out);
  } else {
    const double* const reals = band.cells<double>() + skipped;
    std::transform(reals, reals + size, out, [](double real) { return std::isnan(real) ? boxed(0) : real; });
  }

  std::unique_lock lock(mutex);
  int tried = places;
  lock.unlock();
  const auto range_with = [&](int digits) {
    return kernels.range(out, {free.plane + skipped, free.bit}, size, digits > kMostPlaces ? 1 : std::pow(10, digits));
  };
  NumberRange range = range_with(tried);
  while (!range.whole && tried <= kMostPlaces) range = range_with(++tried);
  lock.lock();
  places = std::max(places, tried);
  lowest = std::min(lowest, range.lowest);
  highest = std::max(highest, range.highest);
}

void GridValues::store_wide(const Band& band, int64_t first, int64_t end, std::mutex& mutex) {
  {
    const std::scoped_lock lock(mutex);
    excess_.extend(numbers.size());
  }
  for (int64_t cell = first * band.cols; cell < end * band.cols; ++cell) {
    const Symbol symbol = band.at(cell / band.cols - band.first, cell % band.cols);
    numbers[cell] = double_of(symbol);
    const Int128 magnitude = (symbol.number < 0 ? -symbol.number : symbol.number).whole().value_or(0);
    if (magnitude >> 53 != 0 && magnitude >> 64 == 0)
      excess_[cell] =
          static_cast<int16_t>(static_cast<uint64_t>(magnitude) - whole_of(shortest_decimal(numbers[cell])));
  }
}

Decimal GridValues::decimal(size_t cell) const {
  const Decimal nearest = shortest_decimal(numbers[cell]);
  if (excess_.empty() || excess_[cell] == 0) return nearest;
  return {whole_of(nearest) + excess_[cell], 0, nearest.negative};
}

bool GridValues::has_fixed_point() const {
  // With up to fifteen digits, only one decimal reads back as each double.
  return places <= kMostPlaces && std::max(highest, -lowest) * std::pow(10, places) < (places == 0 ? 0x1p53 : 1e15);
}

}  // namespace gridpaths
