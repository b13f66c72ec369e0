#pragma once

#include "model/graph.hpp"

namespace gridpaths {

/// A number for each node that a search meets, at first 0. The first states have an array over the cells each. Later
/// ones are hashed, since where states are many, each mostly goes with few cells.
class NodeNumbers {
 public:
  explicit NodeNumbers(size_t cells)
      : cells_(cells), dense_states_(std::clamp<size_t>(kFewNodes / cells, kFewStates, 4096)) {}

  /// Lasts until the next call.
  uint32_t& operator[](Node node) {
    if (node.state >= dense_states_) return hashed(node);
    if (node.state >= dense_.size()) dense_.resize(node.state + 1);
    Buffer<uint32_t>& numbers = dense_[node.state];
    if (numbers.empty()) numbers.resize(cells_);
    return numbers[node.cell];
  }

 private:
  static constexpr size_t kFewStates = 16;
  static constexpr size_t kFewNodes = 1 << 24;

  struct Entry {
    Node node;  ///< state 0 is never hashed, so it marks a free entry
    uint32_t number;
  };

  static Entry& find(Buffer<Entry>& table, Node node) {
    const uint64_t hash = (uint64_t{node.state} << 32 | node.cell) * 0x9E37'79B9'7F4A'7C15;
    for (auto at = static_cast<size_t>(hash >> (64 - std::countr_zero(table.size())));;
         at = (at + 1) & (table.size() - 1)) {
      Entry& entry = table[at];
      if (entry.node.state == 0 || (entry.node.state == node.state && entry.node.cell == node.cell)) return entry;
    }
  }

  uint32_t& hashed(Node node) {
    if (2 * used_ >= table_.size()) {
      Buffer<Entry> larger(std::max<size_t>(1024, 2 * table_.size()));
      for (const Entry& entry : table_) {
        if (entry.node.state != 0) find(larger, entry.node) = entry;
      }
      table_ = std::move(larger);
    }
    Entry& entry = find(table_, node);
    used_ += entry.node.state == 0 ? 1 : 0;
    entry.node = node;
    return entry.number;
  }

  size_t cells_;
  size_t dense_states_;
  std::vector<Buffer<uint32_t>> dense_;
  Buffer<Entry> table_;
  size_t used_ = 0;
};

}  // namespace gridpaths
