#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "read/raster.hpp"

namespace gridpaths {
namespace {

struct Half {
  uint16_t bits;
};

template <class Stored>
auto value_of(Stored stored) {
  return stored;
}

template <>
auto value_of(Half stored) {
  const int exponent = stored.bits >> 10 & 31, fraction = stored.bits & 1023;
  float size = std::ldexp(static_cast<float>(exponent == 0 ? 2 * fraction : 1024 + fraction), exponent - 25);
  if (exponent == 31)
    size = fraction == 0 ? std::numeric_limits<float>::infinity() : std::numeric_limits<float>::quiet_NaN();
  return stored.bits >> 15 != 0 ? -size : size;
}

class ArraySource : public Source {
 public:
  ArraySource(Array array, Shape shape) : Source(std::move(shape)), array_(std::move(array)) {
    shape_.rows = array_.rows;
    shape_.cols = array_.cols;
  }

  void decode(Band& band) const override {
    band.single_precision = array_.type == Array::Type::f32;
    if (in_place(band)) return;
    switch (array_.type) {
      case Array::Type::u8:
        return numbers<uint8_t>(band);
      case Array::Type::i8:
        return numbers<int8_t>(band);
      case Array::Type::u16:
        return numbers<uint16_t>(band);
      case Array::Type::i16:
        return numbers<int16_t>(band);
      case Array::Type::u32:
        return numbers<uint32_t>(band);
      case Array::Type::i32:
        return numbers<int32_t>(band);
      case Array::Type::u64:
        return numbers<uint64_t>(band);
      case Array::Type::i64:
        return numbers<int64_t>(band);
      case Array::Type::f16:
        return numbers<Half>(band);
      case Array::Type::f32:
        return numbers<float>(band);
      case Array::Type::f64:
        return numbers<double>(band);
      case Array::Type::f80:
        return numbers<long double>(band);
      case Array::Type::ascii:
        return characters<uint8_t>(band);
      case Array::Type::unicode:
        return characters<uint32_t>(band);
    }
  }

 private:
  /// Rows of bytes are used where they lie, but for the last few, past which kernels must not read.
  bool in_place(Band& band) const {
    const bool bytes = array_.type == Array::Type::u8 || array_.type == Array::Type::ascii;
    const int64_t after = (array_.rows - band.first - band.rows) * array_.row_stride;
    if (!bytes || array_.col_stride != 1 || array_.masked != nullptr || array_.no_data ||
        after < static_cast<int64_t>(Block::kSlack))
      return false;
    band.type = array_.type == Array::Type::u8 ? Band::Type::byte : Band::Type::ascii;
    band.byte_rows.clear();
    for (int64_t row = band.first; row < band.first + band.rows; ++row)
      band.byte_rows.push_back(static_cast<const uint8_t*>(array_.data) + row * array_.row_stride);
    return true;
  }

  /// Writes convert(cell) for each cell, and returns whether fits(cell) held for all. Rows without gaps vectorise.
  template <class Stored, class Out, class Convert, class Fits>
  bool copy(Band& band, Band::Type type, Convert convert, Fits fits) const {
    Out* out = band.make<Out>(type);
    const int64_t cols = band.cols;
    for (int64_t row = band.first; row < band.first + band.rows; ++row, out += cols) {
      const auto* const cells = static_cast<const std::byte*>(array_.data) + row * array_.row_stride;
      uint8_t misfits = 0;
      const auto copy_row = [&](auto stride) {
        for (int64_t col = 0; col < cols; ++col) {
          Stored stored;
          std::memcpy(&stored, cells + col * stride, sizeof stored);
          const auto value = value_of(stored);
          misfits |= !fits(value);
          out[col] = convert(fits(value) ? value : decltype(value){});
        }
      };
      array_.col_stride == sizeof(Stored) ? copy_row(std::integral_constant<int64_t, sizeof(Stored)>())
                                          : copy_row(array_.col_stride);
      if (misfits != 0) return false;
    }
    return true;
  }

  template <class Out>
  void blank_masked(Band& band, Out blank) const {
    if (array_.masked == nullptr) return;
    const uint8_t* const masked = array_.masked + band.first * band.cols;
    auto* const cells = reinterpret_cast<Out*>(band.storage.data());
    for (int64_t i = 0; i < band.rows * band.cols; ++i) cells[i] = masked[i] != 0 ? blank : cells[i];
  }

  template <class Stored>
  void characters(Band& band) const {
    const auto same = [](Stored c) { return static_cast<uint8_t>(c); };
    if (array_.masked == nullptr &&
        copy<Stored, uint8_t>(band, Band::Type::ascii, same, [](Stored c) { return c < 0x80; }))
      return;
    const auto coded = [](uint32_t c) {
      return Band::kNoData + static_cast<int32_t>(c == 0 || c > 0x10FFFF ? 0xFFFD : c);
    };
    copy<Stored, int32_t>(band, Band::Type::whole, coded, [](Stored) { return true; });
    blank_masked(band, Band::kNoData);
  }

  template <class Stored>
  void numbers(Band& band) const {
    using Value = decltype(value_of(Stored{}));
    using Limits = std::numeric_limits<Value>;
    const auto missing = array_.no_data.value_or(NAN);
    const bool has_missing = (missing >= Limits::lowest() && missing <= Limits::max() &&
                              (!Limits::is_integer || missing == std::floor(missing))) ||
                             (Limits::has_infinity && std::isinf(missing));
    const auto no_data = static_cast<Value>(has_missing ? missing : 0);
    const auto copy_as = [&]<class Out>(Band::Type type, Out blank, auto fits) {
      const auto convert = [=](Value value) {
        return has_missing && value == no_data ? blank : static_cast<Out>(value);
      };
      if (!copy<Stored, Out>(band, type, convert, fits)) return false;
      blank_masked(band, blank);
      return true;
    };
    const auto always = [](Value) { return true; };
    constexpr double kBlank = std::numeric_limits<double>::quiet_NaN();
    if constexpr (Limits::is_integer) {
      const auto within = [](int64_t least, int64_t most) {
        return [=](Value value) { return std::cmp_greater_equal(+value, least) && std::cmp_less_equal(+value, most); };
      };
      if (!has_missing && array_.masked == nullptr && copy_as(Band::Type::byte, uint8_t{0}, within(0, 255))) return;
      if (copy_as(Band::Type::whole, Band::kNoData, within(Band::kLeastWhole, INT32_MAX))) return;
      if (copy_as(Band::Type::real, kBlank, within(-(int64_t{1} << 53), int64_t{1} << 53))) return;
    }
    if constexpr (Limits::digits > std::numeric_limits<double>::digits) {
      copy_as(Band::Type::wide, Real(kBlank), always);
    } else if constexpr (!Limits::is_integer) {
      copy_as(Band::Type::real, kBlank, always);
    }
  }

  Array array_;
};

}  // namespace

std::optional<Array::Type> number_type(char kind, size_t bytes) {
  using Type = Array::Type;
  if (kind == 'f' && bytes == sizeof(long double) && bytes > sizeof(double)) return Type::f80;
  if (!std::has_single_bit(bytes) || bytes > 8) return std::nullopt;
  const int size = std::countr_zero(bytes);
  if (kind == 'u') return std::array{Type::u8, Type::u16, Type::u32, Type::u64}[size];
  if (kind == 'i') return std::array{Type::i8, Type::i16, Type::i32, Type::i64}[size];
  if (kind == 'f' && size > 0) return std::array{Type::f16, Type::f32, Type::f64}[size - 1];
  return std::nullopt;
}

std::unique_ptr<Source> array_source(Raster raster) {
  return std::make_unique<ArraySource>(std::move(raster.array), std::move(raster.shape));
}

}  // namespace gridpaths
