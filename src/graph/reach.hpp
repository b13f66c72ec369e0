// Which nodes lead to which.
#pragma once

#include "model/path_filter.hpp"

namespace gridpaths {

/// A bit for each node.
struct NodeSet {
  explicit NodeSet(size_t nodes) : size(nodes), words(nodes / 64 + 1) {}

  bool operator[](size_t node) const { return (words[node / 64] >> node % 64 & 1) != 0; }
  /// Returns whether it is new.
  bool insert(size_t node) {
    const bool is_new = !(*this)[node];
    words[node / 64] |= uint64_t{1} << node % 64;
    return is_new;
  }
  /// The bits of 64 nodes in a row, of which at least one is in range.
  [[nodiscard]] uint64_t word_from(int64_t first) const {
    const uint64_t* const word = words.data() + (first >> 6);
    return word[0] >> (first & 63) | word[1] << 1 << (63 - (first & 63));
  }

  size_t size;
  Buffer<uint64_t> words;
};

/// The cells that have a bit of the masks.
NodeSet cells_with(const Graph& graph, int bit, Job& job);

/// The nodes from which a goal can be reached, and those that a start can reach.
NodeSet leading_to_goals(const Graph& graph, Job& job);
NodeSet reached_from_starts(const Graph& graph, Job& job);

/// Whether the starts reach less than one node in `so_many`. Takes as long as they do.
bool reaches_little(const Graph& graph, const PathFilter* filter, int64_t so_many);

}  // namespace gridpaths
