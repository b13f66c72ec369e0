#include "engine/flow/flow.hpp"

namespace gridpaths {
namespace {

constexpr std::string_view kReason = "only a search can find an order for these paths' cells";
constexpr double kSecondsPerLink = 2e-9, kSecondsPerWord = 0.4e-9, kBytesPerInteger = 48;

/// Gives each value a slot, which the last vertex to need it gives back.
class Slots {
 public:
  explicit Slots(const Network& network) : slot_(network.size()) {
    Buffer<uint32_t> needs(network.size());
    for (const uint32_t target : network.targets) ++needs[target];
    std::vector<uint32_t> unused;
    for (size_t vertex = 0; vertex < network.size(); ++vertex) {
      if (unused.empty()) unused.push_back(count_++);
      slot_[vertex] = unused.back();
      if (needs[vertex] != 0) unused.pop_back();
      for (const uint32_t target : network.targets_of(vertex)) {
        if (--needs[target] == 0) unused.push_back(slot_[target]);
      }
    }
  }

  [[nodiscard]] uint32_t count() const { return count_; }
  uint32_t operator[](size_t vertex) const { return slot_[vertex]; }

 private:
  Buffer<uint32_t> slot_;
  uint32_t count_ = 0;
};

Number exact_total(const Network& network, Job& job) {
  const Slots slots(network);
  Method method = flow_method(network, {}, 1, job);
  method.bytes *= std::min(1.0, 2.0 * slots.count() / static_cast<double>(network.size() + 1));
  begin(method, {}, job);
  std::vector<mpz_class> values(slots.count());
  Buffer<bool> starts(network.size());
  for (const uint32_t start : network.starts) starts[start] = true;
  mpz_class total;
  for (size_t vertex = 0; vertex < network.size(); ++vertex) {
    job.tick_rarely(vertex, network.size());
    mpz_class& value = values[slots[vertex]];
    value = network.vertices[vertex].ends ? 1 : 0;
    for (const uint32_t target : network.targets_of(vertex)) value += values[slots[target]];
    if (starts[vertex]) total += value;
  }
  return total;
}

}  // namespace

Method flow_method(const Network& network, const Arithmetic& arithmetic, int passes, Job& job) {
  const auto vertices = static_cast<double>(network.size()), links = static_cast<double>(network.targets.size());
  if (arithmetic.kind != Arithmetic::Kind::exact)
    return {Engine::flow, kReason, passes * kSecondsPerLink * links, passes * 16 * vertices};
  double bits = 0;
  for (const Approx value : flow(Approximate(), network, Direction::backward, job))
    bits += static_cast<double>(value.exponent + std::ilogb(value.mantissa));
  const double words = bits / 64 / (vertices + 1);
  return {Engine::flow, kReason, passes * links * (4 * kSecondsPerLink + kSecondsPerWord * words),
          passes * vertices * (kBytesPerInteger + 8 * words)};
}

Number flow_total(const Network& network, const Arithmetic& arithmetic, Job& job) {
  if (arithmetic.kind == Arithmetic::Kind::exact) return exact_total(network, job);
  begin(flow_method(network, arithmetic, 1, job), arithmetic, job);
  return with_ring(arithmetic, [&]<class Ring>(const Ring& ring) {
    const Values<Ring> values = flow(ring, network, Direction::backward, job);
    typename Ring::Value total{};
    for (const uint32_t start : network.starts) ring.add(total, values[start]);
    return ring.number(total);
  });
}

}  // namespace gridpaths
