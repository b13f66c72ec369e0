// Two scans meet at the middle row. One counts the paths from the starts that have not yet left the upper half; the
// other counts all paths to the goals from the lower half. Each path that crosses is a product at its first crossing.
#include "engine/scan/scan.hpp"

#include <array>
#include <atomic>

#include "engine/scan/scanner.hpp"

namespace gridpaths {
namespace {

constexpr double kSecondsPerCell = 3e-9;

/// Whether there is a path, and then how many starts have one.
struct Reach {
  using Value = uint64_t;

  static Value one() { return 1; }
  static void add(Value& total, Value term) { total |= term; }
  static void tally(Value& total, Value term) { total += term; }
};

Method method_of(const Graph& graph, double words) {
  const auto cells = static_cast<double>(graph.cells());
  return {Engine::scan, "the moves need no state, so cells can be settled nearly in reading order",
          cells * (kSecondsPerCell + 0.5e-9 * (words - 1)), 3 * cells + 64 * words * static_cast<double>(graph.cols())};
}

int64_t farthest_shift(const Graph& graph) {
  int64_t farthest = 0;
  for (const Link& link : graph.machine.links) farthest = std::max(farthest, std::abs(graph.shift(link)));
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
  for (const Link& link : graph.machine.links) half.shifts[link.bit] = -graph.shift(link);
  return half;
}

template <size_t kSteps, class Ring>
std::optional<Number> scan_in(const Ring& ring, const Graph& graph, Job& job) {
  const int64_t cells = graph.cells(), upper = graph.rows() / 2 * graph.cols(), farthest = farthest_shift(graph);
  Buffer<uint8_t> entries(upper);
  const Half lower = from_the_end(graph, cells - upper);
  const std::array halves{Half{0, 1, upper, upper, entries.data(), lower.shifts, lower.totalled, lower.seeds}, lower};
  std::array<std::optional<Scanner<Ring, kSteps>>, 2> scanners;
  std::atomic<size_t> next = 0;
  std::atomic<bool> looped = false;
  const double seconds = kSecondsPerCell * static_cast<double>(cells) * (std::is_same_v<Ring, Exact> ? 5 : 1);
  job.in_parallel(job.threads_for(seconds, 2), [&](Job::Worker& /*worker*/) {
    for (size_t side = next++; side < halves.size(); side = next++) {
      for (const Link& link : side == 0 ? graph.machine.links_from(0) : std::span<const Link>()) {
        const int64_t shift = graph.shift(link), begin = std::max<int64_t>(0, shift),
                      end = std::min(upper, upper + shift);
        if (begin < end)
          mask_kernels(job.isa()).mark(&entries[begin], Masks::in_byte(link.bit),
                                       graph.masks.bits(link.bit, begin - shift), end - begin);
      }
      if (!scanners[side].emplace(ring, halves[side], farthest, job).run(looped)) looped = true;
    }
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

bool scan_applies(const Graph& graph) {
  const auto stays = [](const Link& link) { return link.offset == Move{}; };
  return graph.machine.states.size() == 1 && graph.machine.states[0].accepts && graph.layout.steps <= 8 &&
         graph.reach.empty() && std::ranges::none_of(graph.machine.links, stays);
}

bool reaches_little(const Graph& graph) {
  // A search takes about ten times as long for a cell as a scan. This gives up long before it costs as much as either.
  const auto limit = static_cast<size_t>(graph.cells() / 256 + 64);
  Buffer<uint64_t> seen(graph.cells() / 64 + 1);
  Buffer<Node> found;
  const auto find = [&](Node node) {
    uint64_t& word = seen[node.cell / 64];
    if ((word >> node.cell % 64 & 1) == 0 && found.size() < limit)
      word |= uint64_t{1} << node.cell % 64, found.push_back(node);
  };
  graph.each_start(find);
  for (size_t i = 0; i < found.size() && found.size() < limit; ++i)
    graph.each_link(found[i], [&](const Link& /*link*/, Node next) { find(next); });
  return found.size() < limit;
}

std::optional<uint64_t> scan_reachable(const Graph& graph, Job& job) {
  begin(method_of(graph, 1), Arithmetic::approximate(), job);
  const auto run = [&](auto scanner) { return scanner.run(false) ? std::optional(scanner.total()) : std::nullopt; };
  const Half all = from_the_end(graph, graph.cells());
  return graph.layout.steps <= 4 ? run(Scanner<Reach, 4>({}, all, farthest_shift(graph), job))
                                 : run(Scanner<Reach, 8>({}, all, farthest_shift(graph), job));
}

std::optional<Number> scan_total(const Graph& graph, const Arithmetic& arithmetic, Job& job) {
  begin(method_of(graph, words_of(arithmetic, static_cast<double>(graph.rows() + graph.cols()))), arithmetic, job);
  return with_ring(arithmetic, [&](const auto& ring) {
    return graph.layout.steps <= 4 ? scan_in<4>(ring, graph, job) : scan_in<8>(ring, graph, job);
  });
}

}  // namespace gridpaths
