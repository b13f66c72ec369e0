#include "engine/shortest/weights.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "base/budget.hpp"
#include "base/message.hpp"
#include "base/text.hpp"
#include "model/moves.hpp"

namespace gridpaths {
namespace {

/// The shortest decimal that reads back as `real`.
template <class Float>
std::pair<uint64_t, int> decimal_of(Float real) {
  std::array<char, 48> text{};
  const char* const end =
      std::to_chars(text.data(), text.data() + text.size() - 1, real, std::chars_format::scientific).ptr;
  uint64_t digits = 0;
  int places = -1;
  const char* at = text.data();
  for (; at != end && *at != 'e'; ++at) {
    if (is_digit(*at)) digits = 10 * digits + (*at - '0'), ++places;
  }
  return {digits, static_cast<int>(std::strtol(at + 1, nullptr, 10)) - places};
}

}  // namespace

Weights::Weights(const Model& model) : metric(model.problem.metric.value_or(Metric::length)) {
  for (const Step& step : model.steps) squares.push_back(model.fits(step.offset) ? dot(step.offset, step.offset) : 0);
  if (metric != Metric::cost) return;
  const Shape& shape = model.shape();
  afford({0, 10 * shape.cells()}, model.job.runtime(), "use a smaller grid");
  digits.resize(shape.rows * shape.cols);
  Buffer<uint8_t> walled;
  for_each_band(*model.source, shape.rows, model.job, [&](const Band& band) {
    walled.clear(), walled.extend(band.rows * band.cols);
    model.walls.mark(band, walled.data(), 1);
    if (take_whole_costs(band)) return;
    for (int64_t row = 0; row < band.rows; ++row) {
      for (int64_t col = 0; col < band.cols; ++col) {
        if (walled[row * band.cols + col] == 0) take_cost(band, row, col, model.problem.threshold);
      }
    }
  });
}

/// False unless every cell of the band, walls too, holds a small whole number from 1 up.
bool Weights::take_whole_costs(const Band& band) {
  if (band.type == Band::Type::real || band.type == Band::Type::wide) return false;
  int32_t least = INT32_MAX, most = 0;
  const auto take_row = [&](const auto* cells, int32_t zero, uint64_t* out) {
    for (int64_t col = 0, cols = band.cols; col < cols; ++col) {
      const int32_t cost = cells[col] - zero;
      least = std::min(least, cost), most = std::max(most, cost), out[col] = static_cast<uint32_t>(cost);
    }
  };
  const bool ascii = band.type == Band::Type::ascii;
  for (int64_t row = 0; row < band.rows; ++row) {
    uint64_t* const out = &digits[(band.first + row) * band.cols];
    band.has_bytes() ? take_row(band.byte_rows[row], ascii ? '0' : 0, out)
                     : take_row(band.cells<int32_t>() + row * band.cols, 0, out);
  }
  if (least < 1 || (ascii && most > 9))
    return std::fill_n(&digits[band.first * band.cols], band.rows * band.cols, 0), false;
  lowest = std::min<double>(lowest, least), highest = std::max<double>(highest, most);
  return true;
}

void Weights::take_cost(const Band& band, int64_t row, int64_t col, std::optional<Real> threshold) {
  const Symbol symbol = band.at(row, col);
  if (!symbol.is_number() || symbol.number == HUGE_VAL || (threshold && symbol.number < *threshold)) return;
  if (!(symbol.number > 0)) {
    refuse_input(
        band.where(row, col), ": ", symbol.text(),
        " is no cost: --metric cost needs positive numbers; to wall such cells off, use --wall value:", symbol.text());
  }
  lowest = std::min(lowest, symbol.number.rounded), highest = std::max(highest, symbol.number.rounded);
  const int64_t cell = (band.first + row) * band.cols + col;
  const auto real = static_cast<double>(symbol.number);
  if (band.type != Band::Type::real && symbol.number < 0x1p64 &&
      (band.type != Band::Type::wide || symbol.number.is_whole())) {
    digits[cell] = real < 0x1p53 ? static_cast<int64_t>(real) : static_cast<uint64_t>(symbol.number.whole().value_or(0));
    return;
  }
  const auto [whole, power] = band.single_precision ? decimal_of(static_cast<float>(real)) : decimal_of(real);
  tens.extend(digits.size());
  digits[cell] = whole, tens[cell] = static_cast<int16_t>(power);
  least_tens = std::min(least_tens, power);
}

}  // namespace gridpaths
