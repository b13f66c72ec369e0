#include "model/classifier.hpp"

#include <algorithm>

#include "base/message.hpp"

namespace gridpaths {

bool Classifier::classify(const Band& band, Masks& masks) {
  if (tables_.empty() || tables_ascii_ != (band.type == Band::Type::ascii)) tables_.assign(layout_.planes(), {});
  tables_ascii_ = band.type == Band::Type::ascii;
  if (band.has_bytes()) return translate(band, band.byte_rows, masks);
  if (rule_.all_numbers_alike && band.type != Band::Type::wide) return fill_alike(band, masks);
  if (band.type == Band::Type::whole && narrow(band)) return translate(band, narrowed_.byte_rows, masks);
  one_by_one(band, masks);
  return true;
}

/// Copies the cells as bytes, if they fit. To a scaled step, all numbers from 255 up are alike.
bool Classifier::narrow(const Band& band) {
  narrowed_.rows = band.rows;
  narrowed_.cols = band.cols;
  auto* const bytes = narrowed_.make<uint8_t>(Band::Type::byte);
  const int32_t* const cells = band.cells<int32_t>();
  int32_t bits = 0;
  for (int64_t cell = 0, size = band.rows * band.cols; cell < size; ++cell) {
    bits |= cells[cell];
    bytes[cell] = std::min(cells[cell], 255);
  }
  return bits >= 0 && (bits <= 255 || rule_.scaled);
}

bool Classifier::translate(const Band& band, std::span<const uint8_t* const> rows, Masks& masks) {
  // The first row mostly shows all the symbols, which saves a second pass.
  for (int64_t col = 0, cols = tables_[0].blocks == 0 ? std::min<int64_t>(band.cols, 1 << 10) : 0; col < cols; ++col)
    learn(rows[0][col], band, 0, col);
  for (;;) {
    bool all_free = true, all_known = true;
    for (size_t plane = 0; plane < tables_.size(); ++plane) {
      const uint8_t shared = kernels_.translate(rows, band.cols, tables_[plane], masks.planes[plane].data());
      if (masks.planes[plane].data() == masks.plane_of(layout_.free()))
        all_free = (shared & Masks::in_byte(layout_.free())) != 0;
      if (masks.planes[plane].data() == masks.plane_of(layout_.valid()))
        all_known = (shared & Masks::in_byte(layout_.valid())) != 0;
    }
    if (all_known) return !all_free;
    const uint64_t valid = Masks::kEveryByte * Masks::in_byte(layout_.valid());
    // Translating again is quicker than looking at every cell that was unknown.
    for (int64_t cell = 0, budget = masks.size() / 1024 + 64; cell < masks.size() && budget > 0; cell += 8) {
      uint64_t word = 0;
      std::memcpy(&word, masks.plane_of(layout_.valid()) + cell, sizeof word);
      if ((word & valid) == valid) continue;
      --budget;
      for (int64_t row = cell / band.cols, col = cell % band.cols, left = std::min<int64_t>(8, masks.size() - cell);
           left > 0; --left) {
        learn(rows[row][col], band, row, col);
        if (++col < band.cols) continue;
        ++row;
        col = 0;
      }
    }
  }
}

/// Marks the cells from `least` to `most` as free, and says whether there are others.
template <class T>
bool Classifier::mark_between(const T* cells, T least, T most, Masks& masks) const {
  const int64_t size = masks.size();
  uint8_t* const first = masks.planes[0].data();
  uint8_t all = 0xFF;
  for (int64_t cell = 0; cell < size; ++cell) {
    first[cell] = (cells[cell] >= least) & (cells[cell] <= most) ? 0xFF : 0;
    all &= first[cell];
  }
  for (size_t plane = masks.planes.size(); plane-- > 0;) {
    uint8_t* const out = masks.planes[plane].data();
    const uint8_t bits = plane_bits({}, plane);
    for (int64_t cell = 0; cell < size; ++cell) out[cell] = first[cell] & bits;
  }
  return all == 0;
}

bool Classifier::fill_alike(const Band& band, Masks& masks) const {
  const double threshold = rule_.threshold.rounded;
  if (band.type == Band::Type::real) {
    const double least = rule_.threshold > threshold ? std::nextafter(threshold, HUGE_VAL) : threshold;
    const double most = rule_.infinity_is_wall ? std::numeric_limits<double>::max() : HUGE_VAL;
    return mark_between(band.cells<double>(), least, most, masks);
  }
  const int32_t* const cells = band.cells<int32_t>();
  const auto least = static_cast<int32_t>(std::clamp<double>(std::ceil(threshold), Band::kLeastWhole, INT32_MAX));
  if (!mark_between<int32_t>(cells, least, threshold > INT32_MAX ? 0 : INT32_MAX, masks)) return false;
  // A character is refused, unless --wall names it.
  const auto is_character = [](int32_t cell) { return (cell != Band::kNoData) & (cell < Band::kLeastWhole); };
  int characters = 0;
  for (const int32_t cell : std::span(cells, masks.size())) characters |= is_character(cell);
  for (int64_t cell = 0; characters != 0 && cell < masks.size(); ++cell) {
    if (is_character(cells[cell])) static_cast<void>(verdict(band, cell / band.cols, cell % band.cols));
  }
  return true;
}

void Classifier::one_by_one(const Band& band, Masks& masks) {
  for (int64_t row = 0, cell = 0; row < band.rows; ++row) {
    for (int64_t col = 0; col < band.cols; ++col, ++cell) {
      const int byte = band.as_byte(cell);
      if (byte >= 0) learn(byte, band, row, col);
      const Verdict found = byte >= 0 ? Verdict{} : verdict(band, row, col);
      for (size_t plane = 0; plane < tables_.size(); ++plane) {
        masks.planes[plane][cell] = byte >= 0 ? tables_[plane].values[byte] : plane_bits(found, plane);
      }
    }
  }
}

bool Classifier::knows(uint8_t byte) const {
  return (tables_[layout_.valid() >> 3].values[byte] >> (layout_.valid() & 7) & 1) != 0;
}

inline void Classifier::learn(uint8_t byte, const Band& band, int64_t row, int64_t col) {
  if (knows(byte)) return;
  const Verdict found = verdict(band, row, col);
  for (size_t plane = 0; plane < tables_.size(); ++plane) tables_[plane].set(byte, plane_bits(found, plane));
}

Verdict Classifier::verdict(const Band& band, int64_t row, int64_t col) const {
  const Symbol symbol = band.at(row, col);
  const Verdict found = rule_.read(symbol);
  if (found.kind != Verdict::Kind::invalid) return found;
  if (symbol.character == U'\uFFFD')
    refuse_input(band.where(row, col), ": the row is short, or in another encoding than UTF-8; correct it");
  refuse_input(band.where(row, col), ": ", in_quotes(symbol.text()), ' ', rule_.complaint(),
               symbol.is_number() ? "; to make such cells walls, use --wall value:" + symbol.text() : "");
}

uint8_t Classifier::plane_bits(Verdict verdict, size_t plane) const {
  const bool is_free = verdict.kind == Verdict::Kind::free;
  uint8_t bits = 0;
  for (int bit = static_cast<int>(8 * plane); bit < static_cast<int>(8 * plane + 8); ++bit) {
    const bool exit = bit < layout_.steps && (verdict.exits >> (steps_[bit].exit % 64) & 1) != 0;
    const bool plain = bit == layout_.free() || (layout_.vias != 0 && bit == layout_.no_via());
    if (bit == layout_.valid() || (is_free && (exit || plain))) bits |= Masks::in_byte(bit);
  }
  return bits;
}

}  // namespace gridpaths
