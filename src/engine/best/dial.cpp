// Dial's search. A cell keeps one word for all its states, and a state is dropped where another that came no later
// serves as well.
#include <algorithm>
#include <bit>

#include "engine/best/findings.hpp"

namespace gridpaths {
namespace {

// Nodes are fetched this many places ahead of their turn.
constexpr size_t kAhead = 12;

/// A ring of buckets.
class Buckets {
 public:
  explicit Buckets(uint32_t most_cost)
      : ends_(std::max<size_t>(64, std::bit_ceil(most_cost + 1))), nodes_(ends_.size()), used_(ends_.size() / 64) {}

  [[gnu::always_inline]] void push(uint32_t distance, Node node) {
    const size_t bucket = distance & (ends_.size() - 1);
    End& end = ends_[bucket];
    if (end.next == end.limit) make_room(bucket);
    *end.next++ = node;
  }

  /// Empties the nearest bucket from `distance` on, and moves that to it. Its nodes last until the next push.
  std::optional<std::span<const Node>> pop(uint32_t& distance) {
    const size_t first = distance & (ends_.size() - 1);
    for (size_t turn = 0; turn <= used_.size(); ++turn) {
      const size_t word = (first / 64 + turn) & (used_.size() - 1);
      const uint64_t bits = used_[word] & ~uint64_t{0} << (turn == 0 ? first % 64 : 0);
      if (bits == 0) continue;
      const size_t bucket = 64 * word + std::countr_zero(bits);
      distance += (bucket - first) & (ends_.size() - 1);
      used_[word] &= ~(uint64_t{1} << bucket % 64);
      return std::span<const Node>(nodes_[bucket].data(), std::exchange(ends_[bucket], {}).next);
    }
    return std::nullopt;
  }

 private:
  struct End {
    Node* next = nullptr;
    Node* limit = nullptr;
  };

  [[gnu::noinline]] void make_room(size_t bucket) {
    std::vector<Node>& nodes = nodes_[bucket];
    const size_t size = ends_[bucket].next == nullptr ? 0 : nodes.size();
    if (size == nodes.size()) nodes.resize(2 * size + 16);
    ends_[bucket] = {nodes.data() + size, nodes.data() + nodes.size()};
    used_[bucket / 64] |= uint64_t{1} << bucket % 64;
  }

  std::vector<End> ends_;
  std::vector<std::vector<Node>> nodes_;
  std::vector<uint64_t> used_;
};

/// All that the search knows of a cell, in one piece, since its time goes on fetching them.
template <class States, class Traits>
struct Place {
  States closed;     ///< a bit for each state that is settled, or needless
  Traits traits;     ///< a bit for each step that leaves it, one for a goal, and above those its kind
  uint32_t nearest;  ///< the least distance at which any state has been reached
};

template <class States, class Traits>
class Dial {
 public:
  Dial(Task& task, const PricedTable& table, Sought sought, uint32_t most_cost)
      : job_(task.job),
        table_(table),
        sought_(sought),
        places_(task.graph().cells()),
        buckets_(most_cost),
        found_(task, table, sought) {
    const Graph& graph = task.graph();
    fill_places(graph);
    for (const Step& step : task.model.steps) shifts_.push_back(step.offset.down * graph.cols() + step.offset.right);
    row_ = graph.cols();
    // All the best paths are wanted, ties included, so then a state only yields to one that is strictly nearer.
    const bool keeps_ties = sought == Sought::paths;
    slack_ = table.slack + (keeps_ties ? 1 : 0);
    for (size_t state = 0; state < table.states; ++state) {
      const auto covered = static_cast<States>(table.covers[state]);
      on_settling_[state] = keeps_ties ? States{1} << state : covered;
      on_leaving_[state] = table.least_cost == 0 ? 0 : covered;
    }
  }

  std::optional<Findings> run(const std::vector<PricedStart>& starts) {
    for (const auto& [start, cost] : starts) buckets_.push(cost, start);
    uint64_t done = 0;
    for (uint32_t distance = 0; const std::optional<std::span<const Node>> nodes = buckets_.pop(distance);) {
      if (found_.is_past(distance)) break;
      if (distance > kFarthest) return std::nullopt;
      if (const uint64_t before = std::exchange(done, done + nodes->size()); before >> 14 != done >> 14)
        job_.tick(static_cast<double>(done) / static_cast<double>(done + places_.size()));
      settle(*nodes, distance);
      if (sought_ == Sought::paths) {
        for (const Node node : front_) places_[node.cell].closed |= on_leaving_[node.state];
      }
      leave(distance);
    }
    return std::move(found_);
  }

 private:
  using Own = Place<States, Traits>;

  struct Reached {
    Node node;
    uint32_t distance;
  };

  void fill_places(const Graph& graph) {
    const size_t steps = table_.steps;
    const Bits goals = graph.masks.bits(graph.layout.goal());
    const uint8_t* const first = graph.masks.planes[0].data();
    const uint16_t* const kinds = table_.kind_of_cell.data();
    const std::span<Own> places(places_.data(), places_.size());
    const uint32_t exits = (1U << steps) - 1;
    for (size_t cell = 0; cell < places.size(); ++cell) {
      const uint32_t above = 2 * kinds[cell] + ((goals.plane[cell] & goals.bit) != 0 ? 1 : 0);
      places[cell] = {0, static_cast<Traits>(above << steps | (first[cell] & exits)), 2 * kFarthest};
    }
    for (size_t plane = 1; 8 * plane < steps; ++plane) {
      for (size_t cell = 0; cell < places.size(); ++cell)
        places[cell].traits |= uint32_t{graph.masks.planes[plane][cell]} << 8 * plane & exits;
    }
  }

  /// Keeps the nodes that are still of use, as the front.
  void settle(std::span<const Node> nodes, uint32_t distance) {
    front_.reset(nodes.size() + 1);
    Node* kept = front_.data();
    Own* const places = places_.data();
    const uint32_t slack = slack_;
    for (size_t i = 0; i < nodes.size(); ++i) {
      __builtin_prefetch(&places[nodes[std::min(i + kAhead, nodes.size() - 1)].cell]);
      const Node node = nodes[i];
      Own& place = places[node.cell];
      const bool is_new = ((place.closed >> node.state & 1) == 0) & (distance <= place.nearest + slack);
      place.closed |= on_settling_[node.state];
      *kept = node;
      kept += is_new ? 1 : 0;
    }
    front_.resize(kept - front_.data());
  }

  /// Whether a move is of use is hard to predict, so it is listed either way, and the list grows only if it is.
  [[gnu::noinline]] void leave(uint32_t distance) {
    Own* const places = places_.data();
    const std::span<const uint32_t> shifts = shifts_;
    const std::span<const Node> front(front_.data(), front_.size());
    const size_t kinds = table_.kinds;
    const size_t kind_shift = shifts.size() + 1;
    const uint32_t slack = slack_;
    moves_.reset(front.size() * shifts.size() + 1);
    Reached* listed = moves_.data();
    for (size_t i = 0; i < front.size(); ++i) {
      const int64_t later = front[std::min(i + kAhead, front.size() - 1)].cell;
      __builtin_prefetch(&places[std::max<int64_t>(later - row_, 0)]);
      __builtin_prefetch(&places[std::min<int64_t>(later + row_, places_.size())]);
      const Node node = front[i];
      uint32_t traits = places[node.cell].traits;
      const bool on_goal = (traits >> shifts.size() & 1) != 0;
      if (on_goal || sought_ == Sought::paths) found_.settle(node, distance, on_goal);
      const PricedTable::Entry* entries = table_.from(node.state, traits >> kind_shift);
      for (const uint32_t shift : shifts) {
        const uint32_t to = node.cell + (shift & (0 - (traits & 1)));
        const Own& place = places[to];
        const PricedTable::Entry entry = entries[place.traits >> kind_shift];
        const uint32_t further = distance + entry.cost;
        *listed = {{to, entry.state}, further};
        listed += traits & entry.exists & (further < place.nearest + slack) & ~(place.closed >> entry.state);
        traits >>= 1;
        entries += kinds;
      }
    }
    for (const Reached& move : std::span(moves_.data(), listed)) {
      places[move.node.cell].nearest = std::min(places[move.node.cell].nearest, move.distance);
      buckets_.push(move.distance, move.node);
    }
  }

  Job& job_;
  const PricedTable& table_;
  Sought sought_;
  Buffer<Own> places_;
  std::vector<uint32_t> shifts_;
  int64_t row_ = 0;
  uint32_t slack_ = 0;
  std::array<States, PricedTable::kMostStates> on_settling_{}, on_leaving_{};
  Buckets buckets_;
  Buffer<Node> front_;
  Buffer<Reached> moves_;
  Findings found_;
};

}  // namespace

std::optional<Findings> search_by_buckets(Task& task, const PricedTable& table, const std::vector<PricedStart>& starts,
                                          Sought sought) {
  const uint32_t most_cost = std::max(table.most_cost, std::ranges::max(starts, {}, &PricedStart::second).second);
  const size_t bits = table.steps + 1 + std::bit_width(table.kinds - 1);
  if (table.states <= 16 && bits <= 16) return Dial<uint16_t, uint16_t>(task, table, sought, most_cost).run(starts);
  return bits <= 32 ? Dial<uint64_t, uint32_t>(task, table, sought, most_cost).run(starts) : std::nullopt;
}

}  // namespace gridpaths
