#include "engine/flow/central.hpp"

namespace gridpaths {

Approx Central::traffic(const Network& network, uint32_t vertex) const {
  return by_cell_.empty() ? Approximate::multiply(before_[vertex], after_[vertex])
                          : by_cell_[network.vertices[vertex].cell];
}

/// The first vertices at rest from these on, in the order of paths.
void Central::list_choices(const Network& network, std::span<const uint32_t> vertices) {
  choices_.clear();
  pending_.assign(vertices.rbegin(), vertices.rend());
  while (!pending_.empty()) {
    const uint32_t vertex = pending_.back();
    pending_.pop_back();
    if (network.vertices[vertex].rests) {
      choices_.push_back(vertex);
    } else {
      pending_.insert(pending_.end(), network.targets_of(vertex).rbegin(), network.targets_of(vertex).rend());
    }
  }
}

const std::vector<uint32_t>& Central::follow(const Network& network, Job& job) {
  constexpr double kNearlyAll = 1 - 1e-6;
  cells_.clear();
  if (network.starts.empty()) return cells_;
  before_ = flow(Approximate(), network, Direction::forward, job, std::move(before_));
  after_ = flow(Approximate(), network, Direction::backward, job, std::move(after_));
  for (size_t vertex = 0; !by_cell_.empty() && vertex < network.size(); ++vertex)
    by_cell_[network.vertices[vertex].cell] = {};
  for (size_t vertex = 0; !by_cell_.empty() && vertex < network.size(); ++vertex) {
    if (network.vertices[vertex].rests)
      Approximate::add_product(by_cell_[network.vertices[vertex].cell], before_[vertex], after_[vertex]);
  }
  for (list_choices(network, {network.starts.data(), 1});;) {
    uint32_t chosen = choices_[0];
    if (choices_.size() > 1) {
      Approx most = traffic(network, chosen);
      for (const uint32_t choice : choices_) {
        if (const Approx own = traffic(network, choice); Approximate::ratio(own, most) > 1) most = own;
      }
      chosen = *std::ranges::find_if(
          choices_, [&](uint32_t choice) { return Approximate::ratio(traffic(network, choice), most) >= kNearlyAll; });
    }
    cells_.push_back(network.vertices[chosen].cell);
    if (network.vertices[chosen].ends) return cells_;
    list_choices(network, network.targets_of(chosen));
  }
}

}  // namespace gridpaths
