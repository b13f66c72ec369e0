#include "engine/flow/central.hpp"

namespace gridpaths {

template <class Dag>
void Central::sum_by_cell(const Dag& dag) {
  for (size_t vertex = 0; vertex < dag.size(); ++vertex) by_cell_[dag.facts(vertex).cell] = {};
  for (size_t vertex = 0; vertex < dag.size(); ++vertex) {
    if (const Facts facts = dag.facts(vertex); facts.rests)
      Approximate::add_product(by_cell_[facts.cell], before_[vertex], after_[vertex]);
  }
}

/// The busiest of the first vertices at rest from the pending ones on; of nearly equal ones, the first.
template <class Dag>
uint32_t Central::choose(const Dag& dag) {
  constexpr double kNearlyAll = 1 - 1e-6;
  choices_.clear();
  for (std::ranges::reverse(pending_); !pending_.empty();) {
    const uint32_t vertex = pending_.back();
    pending_.pop_back();
    if (Approximate::is_zero(after_[vertex])) continue;
    if (dag.facts(vertex).rests) {
      choices_.push_back(vertex);
      continue;
    }
    const ptrdiff_t others = std::ssize(pending_);
    dag.each_target(vertex, [&](uint32_t target) { pending_.push_back(target); });
    std::reverse(pending_.begin() + others, pending_.end());
  }
  if (choices_.size() == 1) return choices_[0];

  const auto traffic = [&](uint32_t vertex) {
    return by_cell_.empty() ? Approximate::multiply(before_[vertex], after_[vertex]) : by_cell_[dag.facts(vertex).cell];
  };
  Approx most = traffic(choices_[0]);
  for (const uint32_t choice : choices_) {
    if (const Approx own = traffic(choice); Approximate::ratio(own, most) > 1) most = own;
  }
  return *std::ranges::find_if(
      choices_, [&](uint32_t choice) { return Approximate::ratio(traffic(choice), most) >= kNearlyAll; });
}

template <class Dag>
const std::vector<uint32_t>& Central::follow(const Dag& dag, Job& job) {
  before_.reset(dag.size());
  after_.reset(dag.size());
  flow_both_ways(Approximate(), dag, job, before_, after_);
  if (!by_cell_.empty()) sum_by_cell(dag);
  cells_.clear();
  vertices_.clear();
  pending_.clear();
  dag.each_start([&](uint32_t start) {
    if (pending_.empty() && !Approximate::is_zero(after_[start])) pending_.push_back(start);
  });
  while (!pending_.empty()) {
    const uint32_t chosen = choose(dag);
    vertices_.push_back(chosen);
    cells_.push_back(dag.facts(chosen).cell);
    if (!dag.facts(chosen).ends) dag.each_target(chosen, [&](uint32_t target) { pending_.push_back(target); });
  }
  return cells_;
}

template const std::vector<uint32_t>& Central::follow(const NodeList& dag, Job& job);
template const std::vector<uint32_t>& Central::follow(const CellOrder& dag, Job& job);

}  // namespace gridpaths
