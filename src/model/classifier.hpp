#pragma once

#include <vector>

#include "model/automaton.hpp"
#include "model/masks.hpp"

namespace gridpaths {

/// Sets the mask bits that a cell's own symbol decides, and refuses invalid symbols.
/// It asks the rule about each byte once, and then translates by table.
class Classifier {
 public:
  Classifier(const CellRule& rule, std::span<const Step> steps, MaskLayout layout, const MaskKernels& kernels)
      : rule_(rule), steps_(steps), layout_(layout), kernels_(kernels) {}

  /// Returns whether there may be walls.
  bool classify(const Band& band, Masks& masks);

 private:
  bool translate(const Band& band, std::span<const uint8_t* const> rows, Masks& masks);
  bool narrow(const Band& band);
  bool fill_alike(const Band& band, Masks& masks) const;
  template <class T>
  bool mark_between(const T* cells, T least, T most, Masks& masks) const;
  void one_by_one(const Band& band, Masks& masks);
  void learn(uint8_t byte, const Band& band, int64_t row, int64_t col);
  [[nodiscard]] bool knows(uint8_t byte) const;
  [[nodiscard]] Verdict verdict(const Band& band, int64_t row, int64_t col) const;
  [[nodiscard]] uint8_t plane_bits(Verdict verdict, size_t plane) const;

  const CellRule& rule_;
  std::span<const Step> steps_;
  MaskLayout layout_;
  const MaskKernels& kernels_;
  std::vector<ByteTable> tables_;  ///< one for each plane
  bool tables_ascii_ = false;
  Band narrowed_;
};

}  // namespace gridpaths
