#include "engine/avoiding/backtrack/backtracker.hpp"

#include <algorithm>
#include <numeric>

#include "base/integers.hpp"

namespace gridpaths::avoiding {
namespace {

constexpr std::string_view kReason = "the paths are few enough to meet one by one";
constexpr uint64_t kWorkOfAttempt = 2'000'000;

/// The weight and the tally of a search's path. What it shares with the path before is not worked out again.
class Worth {
 public:
  Worth(const MoveGraph& graph, bool tallies) : graph_(graph), has_tallies_(tallies) {}

  void update(const Search& search) {
    const std::vector<Search::Frame>& path = search.path();
    last_ = path.size() - 1;
    if (!graph_.weighted && !has_tallies_) return;
    weights_.resize(std::max(weights_.size(), path.size()));
    tallies_.resize(weights_.size());
    for (size_t at = std::max<size_t>(search.shared(), 1); at < path.size(); ++at) {
      const Toll& toll = graph_.toll(path[at].toll);
      if (graph_.weighted) weights_[at] = weights_[at - 1] * toll.weight;
      if (has_tallies_) tallies_[at] = add_tallies(tallies_[at - 1], toll.tally);
    }
  }
  [[nodiscard]] const mpq_class& weight() const { return weights_[graph_.weighted ? last_ : 0]; }
  [[nodiscard]] int64_t tally() const { return tallies_[last_]; }

 private:
  const MoveGraph& graph_;
  bool has_tallies_;
  std::vector<mpq_class> weights_{1};
  std::vector<int64_t> tallies_{0};
  size_t last_ = 0;
};

/// What one thread has met. No search lives to count past 64 bits, so only weights need GMP.
class Bins {
 public:
  Bins(const MoveGraph& graph, Want want)
      : graph_(graph), want_(want), places_(is_for_each_place(want) ? graph.places.size() : 0) {}

  void fill(Search& search, Job& job) {
    Worth worth(graph_, want_ == Want::tallies || want_ == Want::sum);
    search.only_counts = want_ == Want::total && !graph_.weighted && !graph_.rules && !graph_.cycles &&
                         graph_.objective == MoveGraph::Objective::none;
    while (search.next(job)) {
      worth.update(search);
      const auto add = [&](Bin& bin) {
        ++bin.paths;
        if (graph_.weighted) bin.weight += worth.weight();
      };
      const std::span<const Search::Frame> path = search.path();
      add(total_);
      if (want_ == Want::tallies) add(tallies_[worth.tally()]);
      if (want_ == Want::sum && graph_.weighted) weighted_sum_ += worth.weight() * to_mpz(worth.tally());
      if (want_ == Want::sum) sum_ += worth.tally();
      if (want_ == Want::starts || want_ == Want::has_path) add(places_[path.front().place]);
      if (want_ == Want::ends) add(places_[path.back().place]);
      if (want_ == Want::has_path) search.skip_start();
      if (want_ != Want::stands) continue;
      for (const Search::Frame& frame : path.subspan(graph_.cycles ? 1 : 0)) add(places_[frame.place]);
    }
    total_.paths += search.counted;
  }

  void absorb(const Bins& other) {
    total_.absorb(other.total_);
    for (size_t place = 0; place < places_.size(); ++place) places_[place].absorb(other.places_[place]);
    for (const auto& [tally, bin] : other.tallies_) tallies_[tally].absorb(bin);
    sum_ += other.sum_;
    weighted_sum_ += other.weighted_sum_;
  }

  [[nodiscard]] Sums sums(const Arithmetic& arithmetic) const {
    const auto value = [&](const Bin& bin) {
      return in_arithmetic(graph_.weighted ? bin.weight : mpq_class(to_mpz(bin.paths)), arithmetic);
    };
    Sums sums;
    sums.total = want_ != Want::sum
                     ? value(total_)
                     : in_arithmetic(graph_.weighted ? weighted_sum_ : mpq_class(to_mpz(sum_)), arithmetic);
    for (const Bin& bin : places_) sums.places.push_back(value(bin));
    for (const auto& [tally, bin] : tallies_) sums.tallies[tally] = value(bin);
    return sums;
  }

 private:
  struct Bin {
    uint64_t paths = 0;
    mpq_class weight;

    void absorb(const Bin& other) {
      paths += other.paths;
      weight += other.weight;
    }
  };

  const MoveGraph& graph_;
  Want want_;
  Bin total_;
  std::vector<Bin> places_;
  std::map<int64_t, Bin> tallies_;
  Int128 sum_ = 0;
  mpq_class weighted_sum_;
};

/// One search finds the total, and another each batch of paths.
class SearchingDrawer final : public Drawer {
 public:
  SearchingDrawer(std::shared_ptr<Backtracker> backtracker, Job& job)
      : backtracker_(std::move(backtracker)), job_(job) {
    Worth worth(backtracker_->graph(), false);
    mpq_class sum;
    for (Search search = backtracker_->search(job); search.next(job);) {
      worth.update(search);
      sum += worth.weight();
      if (worth.weight().get_den() != 1) denominator = lcm(denominator, worth.weight().get_den());
    }
    total = sum * denominator;
  }

  std::vector<Walk> walks(const std::vector<mpz_class>& indices) override {
    std::vector<size_t> order(indices.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, [&](size_t a, size_t b) { return indices[a] < indices[b]; });
    std::vector<Walk> found(indices.size());
    Worth worth(backtracker_->graph(), false);
    mpz_class passed;
    auto next = order.begin();
    for (Search search = backtracker_->search(job_); next != order.end() && search.next(job_);) {
      worth.update(search);
      passed += worth.weight().get_num() * (denominator / worth.weight().get_den());
      for (; next != order.end() && indices[*next] < passed; ++next) found[*next] = search.walk();
    }
    return found;
  }

 private:
  std::shared_ptr<Backtracker> backtracker_;
  Job& job_;
};

Cost cost_of(Backtracker& backtracker, Want want, Job& job) {
  return {backtracker.seconds_for(want, job), 200 * static_cast<double>(backtracker.graph().places.size())};
}

Bid<Sums> sums(const SharedGraph& graph, Want want, const Arithmetic& arithmetic, Job& job) {
  const auto backtracker = std::make_shared<Backtracker>(graph);
  // A search for any one path may end at any moment.
  const bool may_end_early =
      (want == Want::best || want == Want::has_path) && (graph->objective == MoveGraph::Objective::none || graph->best);
  return {{kReason, cost_of(*backtracker, want, job), [=, &job] { return backtracker->sums(want, arithmetic, job); },
           Input::stored, may_end_early}};
}

Bid<std::unique_ptr<Drawer>> drawer(const SharedGraph& graph, Job& job) {
  const auto backtracker = std::make_shared<Backtracker>(graph);
  const Cost once = cost_of(*backtracker, Want::total, job);
  return {{kReason, {3 * once.seconds, once.bytes}, [=, &job]() -> std::unique_ptr<Drawer> {
             return std::make_unique<SearchingDrawer>(backtracker, job);
           }}};
}

}  // namespace

// Where costs never fall, a low ceiling keeps the search near the cheapest way, so it rises only as far as it must.
bool Backtracker::find_best(uint64_t most_work, Job& job) {
  const bool any_will_do = graph_->objective == MoveGraph::Objective::none || graph_->best;
  const bool deepens = !any_will_do && bounds_.costs_never_fall;
  std::optional<Score> lowest;
  ceiling_ = deepens ? -kEndless : kEndless;
  for (uint64_t work = 0; !best_is_known_;) {
    Search search(*graph_, bounds_);
    search.ceiling = std::min(search.ceiling, ceiling_);
    search.work = work;
    search.most_work = most_work;
    best_.reset();
    while (!(best_ && any_will_do) && search.next(job)) {
      best_ = any_will_do ? graph_->best.value_or(0) : search.path().back().cost;
      search.ceiling = *best_ - 1;
    }
    if (best_ && !any_will_do) ceiling_ = *best_;
    if (!search.is_over() && !(best_ && any_will_do)) return false;
    best_is_known_ = best_ || !deepens || search.least_dropped == kEndless;
    if (best_is_known_) break;
    work = search.work;
    ceiling_ = lowest ? std::max(search.least_dropped, ceiling_ + (ceiling_ - *lowest) / 2) : search.least_dropped;
    if (!lowest) lowest = ceiling_;
  }
  return true;
}

std::optional<Score> Backtracker::best(Job& job) {
  find_best(UINT64_MAX, job);
  return best_;
}

Search Backtracker::search(Job& job) {
  Search search(*graph_, bounds_);
  if (graph_->objective != MoveGraph::Objective::none && !graph_->best) search.ceiling = best(job).value_or(-kEndless);
  return search;
}

double Backtracker::seconds_for(Want want, Job& job) {
  const double setting_up = 1e-5 + 1e-7 * static_cast<double>(graph_->places.size());
  const bool finds_one = want == Want::best || want == Want::has_path;
  if (finds_one || (graph_->objective != MoveGraph::Objective::none && !graph_->best)) find_best(kWorkOfAttempt, job);
  if (best_is_known_ && (!best_ || finds_one)) return setting_up;
  Search search(*graph_, bounds_);
  search.ceiling = std::min(search.ceiling, ceiling_);
  const double failed_attempt = finds_one ? kWorkOfAttempt : 0;
  return setting_up + kSecondsPerWork * (failed_attempt + search.estimate().work) * (graph_->weighted ? 5 : 1);
}

Sums Backtracker::sums(Want want, const Arithmetic& arithmetic, Job& job) {
  constexpr double kTicketsWanted = 2000;
  if (want == Want::best) return {best(job)};
  const Search whole = search(job);
  // The rules remember what they have worked out, so only one thread may ask them.
  const bool can_share = !graph_->rules && want != Want::has_path && job.runtime().threads != 1;
  const Search::Estimate estimate = can_share ? Search(whole).estimate() : Search::Estimate{};
  const unsigned threads = can_share ? job.threads_for(kSecondsPerWork * estimate.work, INT32_MAX) : 1;
  auto split = std::ranges::find_if(estimate.nodes, [](double nodes) { return nodes >= kTicketsWanted; });
  if (split == estimate.nodes.end()) split = std::ranges::max_element(estimate.nodes);
  std::vector<std::optional<Bins>> found(threads);
  std::atomic<uint64_t> tickets = 0;
  job.in_parallel(threads, [&](Job::Worker& worker) {
    Search part = whole;
    if (threads > 1) part.share(split - estimate.nodes.begin(), tickets);
    Bins bins(*graph_, want);
    bins.fill(part, job);
    found[worker.index].emplace(std::move(bins));
  });
  Bins all(*graph_, want);
  for (const std::optional<Bins>& bins : found) {
    if (bins) all.absorb(*bins);
  }
  return all.sums(arithmetic);
}

const Method kBacktracking{sums, drawer};

}  // namespace gridpaths::avoiding
