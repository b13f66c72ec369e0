// Counts row by row, on a graph whose links never lead to an earlier row. Within a row, each state may have its own
// direction, as with moves left, right and down that never turn back.
#include "model/transpose.hpp"
#include "number/rings.hpp"
#include "plan/planner.hpp"

namespace gridpaths {
namespace {

struct RowScan {
  /// Nothing if states of one row feed each other, or one goes both ways.
  static std::optional<RowScan> of(const Automaton& automaton);

  template <class Ring>
  Number total_in(const Ring& ring, const Graph& graph, Job& job) const;

  int64_t row_sign = 1, depth = 0;
  std::vector<uint32_t> order;  ///< each state after those that it leads to within a row
};

/// A link within a row and a state.
struct Chain {
  Bits exits;
  int64_t right;
};

bool is_chain(const Link& link) { return link.offset.down == 0 && link.from == link.to; }

template <class Ring, class Value>
void add_row(const Ring ring, Value* __restrict own, const Value* __restrict other, Bits exits, int64_t right,
             int64_t cols) {
  for (int64_t col = std::max<int64_t>(0, -right), end = std::min(cols, cols - right); col < end; ++col)
    add_if(ring, (exits.plane[col] & exits.bit) != 0, own[col], other[col + right]);
}

template <class Ring, class Value>
void follow_chains(const Ring ring, Value* own, std::span<const Chain> chains, int64_t cols) {
  const int64_t step = chains[0].right > 0 ? -1 : 1;
  if constexpr (std::is_integral_v<Value>) {
    // The usual case keeps the last value in a register.
    if (const Bits exits = chains[0].exits; chains.size() == 1 && chains[0].right == -step) {
      Value last = 0;
      for (int64_t left = cols, col = step > 0 ? 0 : cols - 1; left > 0; --left, col += step) {
        add_if(ring, (exits.plane[col] & exits.bit) != 0, own[col], last);
        last = own[col];
      }
      return;
    }
  }
  for (int64_t left = cols, col = step > 0 ? 0 : cols - 1; left > 0; --left, col += step) {
    for (const Chain& chain : chains) {
      if ((chain.exits.plane[col] & chain.exits.bit) != 0) ring.add(own[col], own[col + chain.right]);
    }
  }
}

std::optional<RowScan> RowScan::of(const Automaton& automaton) {
  RowScan scan;
  const auto rises = [](const Link& link) { return link.offset.down < 0; };
  scan.row_sign = std::ranges::any_of(automaton.links, rises) ? -1 : 1;
  std::vector<std::vector<uint32_t>> sources(automaton.states.size());
  std::vector<int64_t> waiting(sources.size()), heading(sources.size());
  for (const Link& link : automaton.links) {
    if (link.offset.down * scan.row_sign < 0) return std::nullopt;
    scan.depth = std::max(scan.depth, std::abs(link.offset.down));
    if (is_chain(link) &&
        (link.offset.right == 0 || std::exchange(heading[link.from], link.offset.right) * link.offset.right < 0))
      return std::nullopt;
    if (link.offset.down == 0 && !is_chain(link)) {
      sources[link.to].push_back(link.from);
      ++waiting[link.from];
    }
  }
  for (uint32_t state = 0; state < sources.size(); ++state) {
    if (waiting[state] == 0) scan.order.push_back(state);
  }
  for (size_t done = 0; done < scan.order.size(); ++done) {
    for (const uint32_t source : sources[scan.order[done]]) {
      if (--waiting[source] == 0) scan.order.push_back(source);
    }
  }
  return scan.order.size() == sources.size() ? std::optional(std::move(scan)) : std::nullopt;
}

/// The values are the paths to the goals.
template <class Ring>
Number RowScan::total_in(const Ring& ring, const Graph& graph, Job& job) const {
  using Value = typename Ring::Value;
  const int64_t cols = graph.cols();
  Values<Ring> values((depth + 1) * order.size() * cols);
  const auto row_of = [&](int64_t row, uint32_t state) {
    return &values[(row % (depth + 1) * order.size() + state) * cols];
  };
  const Value zero{};
  Value total{};
  std::vector<Chain> chains;
  for (int64_t done = 0; done < graph.rows(); ++done) {
    const int64_t row = row_sign > 0 ? graph.rows() - 1 - done : done, first = row * cols;
    for (const uint32_t state : order) {
      job.tick(static_cast<double>(done) / static_cast<double>(graph.rows()));
      Value* const own = row_of(row, state);
      std::fill_n(own, cols, zero);
      if (graph.automaton.states[state].accepts)
        graph.masks.each_with(graph.layout.goal(), first, first + cols,
                              [&](int64_t cell) { own[cell - first] = ring.one(); });
      chains.clear();
      for (const Link& link : graph.automaton.links_from(state)) {
        const int64_t target = row + link.offset.down;
        if (is_chain(link)) {
          chains.push_back({graph.masks.bits(link.bit, first), link.offset.right});
        } else if (target >= 0 && target < graph.rows()) {
          // Where a link always exists, it does so on the free cells, since no path stands elsewhere.
          add_row(ring, own, row_of(target, link.to),
                  graph.masks.bits(link.bit == Link::kAlways ? graph.layout.free() : link.bit, first),
                  link.offset.right, cols);
        }
      }
      if (!chains.empty()) follow_chains(ring, own, std::span<const Chain>(chains), cols);
    }
    graph.masks.each_with(graph.layout.start(), first, first + cols,
                          [&](int64_t cell) { ring.add(total, row_of(row, graph.automaton.initial)[cell - first]); });
  }
  return ring.number(std::move(total));
}

Bid<Fraction> total(Task& task) {
  if (task.lengths || task.model.rule->scaled) return std::nullopt;
  const Automaton& automaton = task.automaton();
  std::optional<RowScan> scan = RowScan::of(automaton);
  const bool turned = !scan;
  if (turned) scan = RowScan::of(transposed(automaton));
  if (!scan) return std::nullopt;
  const Shape& shape = task.model.shape();
  const auto rows = static_cast<double>(turned ? shape.cols : shape.rows);
  const double words = task.words();
  const double per_cell = task.is_exact() ? 1e-8 + 0.5e-9 * words : words > 1 ? 2.5e-9 : 0.6e-9;
  const double per_link = shape.cells() * per_cell + 2e-8 * rows;
  const double values = task.nodes() / rows * static_cast<double>(scan->depth + 1);
  const auto run = [&task, turned, rows_scan = std::move(*scan)] {
    if (turned) transpose(task.graph());
    return Fraction{with_adding_ring(
        task.arithmetic, [&](const auto& ring) { return rows_scan.total_in(ring, task.graph(), task.job); })};
  };
  return {{"no move leads back to an earlier row, so a few rows at a time are enough",
           {per_link * static_cast<double>(automaton.links.size()), values * (8 * words + (task.is_exact() ? 32 : 0))},
           run}};
}

}  // namespace

extern const EngineKind rows_engine{.name = Engine::rows, .total = total};

}  // namespace gridpaths
