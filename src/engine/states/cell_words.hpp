#pragma once

#include <optional>

#include "model/model.hpp"

namespace gridpaths {

/// A grid as a CellWord for each cell.
struct CellWords {
  Buffer<uint32_t> words;
  std::vector<int16_t> values;  ///< those that free cells hold, or just 0 if the rules read none
};

/// Step i of the model is link i. Values are reduced by `modulus`, unless that is 0. Nothing unless they are then whole
/// numbers or characters of 16 bits.
std::optional<CellWords> read_cell_words(const Model& model, bool with_values, int64_t modulus);

}  // namespace gridpaths
