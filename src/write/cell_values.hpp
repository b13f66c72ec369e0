// A table's values as text, as doubles, or as logarithms.
#pragma once

#include <string>

#include "base/buffer.hpp"
#include "gridpaths/table.hpp"

namespace gridpaths {

/// Whether the table holds sums of the metric, with -1 where there is no path.
inline bool holds_metrics(TableOf of) { return of == TableOf::distance || of == TableOf::detour; }
/// Whether it holds parts of the paths or of the walkers.
inline bool holds_shares(TableOf of) { return of == TableOf::share || of == TableOf::flow; }

class CellValues {
 public:
  /// Refuses logarithms of residues, distances and negative totals.
  CellValues(const Table& table, bool log10);

  [[nodiscard]] size_t size() const { return table_.rows * table_.cols; }
  /// Exact counts or residues, as they are.
  [[nodiscard]] bool are_whole() const { return !log10_ && table_.values.index() <= 1 && !are_fractions(); }
  /// Exact counts, as they are.
  [[nodiscard]] bool are_integers() const { return !log10_ && table_.values.index() == 0 && !are_fractions(); }
  [[nodiscard]] bool are_fractions() const { return !log10_ && !table_.denominators.empty(); }
  [[nodiscard]] bool are_counts() const { return !log10_ && !holds_shares(table_.of) && !holds_metrics(table_.of); }
  /// Those of the largest value, before any logarithm.
  [[nodiscard]] int64_t bits() const;
  /// As sums of --total may be. A metric's -1 does not count.
  [[nodiscard]] bool any_negative() const;
  /// The options that would turn values of that many bits into doubles, each followed by ", or ".
  [[nodiscard]] std::string ways_to_doubles(int64_t bits) const;

  /// Each followed by the separator.
  void append(size_t first, size_t count, char separator, Buffer<char>& text) const;
  /// For whole values of up to 64 bits; negative ones in two's complement.
  void copy(size_t first, size_t count, uint64_t* out) const;
  /// For any values, if they fit. A share below 1e-308 becomes 0.
  void copy(size_t first, size_t count, double* out) const;
  /// Of the value itself, and minus infinity where there is no path.
  [[nodiscard]] double log10(size_t cell) const;

 private:
  void append_fraction(size_t cell, char separator, Buffer<char>& text) const;

  const Table& table_;
  bool log10_;
};

std::string_view name_of(TableOf of);

}  // namespace gridpaths
