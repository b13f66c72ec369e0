#include <algorithm>
#include <array>

#include "base/in_turn.hpp"
#include "base/wide.hpp"
#include "engine/flow/walkers.hpp"
#include "engine/shortest/adjacency.hpp"
#include "engine/shortest/many_searches.hpp"
#include "plan/tables.hpp"

namespace gridpaths {
namespace {

/// The shortest paths from one cell, as a list of links between places in the queue of a breadth-first search. Sums
/// along that list need no branch, and touch memory in order.
class Levels {
 public:
  struct Arc {
    uint32_t from, to;
  };

  explicit Levels(const Adjacency& links)
      : links_(links), queue_(links.graph.cells() + 1), places_(links.graph.cells()) {}

  /// Stops with the level that holds the last of `wanted`, if there are any.
  void search(uint32_t origin, std::span<const uint32_t> wanted, Job& job) {
    constexpr int kTickBits = 16;
    for (const uint32_t cell : cells()) places_[cell] = 0;
    queue_[0] = origin;
    places_[origin] = size_ = 1;
    arcs_.clear();
    auto missing = wanted.begin();
    for (uint32_t begin = 0, end = 1; begin < end; begin = std::exchange(end, size_)) {
      if (begin >> kTickBits != end >> kTickBits) job.tick(1);
      while (missing != wanted.end() && places_[*missing] != 0) ++missing;
      if (missing == wanted.end() && !wanted.empty()) return;
      links_.graph.layout.steps == 4 ? spread(begin, end, std::integral_constant<int, 4>())
                                     : spread(begin, end, links_.graph.layout.steps);
    }
  }

  /// By their places.
  [[nodiscard]] std::span<const uint32_t> cells() const { return {queue_.data(), size_}; }
  /// Those into a place come before those out of it.
  [[nodiscard]] std::span<const Arc> arcs() const { return {arcs_.data(), arcs_.size()}; }
  /// -1 if the cell was not reached.
  [[nodiscard]] int64_t place_of(uint32_t cell) const { return int64_t{places_[cell]} - 1; }

 private:
  /// The links to cells that no earlier level holds are listed first, and only then are those cells given places.
  /// Neither loop has a branch. A step that is missing leads back to its own cell, and so is left out.
  void spread(uint32_t begin, uint32_t end, auto step_count) {
    const size_t known = arcs_.size();
    arcs_.resize(known + size_t{end - begin} * step_count + 1);
    Arc* const first = &arcs_[known];
    Arc* arc = first;
    const Adjacency::Steps steps = links_.steps;
    std::array<uint32_t, 64> shifts;
    std::copy_n(links_.shifts.begin(), int{step_count}, shifts.begin());
    uint32_t* const queue = queue_.data();
    uint32_t* const places = places_.data();
    for (uint32_t from = begin; from < end; ++from) {
      const uint32_t cell = queue[from];
      const uint64_t exits = steps.at(cell);
      // All loads come before the stores, whose addresses depend on them.
      std::array<uint32_t, 64> known_at;
      for (int step = 0; step < step_count; ++step)
        known_at[step] = places[cell + (shifts[step] & -static_cast<uint32_t>(exits >> step & 1))];
      for (int step = 0; step < step_count; ++step) {
        *arc = {from, cell + shifts[step]};
        arc += static_cast<int>(known_at[step] == 0);
      }
    }
    uint32_t size = size_;
    for (Arc& listed : std::span(first, arc)) {
      const uint32_t next = listed.to;
      const uint32_t is_new = places[next] == 0 ? 1 : 0;
      queue[size] = next;
      size += is_new;
      listed.to = (places[next] |= size & -is_new) - 1;
    }
    size_ = size;
    arcs_.resize(arc - arcs_.data());
  }

  const Adjacency& links_;
  Buffer<uint32_t> queue_, places_;  ///< a cell's place counts from 1
  Buffer<Arc> arcs_;
  uint32_t size_ = 0;
};

/// Plain doubles, for counts that they can hold.
struct Reals {
  using Value = double;
  static double one() { return 1; }
  static void add(double& total, double term) { total += term; }
};

template <class Ring, class Store>
void count_paths(const Ring ring, const Levels& levels, Store& store) {
  store.clear();
  store.extend(levels.cells().size());
  auto* const counts = store.data();
  counts[0] = ring.one();
  for (const Levels::Arc arc : levels.arcs()) ring.add(counts[arc.to], counts[arc.from]);
}

/// The method of Walkers, on the links of Levels.
class FanSearch {
 public:
  FanSearch(const Adjacency& links, const Fans& fans, Job& job) : levels_(links), fans_(fans), job_(job) {}

  void send(size_t fan, Visits& visits) {
    levels_.search(fans_.hub(fan), fans_.others(fan), job_);
    count_paths(Reals(), levels_, counts_);
    if (std::ranges::all_of(counts_, [](double count) { return count < 1e280; })) {
      spread_back<Reals>(fan, counts_, shares_, [](double walkers, double count) { return walkers / count; });
      for (size_t place = 0; place < counts_.size(); ++place)
        visits.add(levels_.cells()[place], counts_[place] * shares_[place]);
      return;
    }
    count_paths(Approximate(), levels_, large_counts_);
    spread_back<Approximate>(fan, large_counts_, small_shares_, shared_among);
    for (size_t place = 0; place < counts_.size(); ++place)
      visits.add(levels_.cells()[place], visits_of(Approximate::multiply(large_counts_[place], small_shares_[place])));
  }

 private:
  template <class Ring, class Value, class Divide>
  void spread_back(size_t fan, const Buffer<Value>& counts, Buffer<Value>& shares, Divide divide) const {
    shares.clear();
    shares.extend(counts.size());
    for (const uint32_t cell : fans_.others(fan)) {
      if (const int64_t place = levels_.place_of(cell); place >= 0)
        shares[place] = divide(fans_.walkers(fan, cell), counts[place]);
    }
    const std::span<const Levels::Arc> arcs = levels_.arcs();
    std::for_each(arcs.rbegin(), arcs.rend(), [&](Levels::Arc arc) { Ring::add(shares[arc.from], shares[arc.to]); });
  }

  Levels levels_;
  const Fans& fans_;
  Job& job_;
  Buffer<double> counts_, shares_;
  Buffer<Approx> large_counts_, small_shares_;
};

/// One thread's sums of residues or approximations.
template <class Ring>
class RingSums {
 public:
  RingSums(const Ring& ring, size_t cells) : ring_(ring), totals_(cells) {}

  void add(const Levels& levels) {
    const Ring ring = ring_;
    count_paths(ring, levels, counts_);
    const auto* count = counts_.data();
    auto* const totals = totals_.data();
    for (const uint32_t cell : levels.cells()) ring.add(totals[cell], *count++);
  }
  Number take(size_t cell) { return ring_.number(std::exchange(totals_[cell], {})); }

 private:
  Ring ring_;
  Buffer<typename Ring::Value> counts_, totals_;
};

/// Exact counts all have the same number of words, which grows when one overflows. That is several times as quick as
/// GMP's integers on numbers of a few words.
template <>
class RingSums<Exact> {
 public:
  RingSums(const Exact& /*ring*/, size_t cells) : cells_(cells), totals_(2 * cells) {}

  void add(const Levels& levels) {
    while (!count(levels)) widen();
    with_constant(used_, [&](auto words) {
      const std::span<const uint32_t> cells = levels.cells();
      const size_t stride = words_;
      const uint64_t* count = counts_.data();
      uint64_t* const totals = totals_.data();
      for (const uint32_t cell : cells) {
        uint64_t* total = totals + cell * (stride + 1);
        if (add_words(total, count, words)) {
          for (total += words; ++*total == 0;) ++total;
        }
        count += stride;
      }
    });
  }

  Number take(size_t cell) {
    const std::span<uint64_t> total(&totals_[cell * (words_ + 1)], words_ + 1);
    mpz_class whole;
    mpz_import(whole.get_mpz_t(), total.size(), -1, sizeof(uint64_t), 0, 0, total.data());
    std::ranges::fill(total, 0);
    return whole;
  }

 private:
  /// Loops of a few words are unrolled.
  template <size_t kWords = 1, class Use>
  static void with_constant(size_t words, Use use) {
    if constexpr (kWords > 4) {
      use(words);
    } else {
      words == kWords ? use(std::integral_constant<size_t, kWords>()) : with_constant<kWords + 1>(words, use);
    }
  }

  /// Returns the carry.
  static bool add_words(uint64_t* total, const uint64_t* term, auto words) {
    bool carry = false;
    size_t word = 0;
    for (; word + 1 < words; word += 2) {
      Uint128 sum = Uint128{total[word + 1]} << 64 | total[word];
      const bool first = __builtin_add_overflow(sum, Uint128{term[word + 1]} << 64 | term[word], &sum);
      carry = __builtin_add_overflow(sum, Uint128{carry}, &sum) | first;
      total[word] = static_cast<uint64_t>(sum);
      total[word + 1] = static_cast<uint64_t>(sum >> 64);
    }
    if (word == words) return carry;
    const bool first = __builtin_add_overflow(total[word], term[word], &total[word]);
    return __builtin_add_overflow(total[word], uint64_t{carry}, &total[word]) | first;
  }

  /// Only the words that some count has come to use are added. False if there are too few.
  bool count(const Levels& levels) {
    const size_t stride = words_;
    counts_.clear();
    counts_.extend(levels.cells().size() * stride);
    uint64_t* const counts = counts_.data();
    counts[0] = 1;
    const Levels::Arc* arc = levels.arcs().data();
    const Levels::Arc* const end = arc + levels.arcs().size();
    for (used_ = 1;; ++used_) {
      with_constant(used_, [&, next = arc](auto words) mutable {
        while (next != end && !add_words(counts + next->to * stride, counts + next->from * stride, words)) ++next;
        arc = next;
      });
      if (arc == end) return true;
      if (used_ == stride) return false;
      counts[arc++->to * stride + used_] = 1;
    }
  }

  void widen() {
    const size_t old = std::exchange(words_, words_ + 1 + words_ / 4) + 1;
    Buffer<uint64_t> wider(cells_ * (words_ + 1));
    for (size_t cell = 0; cell < cells_; ++cell) std::copy_n(&totals_[cell * old], old, &wider[cell * (words_ + 1)]);
    totals_ = std::move(wider);
  }

  size_t cells_, words_ = 1, used_ = 1;
  Buffer<uint64_t> counts_, totals_;  ///< a total has one word more
};

}  // namespace

Table breadth_first_flows(const Fans& fans, double seconds, Task& task) {
  const Adjacency links(task.graph(), fans.direction, true, task.job.isa());
  return fan_table(task, fans.size(), seconds, [&] {
    return [search = std::make_shared<FanSearch>(links, fans, task.job)](size_t fan, Visits& visits) {
      search->send(fan, visits);
    };
  });
}

Table breadth_first_counts(std::span<const uint32_t> starts, double seconds, Task& task) {
  const Adjacency links(task.graph(), Direction::forward, true, task.job.isa());
  const size_t cells = task.graph().cells();
  CellSums table(task);
  with_ring(task.arithmetic, [&]<class Ring>(const Ring& ring) {
    struct Worker {
      void run(size_t start) {
        levels.search(starts[start], {}, job);
        sums.add(levels);
      }
      void merge() {
        for (size_t cell = 0; cell < cells; ++cell) table.add(cell, {sums.take(cell)});
      }

      std::span<const uint32_t> starts;
      size_t cells;
      CellSums& table;
      Job& job;
      Levels levels;
      RingSums<Ring> sums;
    };
    // A merge costs about as much as ten searches.
    const size_t block = std::max<size_t>(starts.size() / 16, std::min<size_t>((starts.size() + 1) / 2, 128));
    run_and_merge_in_turn(task.job, starts.size(), block, seconds, [&] {
      return Worker{starts, cells, table, task.job, Levels(links), {ring, cells}};
    });
  });
  return table.finish();
}

}  // namespace gridpaths
