// The reference: what the options mean, path by path. It shares no code with the engines.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "gridpaths/gridpaths.hpp"

namespace gridpaths::testing {

/// What an expression can see of a path.
struct Walker {
  Cell place;
  int64_t cell = 0, prev = 0, steps = 0;
  Move way;
  bool wall_below = false;
  std::vector<std::string> names;  ///< of the heading and the moves
  std::vector<int64_t> tracked;

  [[nodiscard]] bool ends(const std::vector<std::string>& last) const {
    return last.size() <= names.size() && std::equal(last.rbegin(), last.rend(), names.rbegin());
  }
};

/// It throws std::domain_error where it has no value.
using Term = std::function<int64_t(const Walker&)>;

/// A problem's expressions.
struct Meaning {
  std::vector<Term> allow, within, accept;
  std::vector<std::pair<Term, Term>> trackers;
  Term weight, sum;
  int64_t denominator = 1;  ///< of each weight
};

/// What a path has gathered.
struct Labels {
  mpq_class weight = 1;
  int64_t sum = 0;
  Moves moves;
};

/// Cells are words: `.` and `#`, arrows as ESRI's bits, numbers, or `nan`.
struct Case {
  std::vector<std::vector<std::string>> cells;
  Problem problem;
  bool empty = false;  ///< given by its size alone
  Meaning meaning;

  [[nodiscard]] int64_t rows() const { return std::ssize(cells); }
  [[nodiscard]] int64_t cols() const { return std::ssize(cells[0]); }
  [[nodiscard]] std::string text() const;
  [[nodiscard]] Grid grid() const { return empty ? Grid::empty(rows(), cols()) : Grid::bytes(text()); }
};

bool obeys(const Turns& turns, std::vector<Move> moves);

class Naive {
 public:
  explicit Naive(Case posed);

  /// Every path in order, or nothing if that takes too long to be sure of.
  std::optional<std::vector<Path>> paths();
  /// Of each of those, unless only the best were kept.
  [[nodiscard]] const std::vector<Labels>& labels() const { return labels_; }
  static std::vector<std::string> names_of(const Problem& problem);
  /// For large grids without loops, with turn options that look back at most two moves, and no vias or lengths.
  mpz_class count_with_memory();
  [[nodiscard]] double metric(const Path& path) const;
  [[nodiscard]] bool is_free(Cell cell) const;

 private:
  struct Exit {
    Move move;
    Cell to;
    Move way;
    std::string name;
  };

  [[nodiscard]] double value(Cell cell) const { return values_[cell.row * case_.cols() + cell.col]; }
  [[nodiscard]] bool named(const std::vector<Cells>& list, Cell cell) const;
  [[nodiscard]] bool is_start(Cell cell) const;
  [[nodiscard]] bool is_goal(Cell cell) const;
  [[nodiscard]] bool can_step(Cell from, Move way) const;
  [[nodiscard]] Cell wrapped(Cell cell) const;
  [[nodiscard]] std::vector<Exit> exits(Cell from) const;
  void stand(Walker& walker, Cell cell) const;
  [[nodiscard]] bool takes(const Exit& exit, Walker& walker, Labels& labels) const;
  void begin(Cell start, std::vector<Path>& found);
  [[nodiscard]] bool may_land(const Path& path, Cell cell) const;
  [[nodiscard]] bool arrives(const Path& path) const;
  void extend(Path& path, std::vector<Move>& moves, const Walker& walker, const Labels& labels,
              std::vector<Path>& found);
  [[nodiscard]] std::optional<std::vector<Path>> keep_best(const std::vector<Path>& paths) const;
  const mpz_class& ways(Cell cell, const std::vector<Move>& recent);

  Case case_;
  const Problem& problem_ = case_.problem;
  std::vector<double> values_;
  std::vector<Labels> labels_;
  size_t deepest_ = 0, visits_ = 0;
  bool cut_short_ = false;
  std::vector<std::map<std::vector<Move>, mpz_class>> memory_;
};

}  // namespace gridpaths::testing
