#pragma once

#include <map>
#include <memory>
#include <typeindex>

#include "graph/forms.hpp"
#include "gridpaths/error.hpp"
#include "gridpaths/table.hpp"
#include "model/state_space.hpp"
#include "plan/planning.hpp"
#include "plan/trips.hpp"

namespace gridpaths {

/// A question about a model. It builds each form of the problem when an engine first wants it, and keeps it for
/// whichever engine runs.
class Task : public Planning {
 public:
  /// Simplifies the problem, in the same way for every engine.
  Task(const Model& posed, const Arithmetic& numbers);

  /// Without the lengths, until unrolled_graph() is called.
  const Automaton& automaton();
  /// Reads the grid.
  Graph& graph();
  /// The same graph, once the lengths have become states of its automaton.
  Graph& unrolled_graph();
  [[nodiscard]] bool has_graph() const { return graph_.has_value(); }

  /// With the lengths in its states. The labels of a NodeList are its labels.
  StateSpace& state_space() { return kept<StateSpace>(model, graph(), model.lengths); }

  /// Whatever else engines share, made from `parts` on first use.
  template <class Form, class... Parts>
  Form& kept(Parts&&... parts) {
    std::shared_ptr<void>& form = kept_[typeid(Form)];
    if (!form) form = std::make_shared<Form>(std::forward<Parts>(parts)...);
    return *static_cast<Form*>(form.get());
  }

  /// Makes the paths carry their moves, if their cells do not tell those.
  void keep_moves();

  /// Cells times states, without the lengths.
  double nodes() { return model.shape().cells() * static_cast<double>(automaton().states.size()); }
  /// Of the largest count, roughly, and the words of work in a typical one.
  double bits();
  double words();
  /// For an engine that goes move by move: the lengths, or where they were simplified away and no other engine has
  /// made an offer, those that were given.
  [[nodiscard]] std::optional<Lengths> bounded_lengths() const;
  /// Whether sums in doubles, move by move, could drift by more than the 1e-9 that --approx promises.
  [[nodiscard]] bool would_drift() const;

  [[nodiscard]] Cost reading() const override;
  [[nodiscard]] double least_seconds() const override;
  bool sharpen(const std::function<bool()>& is_affordable) override;
  [[nodiscard]] std::string way_out() const override;

  const Model& model;
  std::optional<Lengths> lengths;  ///< only if they rule some path out
  std::optional<Dag> narrowed;     ///< the best paths, once they are found
  TableOf of = TableOf::from_start;
  const Trips* trips = nullptr;  ///< of a table of flows, unless each start sends one walker to any goal
  bool needs_one_path = false;   ///< so that of infinitely many best paths, those with the fewest moves will do
  bool needs_cells = true;       ///< of a route, and not just its metric
  bool needs_ranks = false;      ///< a sampler must keep to the order of paths
  bool gives_counts = true;      ///< so that another kind of number is a way out of a limit
  bool reads_last = true;        ///< nothing needs the input afterwards, so a pipe need not be kept

 private:
  bool needs_avoiding_engine();
  void drop_idle_lengths();

  std::optional<Automaton> automaton_;
  std::optional<Error> too_many_states_;
  std::optional<Graph> graph_;
  std::optional<double> measured_bits_;
  std::map<std::type_index, std::shared_ptr<void>> kept_;
};

}  // namespace gridpaths
