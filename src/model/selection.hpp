#pragma once

#include <atomic>
#include <list>
#include <string>
#include <vector>

#include "model/masks.hpp"
#include "model/rule.hpp"

namespace gridpaths {

/// How the user numbers cells.
struct Numbering {
  int64_t rows = 0, cols = 0;
  int64_t base = 0;
  Cell origin;             ///< where the grid lies in a larger one that it was cropped from
  RowLengths row_lengths;  ///< a negative column counts from the end of its own row

  /// From the user's numbers; refuses a cell outside the grid in the name of `option`.
  [[nodiscard]] Cell resolve(Cell given, bool from_end, std::string_view option) const;
  [[nodiscard]] Cell shown(Cell cell) const { return {cell.row + base + origin.row, cell.col + base + origin.col}; }
  /// The inverse of shown(), as a cell's number, or -1 outside the grid.
  [[nodiscard]] int64_t number_of(Cell given) const {
    const Cell first = shown(Cell{});
    const bool inside = given.row >= first.row && given.row < first.row + rows && given.col >= first.col &&
                        given.col < first.col + cols;
    return inside ? (given.row - first.row) * cols + given.col - first.col : -1;
  }
  /// Of a cell by its number, row by row.
  [[nodiscard]] Cell shown(uint32_t cell) const {
    const auto width = static_cast<uint32_t>(cols);
    return shown(Cell{cell / width, cell % width});
  }
  [[nodiscard]] std::string text(Cell cell) const;
};

/// The cells that one option names, in any of the ways of Cells.
class Selection {
 public:
  Selection() = default;
  Selection(const std::vector<Cells>& named, const Numbering& numbering, std::string option, const CellRule& rule);

  /// Replaces `highest` and `lowest` by their values, which takes a pass over the grid.
  void find_extremes(Source& source, const CellRule& rule, const Selection& walls, Job& job);

  /// Adds those that a `where:` names, as a byte for each cell of the grid.
  void add_cells(Buffer<uint8_t> chosen) { where_.push_back(std::move(chosen)); }

  /// Sets `bit` in the cells of the band that are named.
  void mark(const Band& band, uint8_t* plane, uint8_t bit) const;
  /// False if none of these rows is named.
  [[nodiscard]] bool touches(int64_t first, int64_t end) const;
  /// Refuses a value that mark() has never found.
  void require_matches() const;

  [[nodiscard]] bool only_cells() const { return !all && rows.empty() && cols.empty() && !by_value(); }
  [[nodiscard]] bool by_value() const { return !values_.empty() || !where_.empty(); }

  bool all = false;
  std::vector<Cell> cells;          ///< sorted
  std::vector<int64_t> rows, cols;  ///< sorted

 private:
  struct Value {
    Symbol symbol;
    bool either_case = false;
    bool is_character = false;  ///< it names cells as they are written, before --values
    std::string name;
    mutable std::atomic<bool> matched = false;
  };

  std::string option_;
  std::list<Value> values_;
  std::vector<Buffer<uint8_t>> where_;
  bool highest_ = false, lowest_ = false;
};

}  // namespace gridpaths
