#include "engine/walker/dense_tallies.hpp"

#include <deque>
#include <numeric>

#include "engine/walker/levels.hpp"
#include "number/totals.hpp"

namespace gridpaths {
namespace {

/// What the search assumes. It starts again with a looser one where that fails, which is mostly in the first levels.
struct Assumption {
  int64_t spacing = 0;     ///< the sums at one node differ by multiples of this
  size_t most_terms = 15;  ///< arcs that lead to one node
  bool is_dense = true;
};

/// The polynomials of one level. Plane by plane they lie in a row, with a group of zeros before and after each.
struct Polynomials {
  struct Node {
    Span sums;          ///< from the lowest to the highest
    int64_t first = 0;  ///< its first lane
    int64_t lanes = 0;
    double distinct = 0;  ///< at least as many as the sums that occur
  };

  [[nodiscard]] const std::byte* at(int64_t lane, const Packing& packing) const {
    return bytes.data() + lane * static_cast<int64_t>(packing.word());
  }

  std::vector<Node> nodes;
  size_t plane = 0;  ///< in bytes
  size_t room = 0;   ///< for `bytes` to grow into
  Buffer<std::byte> bytes;
};

class DenseTallies : public WalkVisitor {
 public:
  DenseTallies(SeriesTask& task, const Stepper& stepper, Assumption& assumption)
      : task_(task),
        stepper_(stepper),
        assumption_(assumption),
        spacing_(std::max<int64_t>(1, assumption.spacing)),
        packing_(packing_for(task.arithmetic, assumption.most_terms)),
        kernels_(sum_kernels(task.job.isa())),
        width_(packing_.least_width()),
        results_(task.targets().size()) {}

  void start(NodeId /*node*/) override {}

  void open(uint32_t slot, size_t nodes) override {
    now_ = spare_level();
    now_->nodes.assign(nodes, {});
    Pending& pending = pending_at(slot);
    for (const std::shared_ptr<Polynomials>& source : pending.sources) source->bytes.extend(width_ * source->plane);
    group_by_node(pending.pulls, nodes);
    if (lay_out()) compute();
    pending.pulls.clear();
    pending.sources.clear();
  }

  void arrive(NodeId id, size_t target) override {
    const Polynomials::Node& node = now_->nodes[id.index];
    Result& result = results_[target];
    if (!result.counts.empty() && !keeps_spacing(result.lowest, node.sums.begin)) return;
    if (result.counts.empty()) result.lowest = node.sums.begin;
    const int64_t below = std::max<int64_t>(0, result.lowest - node.sums.begin) / spacing_;
    result.lowest -= below * spacing_;
    const int64_t first = (node.sums.begin - result.lowest) / spacing_;
    if (std::max(below, first - std::ssize(result.counts)) > kMostGap) return give_up_for_good();
    const size_t size = std::max<size_t>(result.counts.size() + below, first + node.lanes);
    fill_up(result.counts, size, as_number(0, task_.arithmetic));
    std::rotate(result.counts.begin(), result.counts.end() - below, result.counts.end());
    for (int64_t lane = 0; lane < node.lanes; ++lane)
      add_lanes(packing_, {now_->at(node.first + lane, packing_), now_->plane, width_}, 1, result.counts[first + lane]);
  }

  void spread(NodeId node, std::span<const WalkArc> arcs) override {
    for (const WalkArc& arc : arcs) {
      const int64_t sum = stepper_.labels()[arc.label].sum;
      if (sum < -kLargestSum || sum > kLargestSum) return give_up_for_good();
      Pending& pending = pending_at(arc.to.slot);
      if (pending.sources.empty() || pending.sources.back() != now_) pending.sources.push_back(now_);
      pending.pulls.push_back({now_.get(), node.index, arc.to.index, sum});
    }
  }

  void close(uint32_t /*slot*/) override { now_.reset(); }

  void store() {
    for (size_t i = 0; i < results_.size(); ++i) {
      if (!results_[i].counts.empty())
        task_.table.expect(task_.targets()[i], results_[i].lowest + (std::ssize(results_[i].counts) - 1) * spacing_);
    }
    for (size_t i = 0; i < results_.size(); ++i) {
      for (size_t lane = 0; lane < results_[i].counts.size(); ++lane)
        task_.table.set(task_.targets()[i], results_[i].lowest + static_cast<int64_t>(lane) * spacing_,
                        std::move(results_[i].counts[lane]));
      results_[i] = {};
    }
  }

 private:
  static constexpr int64_t kLargestSum = int64_t{1} << 40, kMostGap = 1 << 16;

  struct Pull {
    const Polynomials* level;
    uint32_t source, target;
    int64_t shift;
  };
  struct Pending {
    std::vector<Pull> pulls;
    std::vector<std::shared_ptr<Polynomials>> sources;
  };
  struct Result {
    int64_t lowest = 0;
    std::vector<Number> counts;
  };

  void give_up_for_good() {
    assumption_.is_dense = false;
    gives_up = true;
  }

  bool keeps_spacing(int64_t a, int64_t b) {
    if (a == b || assumption_.spacing == 1 || (assumption_.spacing != 0 && (a - b) % assumption_.spacing == 0))
      return true;
    assumption_.spacing = std::gcd(assumption_.spacing, a - b);
    gives_up = true;
    return false;
  }

  Pending& pending_at(uint32_t slot) {
    if (slot >= pending_.size()) pending_.resize(slot + 1);
    return pending_[slot];
  }

  std::shared_ptr<Polynomials> spare_level() {
    // The oldest comes first, and is nearly always the one that is free.
    for (size_t tried = 0; tried < std::min<size_t>(levels_.size(), 4); ++tried) {
      levels_.push_back(std::move(levels_.front()));
      levels_.pop_front();
      if (levels_.back().use_count() == 1) return levels_.back();
    }
    return levels_.emplace_back(std::make_shared<Polynomials>());
  }

  /// A counting sort.
  void group_by_node(const std::vector<Pull>& pulls, size_t nodes) {
    first_pull_.assign(nodes + 2, 0);
    for (const Pull& pull : pulls) ++first_pull_[pull.target + 2];
    std::partial_sum(first_pull_.begin(), first_pull_.end(), first_pull_.begin());
    pulls_.resize(pulls.size());
    for (const Pull& pull : pulls) pulls_[first_pull_[pull.target + 1]++] = pull;
  }

  [[nodiscard]] std::span<const Pull> pulls_of(size_t node) const {
    return {pulls_.data() + first_pull_[node], pulls_.data() + first_pull_[node + 1]};
  }

  bool lay_out() {
    int64_t lanes = kGroup;
    double distinct = 0;
    for (size_t index = 0; index < now_->nodes.size(); ++index) {
      Polynomials::Node& node = now_->nodes[index];
      const std::span<const Pull> pulls = pulls_of(index);
      if (pulls.empty()) node = {.sums = Span::only(0), .distinct = 1};
      if (pulls.size() > assumption_.most_terms) {
        assumption_.most_terms = 16 * pulls.size();
        gives_up = true;
      }
      for (const Pull& pull : pulls) {
        const Polynomials::Node& source = pull.level->nodes[pull.source];
        if (!node.sums.empty()) keeps_spacing(node.sums.begin, source.sums.begin + pull.shift);
        node.sums = node.sums.hull(source.sums.shifted(pull.shift));
        node.distinct += source.distinct;
      }
      if (std::max(-node.sums.begin, node.sums.end) > kLargestSum) give_up_for_good();
      if (gives_up) return false;
      node.first = lanes;
      node.lanes = (node.sums.size() - 1) / spacing_ + 1;
      node.distinct = std::min(node.distinct, static_cast<double>(node.lanes));
      lanes += round_up(node.lanes, kGroup) + kGroup;
      distinct += node.distinct + 2 * kGroup;
    }
    if (static_cast<double>(lanes) > 32 * distinct) give_up_for_good();
    if (gives_up) return false;
    // An odd number of groups keeps the planes in different sets of the cache.
    now_->plane = (lanes | kGroup) * packing_.word();
    const size_t bytes = now_->plane * (width_ + packing_.spare_planes());
    if (bytes > now_->room) {
      now_->room = bytes + bytes / 2;
      now_->bytes = Buffer<std::byte>(now_->room);
    }
    now_->bytes.reset(bytes);
    return true;
  }

  void compute() {
    const size_t planes = width_ + packing_.spare_planes();
    const auto word = static_cast<int64_t>(packing_.word());
    kernels_.clear(now_->bytes.data(), kGroup * word, now_->plane, planes);
    bool carried = false;
    for (size_t index = 0; index < now_->nodes.size(); ++index) {
      const Polynomials::Node& node = now_->nodes[index];
      std::byte* const out = now_->bytes.data() + node.first * word;
      const int64_t groups = round_up(node.lanes, kGroup) / kGroup;
      kernels_.clear(out + groups * kGroup * word, kGroup * word, now_->plane, planes);
      carried = sum_node(node, pulls_of(index), out, groups) || carried;
    }
    width_ += carried ? 1 : 0;
  }

  /// In runs of groups that the same sources cover.
  bool sum_node(const Polynomials::Node& node, std::span<const Pull> pulls, std::byte* out, int64_t groups) {
    static constexpr uint16_t kFirstLane = 1;
    bool carried = false;
    for (Groups run{0, 0}; run.first < groups; run.first = run.end) {
      run.end = groups;
      terms_.clear();
      for (const Pull& pull : pulls) {
        const Polynomials::Node& source = pull.level->nodes[pull.source];
        const int64_t gap = source.sums.begin + pull.shift - node.sums.begin;
        const int64_t lane = spacing_ == 1 ? gap : gap / spacing_;
        const Span covered{lane / kGroup, (lane + source.lanes + kGroup - 1) / kGroup};
        if (covered.end <= run.first) continue;
        run.end = std::min(run.end, covered.begin > run.first ? covered.begin : covered.end);
        if (covered.begin <= run.first)
          terms_.push_back(
              {pull.level->at(source.first - lane + run.first * kGroup, packing_), pull.level->plane, nullptr});
      }
      const Sum sum{out + run.first * kGroup * static_cast<int64_t>(packing_.word()), now_->plane, terms_,
                    pulls.empty() ? &kFirstLane : nullptr};
      carried = kernels_.sum(packing_, sum, {0, run.end - run.first}, width_) || carried;
    }
    return carried;
  }

  SeriesTask& task_;
  const Stepper& stepper_;
  Assumption& assumption_;
  int64_t spacing_;
  Packing packing_;
  const SumKernels& kernels_;
  size_t width_;
  std::vector<Pending> pending_;  ///< by slot
  std::deque<std::shared_ptr<Polynomials>> levels_;
  std::shared_ptr<Polynomials> now_;
  std::vector<Pull> pulls_;
  std::vector<size_t> first_pull_;
  std::vector<Term> terms_;
  std::vector<Result> results_;  ///< by target
};

}  // namespace

bool tally_densely(SeriesTask& task) {
  Stepper stepper(task.walks, task.walks.rules);
  for (Assumption assumption; assumption.is_dense;) {
    DenseTallies tallies(task, stepper, assumption);
    search_levels(task, stepper, tallies);
    if (tallies.gives_up) continue;
    tallies.store();
    return true;
  }
  return false;
}

}  // namespace gridpaths
