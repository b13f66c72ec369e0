#include "engine/flow/walkers.hpp"

#include "base/in_turn.hpp"
#include "number/rings.hpp"
#include "plan/labels.hpp"
#include "plan/tables.hpp"

namespace gridpaths {
namespace {

/// Calls visit(vertex, ends, links) as each_vertex() does. links(take) calls take(target, carry) for each link, where
/// carry(total, term) adds a term across it, times the link's weight if there are `weights` for the labels.
template <class Form, class Visit>
void each_with_links(const Form& dag, Direction direction, std::span<const Approx> weights, Job& job, Visit visit) {
  if constexpr (std::is_same_v<Form, NodeList>) {
    if (!weights.empty()) {
      return dag.each_vertex(direction, job, [&](size_t vertex, bool ends, auto /*links*/) {
        visit(vertex, ends, [&](auto take) {
          for (const uint32_t& link : dag.targets_of(vertex))
            take(link, [&](Approx& total, Approx term) {
              Approximate::add_product(total, weights[dag.label_of(link)], term);
            });
        });
      });
    }
  }
  dag.each_vertex(direction, job, [&](size_t vertex, bool ends, auto links) {
    visit(vertex, ends, [&](auto take) {
      links([&](size_t target, bool exists) {
        if (exists) take(target, [](Approx& total, Approx term) { Approximate::add(total, term); });
      });
    });
  });
}

/// Each end gets its seed, and each vertex what its targets have.
template <class Form, class Seed>
void pull(const Form& dag, std::span<const Approx> weights, Buffer<Approx>& values, Job& job, Seed seed) {
  values.clear();
  values.extend(dag.size());
  each_with_links(dag, Direction::backward, weights, job,
                  [&, all = values.data()](size_t vertex, bool ends, auto links) {
                    Approx total = ends ? seed(dag.facts(vertex).cell) : Approx{};
                    links([&](size_t target, auto carry) { carry(total, all[target]); });
                    all[vertex] = total;
                  });
}

/// Each start gets its seed, and each vertex gives what it has to its targets.
template <class Form, class Seed>
void push(const Form& dag, std::span<const Approx> weights, Buffer<Approx>& values, Job& job, Seed seed) {
  values.clear();
  values.extend(dag.size());
  dag.each_start([&](size_t start) { values[start] = seed(start); });
  each_with_links(dag, Direction::forward, weights, job,
                  [all = values.data()](size_t vertex, bool /*ends*/, auto links) {
                    const Approx own = all[vertex];
                    if (!Approximate::is_zero(own)) links([&](size_t target, auto carry) { carry(all[target], own); });
                  });
}

/// Of each label of the list; none if the paths are not weighted.
std::vector<Approx> weights_of(const Dag& dag, Task& task) {
  std::vector<Approx> weights;
  if (!task.model.problem.weight) return weights;
  for (const MoveLabel& label : labels_of(task.state_space(), std::get<NodeList>(dag)))
    weights.push_back(Approximate::of_fraction(label.weight));
  return weights;
}

template <class Form, class Add>
void each_visit(const Form& dag, const Buffer<Approx>& before, const Buffer<Approx>& after, Add add) {
  for (size_t vertex = 0; vertex < dag.size(); ++vertex) {
    if (const Facts facts = dag.facts(vertex); facts.rests)
      add(facts.cell, visits_of(Approximate::multiply(before[vertex], after[vertex])));
  }
}

template <class Form>
Table one_from_each_start(const Form& dag, std::span<const Approx> weights, Task& task) {
  Buffer<Approx> before;
  Buffer<Approx> after;
  pull(dag, weights, after, task.job, [](uint32_t /*cell*/) { return Approximate::one(); });
  push(dag, weights, before, task.job, [&](size_t start) { return shared_among(1, after[start]); });
  Buffer<double> cells(task.graph().cells());
  each_visit(dag, before, after, [&](uint32_t cell, double visits) { cells[cell] += visits; });
  return table_of(task, std::move(cells));
}

}  // namespace

Approx shared_among(double walkers, Approx paths) {
  return walkers == 0 || Approximate::is_zero(paths) ? Approx{} : Approx{walkers / paths.mantissa, -paths.exponent};
}

double visits_of(Approx value) {
  if (value.exponent == 0) return value.mantissa;
  // Products that underflow take a hundred times as long as others.
  if ((std::bit_cast<int64_t>(value.mantissa) >> 52) + value.exponent < 26) return 0;
  return Approximate::scaled(Approximate::scaled(value.mantissa, value.exponent / 2),
                             value.exponent - value.exponent / 2);
}

void Visits::move_to(Buffer<double>& table) {
  for (const uint32_t cell : touched_) table[cell] += std::exchange(cells_[cell], 0);
  touched_.clear();
}

template <class Form>
void Walkers::send(const Form& dag, const Fans& fans, size_t fan, bool towards_hub, Visits& visits, Job& job) {
  const auto at_hub = [hub = fans.hub(fan)](uint32_t cell) { return cell == hub ? Approximate::one() : Approx{}; };
  if (towards_hub) {
    pull(dag, weights_, after_, job, at_hub);
    push(dag, weights_, before_, job,
         [&](size_t start) { return shared_among(fans.walkers(fan, dag.facts(start).cell), after_[start]); });
  } else {
    push(dag, weights_, before_, job, [&](size_t start) { return at_hub(dag.facts(start).cell); });
    // The paths to one goal may end on several vertices.
    by_cell_.clear();
    for (size_t vertex = 0; vertex < dag.size(); ++vertex) {
      if (!dag.facts(vertex).ends) continue;
      by_cell_.extend(size_t{dag.facts(vertex).cell} + 1);
      Approximate::add(by_cell_[dag.facts(vertex).cell], before_[vertex]);
    }
    pull(dag, weights_, after_, job,
         [&](uint32_t cell) { return shared_among(fans.walkers(fan, cell), by_cell_[cell]); });
  }
  each_visit(dag, before_, after_, [&](uint32_t cell, double times) { visits.add(cell, times); });
}

template void Walkers::send(const NodeList& dag, const Fans& fans, size_t fan, bool towards_hub, Visits& visits,
                            Job& job);

Table fan_table(Task& task, size_t fans, double seconds,
                const std::function<std::function<void(size_t, Visits&)>()>& make) {
  struct Worker {
    void run(size_t fan) { send(fan, visits); }
    void merge() { visits.move_to(table); }

    std::function<void(size_t, Visits&)> send;
    Visits visits;
    Buffer<double>& table;
  };
  Buffer<double> table(task.graph().cells());
  run_and_merge_in_turn(task.job, fans, std::clamp<size_t>(fans / 32, 1, 64), seconds, [&] {
    return Worker{make(), Visits(table.size()), table};
  });
  return table_of(task, std::move(table));
}

Table walker_table(const Dag& dag, Task& task) {
  const std::vector<Approx> weights = weights_of(dag, task);
  const auto on_form = [&](const auto& form) {
    if (task.trips == nullptr) return one_from_each_start(form, weights, task);
    const Fans fans(*task.trips, task.graph());
    const double seconds = 1.5e-8 * static_cast<double>(form.size()) * static_cast<double>(fans.size());
    afford({seconds}, task.job.runtime(), "use fewer starts or goals");
    return fan_table(task, fans.size(), seconds, [&] {
      return [&, walkers = std::make_shared<Walkers>(weights)](size_t fan, Visits& visits) {
        walkers->send(form, fans, fan, fans.direction == Direction::backward, visits, task.job);
      };
    });
  };
  return std::visit(on_form, dag);
}

}  // namespace gridpaths
