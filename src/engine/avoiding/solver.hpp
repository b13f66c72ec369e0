// Puts to one engine the many small questions that make up a query.
#pragma once

#include <functional>

#include "engine/avoiding/method.hpp"
#include "engine/avoiding/prefix.hpp"

namespace gridpaths::avoiding {

class Solver {
 public:
  /// Unless the starts compete, each has its own best paths.
  Solver(const Method& method, SharedGraph whole, bool starts_compete, Job& running)
      : job(running), method_(method), whole_(std::move(whole)), starts_compete_(starts_compete) {}

  [[nodiscard]] const MoveGraph& whole() const { return *whole_; }
  /// The same, for another job or graph.
  [[nodiscard]] Solver on(Job& other) const { return {method_, whole_, starts_compete_, other}; }
  [[nodiscard]] Solver of(SharedGraph other) const { return {method_, std::move(other), starts_compete_, job}; }

  /// The groups of starts that compete. Each has a graph of its own, and together they hold all the paths.
  [[nodiscard]] size_t parts() const;
  [[nodiscard]] MoveGraph part(size_t index) const;
  /// The same with its best score, and without its starts if it has no path.
  [[nodiscard]] MoveGraph scored_part(size_t index) const;

  [[nodiscard]] Sums sums(MoveGraph graph, Want want, const Arithmetic& arithmetic) const;
  [[nodiscard]] std::optional<Score> best(MoveGraph graph) const;
  /// Null if there is plainly no path.
  [[nodiscard]] std::unique_ptr<Drawer> drawer(MoveGraph graph) const;

  /// Of the paths that begin so. The graph is the prefix's own.
  [[nodiscard]] mpz_class count(const MoveGraph& graph, Prefix& prefix) const;
  [[nodiscard]] bool has_path(const MoveGraph& graph, Prefix& prefix) const;

  Job& job;

 private:
  const Method& method_;
  SharedGraph whole_;
  bool starts_compete_;
};

/// Adds to a number of that arithmetic.
void add_to(Fraction& total, const Fraction& term, const Arithmetic& arithmetic);

}  // namespace gridpaths::avoiding
