// Two scans meet at the middle row. One counts the paths from the starts that have not yet left the upper half; the
// other counts all paths to the goals from the lower half. Each path that crosses is a product at its first crossing.
#include "engine/scan/scan.hpp"

#include <array>
#include <atomic>

#include "engine/scan/scanner.hpp"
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
  for (const Link& link : graph.automaton.links) half.shifts[link.bit] = -graph.shift(link);
  return half;
}

template <size_t kSteps, class Ring>
std::optional<Number> scan_in(const Ring& ring, const Graph& graph, Job& job) {
  const int64_t cells = graph.cells(), upper = graph.rows() / 2 * graph.cols(), farthest = farthest_shift(graph);
  Buffer<uint8_t> entries(upper);
  const Half lower = from_the_end(graph, cells - upper);
  const std::array halves{Half{0, 1, upper, upper, entries.data(), lower.shifts, lower.totalled, lower.seeds}, lower};
  std::array<std::optional<Scanner<Ring, kSteps>>, 2> scanners;
  std::atomic<bool> looped = false;
  const double seconds = kSecondsPerScannedCell * static_cast<double>(cells) * (std::is_same_v<Ring, Exact> ? 5 : 1);
  job.for_each(halves.size(), seconds, [&](size_t side) {
    if (side == 0) static_cast<void>(Exits(graph).reversed(graph, entries, job.isa()));
    if (!scanners[side].emplace(ring, halves[side], farthest, job).run(looped)) looped = true;
  });
  if (looped) return std::nullopt;

  typename Ring::Value total = scanners[0]->total();
  ring.add(total, scanners[1]->total());
  for (int64_t cell = std::max<int64_t>(0, upper - farthest); cell < upper; ++cell) {
    graph.each_link({static_cast<uint32_t>(cell), 0}, [&](const Link& /*link*/, Node target) {
      if (target.cell >= upper) ring.add_product(total, scanners[0]->at_cell(cell), scanners[1]->at_cell(target.cell));
    });
  }
  return ring.number(std::move(total));
}

}  // namespace

std::optional<Number> scan_total(const Graph& graph, const Arithmetic& arithmetic, Job& job) {
  return with_ring(arithmetic, [&](const auto& ring) {
    return graph.layout.steps <= 4 ? scan_in<4>(ring, graph, job) : scan_in<8>(ring, graph, job);
  });
}

}  // namespace gridpaths
