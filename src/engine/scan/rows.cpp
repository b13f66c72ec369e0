#include "engine/scan/rows.hpp"

namespace gridpaths {
namespace {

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

}  // namespace

std::optional<RowScan> RowScan::of(const Automaton& automaton) {
  RowScan scan;
  const auto rises = [](const Link& link) { return link.offset.down < 0; };
  scan.row_sign_ = std::ranges::any_of(automaton.links, rises) ? -1 : 1;
  std::vector<std::vector<uint32_t>> sources(automaton.states.size());
  std::vector<int64_t> waiting(sources.size()), heading(sources.size());
  for (const Link& link : automaton.links) {
    if (link.offset.down * scan.row_sign_ < 0) return std::nullopt;
    scan.depth_ = std::max(scan.depth_, std::abs(link.offset.down));
    if (is_chain(link) &&
        (link.offset.right == 0 || std::exchange(heading[link.from], link.offset.right) * link.offset.right < 0))
      return std::nullopt;
    if (link.offset.down == 0 && !is_chain(link)) sources[link.to].push_back(link.from), ++waiting[link.from];
  }
  for (uint32_t state = 0; state < sources.size(); ++state) {
    if (waiting[state] == 0) scan.order_.push_back(state);
  }
  for (size_t done = 0; done < scan.order_.size(); ++done) {
    for (const uint32_t source : sources[scan.order_[done]]) {
      if (--waiting[source] == 0) scan.order_.push_back(source);
    }
  }
  return scan.order_.size() == sources.size() ? std::optional(std::move(scan)) : std::nullopt;
}

Number RowScan::total(const Graph& graph, const Arithmetic& arithmetic, Job& job) const {
  const double words =
      words_per_value(arithmetic, static_cast<double>(graph.rows() + graph.cols()) * graph.automaton.growth());
  const double seconds =
      1e-9 * words * static_cast<double>(graph.cells()) * static_cast<double>(graph.automaton.links.size());
  const double values = graph.nodes() / static_cast<double>(graph.rows()) * static_cast<double>(depth_ + 1);
  begin({Engine::scan, "no move leads back to an earlier row, so a few rows at a time are enough", seconds,
         16 * words * values},
        arithmetic, job);
  return with_adding_ring(arithmetic, [&](const auto& ring) { return total_in(ring, graph, job); });
}

/// The values are the paths to the goals.
template <class Ring>
Number RowScan::total_in(const Ring& ring, const Graph& graph, Job& job) const {
  using Value = typename Ring::Value;
  const int64_t cols = graph.cols();
  Values<Ring> values((depth_ + 1) * order_.size() * cols);
  const auto row_of = [&](int64_t row, uint32_t state) {
    return &values[(row % (depth_ + 1) * order_.size() + state) * cols];
  };
  const Value zero{};
  Value total{};
  std::vector<Chain> chains;
  for (int64_t done = 0; done < graph.rows(); ++done) {
    const int64_t row = row_sign_ > 0 ? graph.rows() - 1 - done : done, first = row * cols;
    for (const uint32_t state : order_) {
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

}  // namespace gridpaths
