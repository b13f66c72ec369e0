#include "engine/avoiding/hashed/frontier.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "base/message.hpp"

namespace gridpaths::avoiding {
namespace {

// A slot's byte is one of these two, or twice the name of the far end, plus one at the head of a piece with a
// direction.
constexpr uint8_t kUntouched = 0, kFull = 1;
constexpr unsigned kStartName = 1, kGoalName = 2, kFirstSlotName = 3;
// A ring has no start, and uses that flag to say that it has an edge.
constexpr uint8_t kStarted = 1, kEnded = 2, kDone = 4;
// A length that is sure to be right in the end is forgotten.
constexpr uint32_t kAnyLength = UINT32_MAX;

bool counts_moves(const Decisions& decisions) {
  return decisions.lengths.least > 0 || decisions.lengths.most != UINT64_MAX;
}

/// The slots, a byte of flags, and if they matter the moves and the sum of the tallies.
template <size_t kWords>
struct Key {
  std::array<uint64_t, kWords> words;

  uint8_t& operator[](size_t byte) { return reinterpret_cast<uint8_t*>(words.data())[byte]; }
  const uint8_t& operator[](size_t byte) const { return reinterpret_cast<const uint8_t*>(words.data())[byte]; }
  template <class T>
  [[nodiscard]] T read(size_t byte) const {
    T value;
    std::memcpy(&value, &(*this)[byte], sizeof value);
    return value;
  }
  template <class T>
  void write(size_t byte, T value) {
    std::memcpy(&(*this)[byte], &value, sizeof value);
  }
  [[nodiscard]] uint64_t hash() const {
    uint64_t mixed = 0;
    for (const uint64_t word : words) mixed = ((mixed ^ mixed >> 29) + word) * 0x9E3779B97F4A7C15;
    return (mixed ^ mixed >> 32) * 0xD6E8FEB86659FD93;
  }
  [[nodiscard]] bool equals(const Key& other) const {
    uint64_t difference = 0;
    for (size_t word = 0; word < kWords; ++word) difference |= words[word] ^ other.words[word];
    return difference == 0;
  }
};

/// What one branch of one decision does to a state. It holds copies, so that no store to a key can change them.
template <class Key>
struct Transition {
  Decision::Kind kind;
  size_t branch;
  Decision::Side from, to;
  bool may_finish, is_last_of_kind, cycles, has_length, has_tally;
  uint8_t head;  ///< 1 if pieces have directions
  size_t flags_at;
  Uint128 required_slots;
  uint64_t moves, moves_left;
  int64_t tally;
  Lengths lengths;

  [[nodiscard]] size_t length_at() const { return flags_at + 1; }
  [[nodiscard]] size_t tally_at() const { return length_at() + (has_length ? sizeof(uint32_t) : 0); }

  /// Returns false if no path can come of it.
  bool apply(Key& key) const {
    if (key[flags_at] == kDone) return branch == 0;
    bool whole = false;
    if (branch != 0 && !take(key, whole)) return false;
    if (has_length && !count_moves(key, whole)) return false;
    if (has_tally) key.write(tally_at(), add_tallies(key.template read<int64_t>(tally_at()), tally));
    if (whole) return finish(key);
    if (kind == Decision::Kind::corridor) return settle(key, from) && settle(key, to);
    const bool is_start = kind == Decision::Kind::start;
    return (!is_last_of_kind || (key[flags_at] & (is_start ? kStarted : kEnded)) != 0) &&
           settle(key, is_start ? to : from);
  }

  /// Attaches to a place, and returns the name of the far end of its piece, or 0 if it cannot.
  unsigned attach(Key& key, Decision::Side side, uint8_t wanted_head) const {
    const uint8_t code = key[side.slot];
    if (code == kUntouched) return kFirstSlotName + side.slot;
    if (code == kFull || (code & 1) != wanted_head) return 0;
    key[side.slot] = kFull;
    return code >> 1;
  }

  unsigned attach_end(Key& key, uint8_t flag, unsigned name) const {
    if ((key[flags_at] & flag) != 0) return 0;
    key[flags_at] |= flag;
    return name;
  }

  bool take(Key& key, bool& whole) const {
    // A ring takes its first edge forwards, so that it counts once.
    if (cycles && head != 0 && attach_end(key, kStarted, kStartName) != 0 && branch == 2) return false;
    const unsigned back =
        kind == Decision::Kind::start ? attach_end(key, kStarted, kStartName) : attach(key, from, head);
    const unsigned front = kind == Decision::Kind::goal ? attach_end(key, kEnded, kGoalName) : attach(key, to, 0);
    if (back == 0 || front == 0) return false;
    if (kind == Decision::Kind::corridor && back == kFirstSlotName + to.slot) {
      whole = true;
      return cycles;
    }
    if (back >= kFirstSlotName) key[back - kFirstSlotName] = static_cast<uint8_t>(2 * front);
    if (front >= kFirstSlotName) key[front - kFirstSlotName] = static_cast<uint8_t>(2 * back + head);
    whole = back < kFirstSlotName && front < kFirstSlotName;
    return true;
  }

  bool count_moves(Key& key, bool whole) const {
    const auto before = key.template read<uint32_t>(length_at());
    if (before == kAnyLength) return true;
    const uint64_t now = before + moves;
    const uint64_t at_most = whole ? now : now + moves_left;
    if (now > lengths.most || at_most < lengths.least) return false;
    key.write(length_at(), now >= lengths.least && at_most <= lengths.most ? kAnyLength : static_cast<uint32_t>(now));
    return true;
  }

  bool finish(Key& key) const {
    if (!may_finish) return false;
    for (size_t slot = 0; slot < flags_at; ++slot) {
      if (key[slot] > kFull || (key[slot] == kUntouched && (required_slots >> slot & 1) != 0)) return false;
      key[slot] = kUntouched;
    }
    key[flags_at] = kDone;
    return true;
  }

  /// A place that no path can pass any more is as good as full, and one without decisions leaves the frontier.
  static bool settle(Key& key, Decision::Side side) {
    if (side.remaining >= 2) return true;
    uint8_t& code = key[side.slot];
    if (code == kUntouched && side.required) return false;
    if (code > kFull) return side.remaining != 0;
    code = side.remaining == 0 ? kUntouched : kFull;
    return true;
  }
};

template <size_t kWords>
class HashedFrontier final : public Frontier {
  using State = Key<kWords>;

 public:
  HashedFrontier(const MoveGraph& graph, const Decisions& decisions, Options options, Job& job)
      : graph_(graph),
        decisions_(decisions),
        options_(options),
        job_(job),
        minimizes_(graph.objective != MoveGraph::Objective::none && !options.dearest) {
    keys_.push_back({});
    if (minimizes_) scores_.push_back(graph.objective == MoveGraph::Objective::sum ? 0 : -kEndless);
  }

  [[nodiscard]] size_t size() const override { return keys_.size(); }

  void advance(const Decision& decision, double done, Layer& layer) override {
    layer.states = keys_.size();
    if (options_.notes_untouched) note_untouched(decision, layer);
    clear_table(layer.states * std::ranges::count_if(decision.branches, &Decision::Branch::exists));
    for (size_t branch = 0; branch < decision.branches.size(); ++branch) {
      const Decision::Branch& way = decision.branches[branch];
      const bool open = way.exists && way.cost <= options_.dearest.value_or(kEndless);
      layer.next[branch].reset(open ? layer.states : 0);
      if (open) follow(transition(decision, branch), done, layer.next[branch].data());
    }
    keys_.clear();
    std::swap(keys_, fresh_);
    layer.next_states = keys_.size();
    if (minimizes_) keep_best_ways(decision, layer);
  }

  [[nodiscard]] std::optional<Score> best() const override {
    Score least = kEndless;
    for (size_t state = 0; state < keys_.size(); ++state) {
      if (keys_[state][decisions_.slots] != kDone) continue;
      if (!minimizes_) return graph_.best.value_or(0);
      least = std::min(least, decisions_.score_of(scores_[state]));
    }
    return least != kEndless && least <= graph_.best.value_or(kEndless) ? std::optional(least) : std::nullopt;
  }

  [[nodiscard]] std::vector<Finished> finished() const override {
    std::vector<Finished> found;
    const std::optional<Score> least = best();
    const size_t tally_at = transition({}, 0).tally_at();
    for (uint32_t state = 0; state < keys_.size(); ++state) {
      const State& key = keys_[state];
      if (key[decisions_.slots] == kDone && (!minimizes_ || decisions_.score_of(scores_[state]) == least))
        found.push_back({state, options_.keeps_tallies ? key.template read<int64_t>(tally_at) : 0});
    }
    return found;
  }

  std::vector<uint32_t> absorb(const Frontier& other) override {
    const Buffer<State>& more = static_cast<const HashedFrontier&>(other).keys_;
    clear_table(keys_.size() + more.size());
    for (const State& key : keys_) insert(key, home_of(key));
    std::vector<uint32_t> places;
    for (const State& key : more) places.push_back(insert(key, home_of(key)));
    keys_.clear();
    std::swap(keys_, fresh_);
    return places;
  }

  [[nodiscard]] std::unique_ptr<Frontier> copy() const override {
    auto twin = std::make_unique<HashedFrontier>(graph_, decisions_, options_, job_);
    twin->keys_.assign(keys_.data(), keys_.size());
    twin->scores_.assign(scores_.data(), scores_.size());
    return twin;
  }

 private:
  [[nodiscard]] Transition<State> transition(const Decision& decision, size_t branch) const {
    return {.kind = decision.kind,
            .branch = branch,
            .from = decision.sides[branch == 2 ? 1 : 0],
            .to = decision.sides[branch == 2 ? 0 : 1],
            .may_finish = decision.may_finish,
            .is_last_of_kind = decision.is_last_of_kind,
            .cycles = graph_.cycles,
            .has_length = counts_moves(decisions_),
            .has_tally = options_.keeps_tallies,
            .head = static_cast<uint8_t>(decisions_.directed ? 1 : 0),
            .flags_at = decisions_.slots,
            .required_slots = decision.required_slots,
            .moves = branch == 0 ? 0 : decision.corridor.edges.size(),
            .moves_left = decision.moves_left,
            .tally = decision.branches[branch].tally,
            .lengths = decisions_.lengths};
  }

  void clear_table(size_t most_states) {
    if (most_states > INT32_MAX / 2) refuse_limit("the frontier has more than 1e9 states; use a narrower grid");
    const size_t size = std::bit_ceil(most_states + most_states / 2 + 2);
    shift_ = 64 - std::countr_zero(size);
    table_.clear();
    table_.extend(size);
  }

  [[nodiscard]] uint32_t home_of(const State& key) const { return static_cast<uint32_t>(key.hash() >> shift_); }

  uint32_t insert(const State& key, uint32_t at) {
    for (const auto mask = static_cast<uint32_t>(table_.size() - 1); table_[at] != 0; at = (at + 1) & mask) {
      if (fresh_[table_[at] - 1].equals(key)) return table_[at] - 1;
    }
    fresh_.push_back(key);
    table_[at] = static_cast<uint32_t>(fresh_.size());
    return table_[at] - 1;
  }

  /// Goes in batches, so that the memory of one state's lookup arrives while the others are worked out.
  void follow(const Transition<State> step, double done, uint32_t* next) {
    constexpr size_t kBatch = 128;
    std::array<State, kBatch> keys;
    std::array<uint32_t, kBatch> sources, homes;
    for (size_t first = 0; first < keys_.size(); first += kBatch) {
      if (first % (256 * kBatch) == 0) job_.tick(done);
      const size_t end = std::min(keys_.size(), first + kBatch);
      size_t live = 0;
      for (size_t state = first; state < end; ++state) {
        next[state] = kNone;
        keys[live] = keys_[state];
        sources[live] = static_cast<uint32_t>(state);
        live += step.apply(keys[live]) ? 1 : 0;
      }
      for (size_t i = 0; i < live; ++i) {
        homes[i] = home_of(keys[i]);
        __builtin_prefetch(&table_[homes[i]]);
      }
      for (size_t i = 0; i < live && !fresh_.empty(); ++i)
        __builtin_prefetch(&fresh_[std::max(table_[homes[i]], 1U) - 1]);
      for (size_t i = 0; i < live; ++i) next[sources[i]] = insert(keys[i], homes[i]);
    }
  }

  void note_untouched(const Decision& decision, Layer& layer) const {
    layer.untouched.reset(layer.states);
    const auto bit = [&](const State& key, size_t side) {
      return decision.sides[side].place != kNone && key[decision.sides[side].slot] == kUntouched ? 1U << side : 0U;
    };
    for (size_t state = 0; state < layer.states; ++state)
      layer.untouched[state] = static_cast<uint8_t>(bit(keys_[state], 0) | bit(keys_[state], 1));
  }

  void keep_best_ways(const Decision& decision, Layer& layer) {
    fresh_scores_.reset(layer.next_states);
    std::ranges::fill(fresh_scores_, kEndless);
    const auto each_way = [&](auto visit) {
      for (size_t branch = 0; branch < layer.next.size(); ++branch) {
        const Score cost = decision.branches[branch].cost;
        for (size_t state = 0; state < layer.next[branch].size(); ++state) {
          if (uint32_t& next = layer.next[branch][state]; next != kNone)
            visit(next, graph_.extended(scores_[state], cost));
        }
      }
    };
    each_way([&](uint32_t next, Score score) { fresh_scores_[next] = std::min(fresh_scores_[next], score); });
    each_way([&](uint32_t& next, Score score) { next = score == fresh_scores_[next] ? next : kNone; });
    std::swap(scores_, fresh_scores_);
  }

  const MoveGraph& graph_;
  const Decisions& decisions_;
  Options options_;
  Job& job_;
  bool minimizes_;
  Buffer<State> keys_, fresh_;
  Buffer<Score> scores_, fresh_scores_;
  Buffer<uint32_t> table_;  ///< one more than an index into `fresh_`, or 0
  int shift_ = 0;
};

}  // namespace

size_t key_bytes(const Decisions& decisions, bool keeps_tallies) {
  const size_t bytes =
      decisions.slots + 1 + (counts_moves(decisions) ? sizeof(uint32_t) : 0) + (keeps_tallies ? sizeof(int64_t) : 0);
  return bytes <= 16 ? 16 : bytes <= 32 ? 32 : 144;
}

std::unique_ptr<Frontier> Frontier::make(const MoveGraph& graph, const Decisions& decisions, Options options,
                                         Job& job) {
  const size_t bytes = key_bytes(decisions, options.keeps_tallies);
  if (bytes == 16) return std::make_unique<HashedFrontier<2>>(graph, decisions, options, job);
  if (bytes == 32) return std::make_unique<HashedFrontier<4>>(graph, decisions, options, job);
  return std::make_unique<HashedFrontier<18>>(graph, decisions, options, job);
}

}  // namespace gridpaths::avoiding
