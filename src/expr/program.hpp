// Evaluates an expression for one set of values at a time.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "expr/tree.hpp"

namespace gridpaths::expr {

/// A tree as a flat list of instructions. Running it allocates nothing, and any number of threads may share it.
class Program {
 public:
  explicit Program(const Expr& tree);

  /// `host` is needed only if the tree has calls. After a fault the value is 0.
  [[nodiscard]] Result run(const int64_t* slots, const Host* host = nullptr) const;

  [[nodiscard]] const Expr& tree() const { return tree_; }

 private:
  enum Bank : uint8_t { kSlots, kConstants, kRegisters };

  struct Place {
    Bank bank = kConstants;
    bool fraction = false;
    uint32_t index = 0;
  };

  /// `variable` copies a to the target. `logical_and` jumps to it if a is 0, and `logical_or` if a is not.
  struct Instruction {
    Op op;
    bool fractions;
    Place a, b;
    uint32_t target;
    const Node* node;
  };

  Place compile(const Node& node, uint32_t free);
  void compile_into(const Node& node, Place target);
  size_t jump_if(bool wanted, Place condition);

  Expr tree_;
  std::vector<Instruction> code_;
  std::vector<int64_t> constants_{0};
  Place result_;
};

}  // namespace gridpaths::expr
