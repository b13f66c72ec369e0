#include "engine/walker/backtracking.hpp"

#include <cmath>
#include <mutex>

#include "base/integers.hpp"
#include "number/totals.hpp"
#include "walks/limits.hpp"
#include "walks/target_index.hpp"

namespace gridpaths {
namespace {

/// The points that walks have met, each with its neighbours, and the walk that stands on them now.
class Sites {
 public:
  struct Edge {
    uint32_t site;
    Stride stride;
  };
  struct Site {
    int64_t deadline = 0;  ///< the most steps after which a walk may get there; -1 while one stands on it
    uint32_t first_edge = kUnknown, end_edge = 0;
  };
  /// One point of the walk.
  struct Frame {
    uint32_t site;
    uint32_t next_edge, end_edge;
    int64_t deadline;
  };

  Sites(const Walks& walks, const Stepper& stepper) : stepper_(stepper), numbers_(walks.dimensions) { number_of({}); }

  [[nodiscard]] const Point& point(uint32_t site) const { return points_[site]; }
  [[nodiscard]] size_t depth() const { return walk_.size(); }

  void enter(uint32_t site) {
    if (sites_[site].first_edge == kUnknown) list_edges(site);
    Site& own = sites_[site];
    walk_.push_back({site, own.first_edge, own.end_edge, std::exchange(own.deadline, -1)});
  }
  void leave() {
    sites_[walk_.back().site].deadline = walk_.back().deadline;
    walk_.pop_back();
  }
  /// The next way on from the walk's end, or null. It lasts until enter().
  const Edge* next_edge() {
    const auto steps = static_cast<int64_t>(walk_.size());
    for (Frame& frame = walk_.back(); frame.next_edge < frame.end_edge;) {
      const Edge& edge = edges_[frame.next_edge++];
      if (sites_[edge.site].deadline >= steps) return &edge;
    }
    return nullptr;
  }

 private:
  static constexpr uint32_t kUnknown = UINT32_MAX;

  uint32_t number_of(const Point& point) {
    const uint32_t number = numbers_.insert(point.data());
    if (number < sites_.size()) return number;
    sites_.push_back({stepper_.deadline(point)});
    points_.push_back(point);
    return number;
  }

  [[gnu::noinline]] void list_edges(uint32_t site) {
    sites_[site].first_edge = edges_.size();
    stepper_.each_landing(Point(points_[site]), std::nullopt, [&](Stride stride, const Point& to) {
      edges_.push_back({number_of(to), stride});
    });
    sites_[site].end_edge = edges_.size();
  }

  const Stepper& stepper_;
  TupleSet numbers_;
  std::vector<Site> sites_;
  std::vector<Point> points_;
  std::vector<Edge> edges_;
  std::vector<Frame> walk_;
};

/// Counts the walks that end on each site, with each length.
class Counter {
 public:
  Counter(const Walks& walks, const Stepper& stepper, Job& job)
      : sites_(walks, stepper),
        job_(job),
        lengths_(walks.length ? walks.longest() + 1 : 1),
        by_site_(walks.goal_axes != 0) {}

  /// Takes the walks that go on from the beginnings of `split` steps that this thread draws. All threads meet those in
  /// the same order. The first also takes the shorter walks.
  void run(size_t split, bool is_first, std::atomic<uint64_t>& tickets) {
    uint64_t beginnings = 0;
    uint64_t own = tickets++;
    if (is_first) count(0, 0);
    sites_.enter(0);
    for (uint64_t visited = 1; sites_.depth() > 0; ++visited) {
      if (visited % (1 << 16) == 0) job_.tick(0);
      const size_t steps = sites_.depth();
      const Sites::Edge* edge = sites_.next_edge();
      if (steps + 1 == lengths_ && steps > split) {
        for (; edge != nullptr; edge = sites_.next_edge()) count(edge->site, steps);
      }
      if (edge == nullptr) {
        sites_.leave();
        if (steps == split + 1) own = tickets++;
        continue;
      }
      if (steps == split && beginnings++ != own) continue;
      if (steps >= split || is_first) count(edge->site, steps);
      sites_.enter(edge->site);
    }
  }

  template <class Visit>
  void each_count(Visit visit) const {
    for (size_t at = 0; at < counts_.size(); ++at) {
      if (counts_[at] != 0) visit(sites_.point(at / lengths_), at % lengths_, counts_[at]);
    }
  }

 private:
  void count(uint32_t site, size_t steps) {
    const size_t at = (by_site_ ? site * lengths_ : 0) + (lengths_ == 1 ? 0 : steps);
    if (at >= counts_.size()) counts_.resize(at + 1);
    ++counts_[at];
  }

  Sites sites_;
  Job& job_;
  size_t lengths_;
  bool by_site_;
  std::vector<uint64_t> counts_;
};

}  // namespace

void count_backtracking(SeriesTask& task, Stepper& stepper, double seconds) {
  // Enough beginnings for the threads to share, unless the walks hardly branch.
  constexpr double kBeginnings = 2000;
  const auto split =
      static_cast<size_t>(1 + std::log(kBeginnings) / std::log(std::max<size_t>(2, task.walks.steps.size())));
  const TargetIndex index(task.walks, task.targets(), true);
  std::atomic<uint64_t> tickets = 0;
  std::mutex mutex;
  task.job.in_parallel(task.job.threads_for(seconds, INT64_MAX), [&](Job::Worker& worker) {
    Counter counter(task.walks, stepper, task.job);
    counter.run(split, worker.index == 0, tickets);
    const std::scoped_lock lock(mutex);
    counter.each_count([&](const Point& point, uint64_t length, uint64_t count) {
      for (const TargetIndex::Entry& entry : index.at(index.of_length(length), point))
        add_number(task.table.term(task.targets()[entry.target]), as_number(to_mpz(count), task.arithmetic));
    });
  });
}

void search_backtracking(SeriesTask& task, Stepper& stepper, WalkVisitor& visitor) {
  const std::optional<uint32_t> first = stepper.start();
  if (!first) return;
  const TargetIndex index(task.walks, task.targets(), true);
  Sites sites(task.walks, stepper);
  std::vector<uint32_t> states;
  const auto enter = [&](uint32_t site, uint32_t state) {
    const uint32_t steps = states.size();
    visitor.open(steps, 1);
    for (const TargetIndex::Entry& entry :
         index.at(index.of_length(task.walks.length ? steps : 0), sites.point(site))) {
      if (stepper.accepts(state, sites.point(site), task.targets()[entry.target]))
        visitor.arrive({steps, 0}, entry.target);
    }
    states.push_back(state);
    sites.enter(site);
  };
  visitor.start({});
  enter(0, *first);
  for (uint64_t visited = 1; !states.empty() && !visitor.gives_up; ++visited) {
    if (visited % 4096 == 0) task.job.tick(0);
    const uint32_t steps = states.size();
    const Sites::Edge* const edge = sites.next_edge();
    if (edge == nullptr) {
      visitor.close(steps - 1);
      states.pop_back();
      sites.leave();
    } else if (const auto next = stepper.next(states.back(), edge->stride, sites.point(edge->site), steps)) {
      const WalkArc arc{{steps, 0}, next->label, edge->stride};
      visitor.spread({steps - 1, 0}, {&arc, 1});
      enter(edge->site, next->state);
    }
  }
}

double backtracking_size(const Walks& walks, const Stepper& stepper) {
  constexpr int kProbes = 32;
  constexpr size_t kDeepest = 2000;
  if (!walks.length && !is_bounded(box_of_walks(walks), walks.dimensions))
    refuse_endless("nothing limits how far they go");
  Sites sites(walks, stepper);
  std::minstd_rand random;
  std::vector<uint32_t> choices;
  double sum = 0;
  for (int probe = 0; probe < kProbes; ++probe) {
    double alike = 1;
    for (sites.enter(0); sites.depth() < kDeepest; sites.enter(choices[random() % choices.size()])) {
      sum += alike;
      choices.clear();
      while (const Sites::Edge* const edge = sites.next_edge()) choices.push_back(edge->site);
      if (choices.empty()) break;
      alike = std::min(1e300 / kDeepest / kProbes, alike * static_cast<double>(choices.size()));
    }
    while (sites.depth() > 0) sites.leave();
  }
  return sum / kProbes;
}

}  // namespace gridpaths
