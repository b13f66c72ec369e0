// Two scans meet at the middle row. One counts the paths from the starts that have not yet left the upper half; the
// other counts all paths to the goals from the lower half. Each path that crosses is a product at its first crossing.
#include "engine/scan/scan.hpp"

#include <array>
#include <atomic>

#include "engine/scan/scanner.hpp"
#include "engine/scan/state_vectors.hpp"
#include "model/exits.hpp"

namespace gridpaths {
namespace {

int64_t farthest_shift(const Graph& graph) {
  int64_t farthest = 0;
  for (const Link& link : graph.automaton.links) farthest = std::max(farthest, std::abs(graph.shift(link)));
  return farthest;
}

/// The scan of the paths to the goals, over the last so many cells.
Half from_the_end(const Graph& graph, int64_t places) {
  Half half{graph.cells() - 1,
            -1,
            places,
            graph.cells(),
            graph.masks.planes[0].data(),
            {},
            graph.masks.bits(graph.layout.goal()),
            graph.masks.bits(graph.layout.start())};
  for (const Link& link : graph.automaton.links) {
    if (link.offset != Move{}) half.shifts[link.bit] = -graph.shift(link);
  }
  return half;
}

bool repeats_a_step(const Automaton& automaton) {
  return std::ranges::adjacent_find(automaton.links, {}, &Link::bit) != automaton.links.end();
}

/// A state's count in what a scan holds for a cell.
template <class Value>
Value count_in(const Value& value, uint32_t /*state*/) {
  return value;
}
template <class Value>
Value count_in(const std::vector<Value>& values, uint32_t state) {
  return state < values.size() ? values[state] : Value{};
}

/// The two halves sum in `sums`, which are the ring itself or vectors of it.
template <size_t kSteps, class Ring, class Sums>
std::optional<Number> scan_in(const Ring& ring, const std::array<Sums, 2>& sums, const Graph& graph, Job& job) {
  const int64_t cells = graph.cells(), upper = graph.rows() / 2 * graph.cols(), farthest = farthest_shift(graph);
  Buffer<uint8_t> entries(upper);
  const Half lower = from_the_end(graph, cells - upper);
  const std::array halves{Half{0, 1, upper, upper, entries.data(), lower.shifts, lower.totalled, lower.seeds}, lower};
  std::array<std::optional<Scanner<Sums, kSteps>>, 2> scanners;
  std::atomic<bool> looped = false;
  const double seconds = kSecondsPerScannedCell * graph.nodes() * (std::is_same_v<Ring, Exact> ? 5 : 1);
  job.for_each(halves.size(), seconds, [&](size_t side) {
    if (side == 0) static_cast<void>(Exits(graph).reversed(graph, entries, job.isa()));
    if (!scanners[side].emplace(sums[side], halves[side], farthest, job).run(looped)) looped = true;
  });
  if (looped) return std::nullopt;

  typename Ring::Value total = count_in(scanners[0]->total(), 0);
  ring.add(total, count_in(scanners[1]->total(), 0));
  for (auto cell = static_cast<uint32_t>(std::max<int64_t>(0, upper - farthest)); cell < upper; ++cell) {
    for (const Link& link : graph.automaton.links) {
      if (!graph.exists(link, cell) || cell + graph.shift(link) < upper) continue;
      ring.add_product(total, count_in(scanners[0]->at_cell(cell), link.from),
                       count_in(scanners[1]->at_cell(cell + graph.shift(link)), link.to));
    }
  }
  return ring.number(std::move(total));
}

}  // namespace

std::optional<Number> scan_total(const Graph& graph, const Arithmetic& arithmetic, Job& job) {
  return with_ring(arithmetic, [&]<class Ring>(const Ring& ring) {
    if (Exits::applies(graph) && !repeats_a_step(graph.automaton)) {
      const std::array sums{ring, ring};
      return graph.layout.steps <= 4 ? scan_in<4>(ring, sums, graph, job) : scan_in<8>(ring, sums, graph, job);
    }
    const StateFeeds forward(graph, Direction::forward);
    const StateFeeds backward(graph, Direction::backward);
    const std::vector<typename Ring::Value> zeros(graph.automaton.states.size());
    const std::array<StateVectors<Ring>, 2> sums{{{ring, &forward, zeros.data()}, {ring, &backward, zeros.data()}}};
    return scan_in<8>(ring, sums, graph, job);
  });
}

}  // namespace gridpaths
