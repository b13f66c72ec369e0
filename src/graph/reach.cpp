#include "graph/reach.hpp"

#include "graph/sums.hpp"
#include "model/predecessors.hpp"
#include "number/rings/boolean.hpp"

namespace gridpaths {
namespace {

template <class Seed, class Spread>
NodeSet flood(const Graph& graph, Job& job, Seed seed, Spread spread) {
  afford({1e-8 * graph.nodes(), graph.nodes()}, job.runtime(), "use a smaller grid, or fewer turn and via options");
  NodeSet found(static_cast<size_t>(graph.nodes()));
  Buffer<Node> pending;
  uint64_t visited = 0;
  const auto find = [&](Node node) {
    if (found.insert(graph.index(node))) pending.push_back(node);
  };
  seed([&](Node first) {
    for (find(first); !pending.empty();) {
      job.tick_rarely(++visited, found.size);
      const Node node = pending.back();
      pending.pop_back();
      spread(node, [&](const Link& /*link*/, Node next) { find(next); });
    }
  });
  return found;
}

/// For one state and fixed steps: 64 cells at a time, from the last to the first. A word that gains cells reopens the
/// later words that lead to it, which can happen to each at most 64 times.
class WordFlood {
 public:
  WordFlood(const Graph& graph, Job& job)
      : job_(job), cells_(graph.cells()), leads_(cells_with(graph, graph.layout.goal(), job)) {
    for (const Link& link : graph.automaton.links) {
      if (link.offset != Move{}) steps_.push_back({graph.shift(link), cells_with(graph, link.bit, job)});
    }
    for (const Step& step : steps_) {
      if (std::abs(step.shift) < 64) short_steps_.push_back(&step);
      only_forward_ = only_forward_ && step.shift > 0;
    }
  }

  NodeSet run() {
    const auto words = static_cast<int64_t>(leads_.words.size());
    uint64_t visits = 0;
    std::vector<int64_t> pending;
    for (int64_t front = words; front-- > 0;) {
      for (pending.push_back(front); !pending.empty(); job_.tick_rarely(++visits, words)) {
        const int64_t word = pending.back();
        pending.pop_back();
        if (!grow(word) || only_forward_) continue;
        for (const Step& step : steps_) {
          for (const int64_t source : {(64 * word - step.shift) >> 6, (64 * word + 63 - step.shift) >> 6}) {
            if (source >= front && source < words && (arrivals(source, step) & ~leads_.words[source]) != 0)
              pending.push_back(source);
          }
        }
      }
    }
    return std::move(leads_);
  }

 private:
  struct Step {
    int64_t shift;
    NodeSet sources;
  };

  /// The cells of a word from which the step leads on.
  [[nodiscard]] uint64_t arrivals(int64_t word, const Step& step) const {
    const int64_t first = 64 * word + step.shift;
    return first <= -64 || first >= cells_ ? 0 : step.sources.words[word] & leads_.word_from(first);
  }

  bool grow(int64_t word) {
    const uint64_t old = leads_.words[word];
    uint64_t now = old;
    for (const Step& step : steps_) now |= arrivals(word, step);
    uint64_t may_gain = 0;
    for (const Step* const step : short_steps_) may_gain |= step->sources.words[word];
    for (uint64_t before = old; now != before && (may_gain & ~now) != 0;) {
      before = now;
      for (const Step* const short_step : short_steps_) {
        const Step& step = *short_step;
        // Short steps repeat within the word, so they are followed 1, 2, 4 and more times over.
        uint64_t sources = step.sources.words[word] & ~now;
        if (sources == 0) continue;
        for (int64_t far = step.shift; far > 0 && far < 64 && sources != 0; far *= 2) {
          now |= sources & now >> far;
          sources &= sources >> far;
        }
        for (int64_t far = -step.shift; far > 0 && far < 64 && sources != 0; far *= 2) {
          now |= sources & now << far;
          sources &= sources << far;
        }
      }
    }
    leads_.words[word] = now;
    return now != old;
  }

  Job& job_;
  int64_t cells_;
  NodeSet leads_;
  std::vector<Step> steps_;
  std::vector<const Step*> short_steps_;  ///< which can stay within a word
  bool only_forward_ = true;
};

}  // namespace

NodeSet cells_with(const Graph& graph, int bit, Job& job) {
  NodeSet cells(graph.cells());
  mask_kernels(job.isa()).pack(graph.masks.bits(bit), 0, graph.cells(),
                               reinterpret_cast<uint16_t*>(cells.words.data()));
  return cells;
}

NodeSet leading_to_goals(const Graph& graph, Job& job) {
  if (graph.automaton.states.size() == 1 && graph.automaton.states[0].accepts && graph.reach.empty())
    return WordFlood(graph, job).run();
  if (const std::optional<CellOrder> board = Exits::applies(graph) ? CellOrder::of(graph, job) : std::nullopt) {
    const Counts<uint8_t> flags = flow(Boolean(), *board, Direction::backward, job);
    NodeSet leads(graph.cells());
    mask_kernels(job.isa()).pack({flags.values().data(), 1}, 0, graph.cells(),
                                 reinterpret_cast<uint16_t*>(leads.words.data()));
    return leads;
  }
  const Predecessors predecessors(graph);
  return flood(
      graph, job, [&](auto find) { graph.each_end(find); },
      [&](Node node, auto visit) { predecessors.each(node, visit); });
}

NodeSet reached_from_starts(const Graph& graph, Job& job) {
  return flood(
      graph, job, [&](auto find) { graph.each_start(find); },
      [&](Node node, auto visit) { graph.each_link(node, visit); });
}

bool reaches_little(const Graph& graph, const PathFilter* filter, int64_t so_many) {
  constexpr double kMostNodes = 4e9;
  if (graph.nodes() > kMostNodes) return false;
  const auto limit = static_cast<size_t>(graph.nodes() / static_cast<double>(so_many) + 64);
  NodeSet seen(static_cast<size_t>(graph.nodes()));
  Buffer<Node> found;
  const auto find = [&](Node node) {
    if (found.size() < limit && seen.insert(graph.index(node))) found.push_back(node);
  };
  constexpr int64_t kPiece = 1 << 12;
  for (int64_t first = 0; first < graph.cells() && found.size() < limit; first += kPiece) {
    graph.masks.each_with(graph.layout.start(), first, std::min(graph.cells(), first + kPiece), [&](int64_t cell) {
      if (const Node start{static_cast<uint32_t>(cell), graph.automaton.initial};
          filter == nullptr || filter->starts(start))
        find(start);
    });
  }
  for (size_t i = 0; i < found.size() && found.size() < limit; ++i) {
    graph.each_link(found[i], [&, from = found[i]](const Link& link, Node next) {
      if (filter == nullptr || filter->keeps(from, link, next)) find(next);
    });
  }
  return found.size() < limit;
}

}  // namespace gridpaths
