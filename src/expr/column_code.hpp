// A tree of whole numbers as steps on columns. No step is skipped, so faults are columns too, and a choice between
// two values also chooses between their faults.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "expr/tree.hpp"
#include "simd/column_kernels.hpp"

namespace gridpaths::expr {

struct ColumnCode {
  struct Step {
    enum class Kind : uint8_t {
      constant,  ///< `number`, which is written once
      load,      ///< the slot `number`
      vector,    ///< `op`
      scalar,    ///< the operation of `node`, a lane at a time, with its fault in the register `fault`
      fault,     ///< stands for that register, and does nothing
    };

    Kind kind;
    ColumnOp op = ColumnOp::add;
    std::vector<uint32_t> args;
    int64_t number = 0;
    const Node* node = nullptr;
    std::vector<int64_t> table;
    uint32_t out = 0;
    uint32_t fault = 0;
  };

  size_t lane_bytes = 8;
  uint32_t registers = 0;
  std::vector<Step> steps;
  uint32_t value = 0;
  std::optional<uint32_t> fault;
};

/// Nothing if the tree has fractions. The steps point into it.
std::optional<ColumnCode> column_code(const Expr& tree);

}  // namespace gridpaths::expr
