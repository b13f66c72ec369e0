// What a Series means: its texts parsed and checked, and the walks of each pass.
#pragma once

#include "walks/step_set.hpp"
#include "walks/walks.hpp"

namespace gridpaths {

/// Whether the goal, the length or an expression names k.
bool names_k(const Series& series);

class SeriesModel {
 public:
  /// Refuses malformed text, and options that contradict each other.
  explicit SeriesModel(const Series& series);

  [[nodiscard]] const StepSet& step_set() const { return steps_; }
  /// For what all passes share, such as the start.
  [[nodiscard]] const Walks& shared() const { return walks_; }
  /// The terms that are asked for. Under a tally, a row may also be cut to `columns`.
  [[nodiscard]] const TermRange& terms() const { return walks_.terms; }
  [[nodiscard]] const std::optional<TermRange>& columns() const { return columns_; }
  [[nodiscard]] bool has_k() const { return has_k_; }

  /// Calls visit(walks) for each pass, from the last terms to the first. There is one for all, unless a rule on the
  /// way reads n or k.
  void each_pass(const std::function<void(const Walks&)>& visit) const;
  [[nodiscard]] double passes() const;

  /// For terms that the rules on the way treat alike. It takes the linear conditions out of the rules, and drops the
  /// coordinates that nothing reads.
  [[nodiscard]] Walks walks_of(const TermRange& terms) const;

 private:
  void read_terms(const Series& series);
  void read_goal(const Series& series);
  void find_length();
  void read_rules(const Series& series);

  StepSet steps_;
  Walks walks_;
  std::optional<TermRange> columns_;
  bool has_k_;
  bool pass_for_each_n_ = false, pass_for_each_k_ = false;
};

}  // namespace gridpaths
