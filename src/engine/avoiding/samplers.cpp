#include <algorithm>

#include "base/message.hpp"
#include "engine/avoiding/single_paths.hpp"

namespace gridpaths::avoiding {
namespace {

class Ranker final : public Sampler {
 public:
  Ranker(Solver solver, const Numbering& numbering) : solver_(std::move(solver)), numbering_(numbering) {
    for (size_t index = 0; index < solver_.parts(); ++index)
      total += to_integer(solver_.sums(solver_.part(index), Want::total, {}).total.numerator);
  }

  std::vector<Trail> paths_of(std::vector<mpz_class> ranks) override {
    std::vector<Trail> trails;
    for (mpz_class& rank : ranks) {
      find_start([&](const MoveGraph& graph, Prefix& prefix) {
        if (!falls_within(graph, prefix, rank)) return false;
        descend(graph, prefix, rank);
        trails.push_back(trail_of(prefix.walk(), graph, numbering_));
        return true;
      });
    }
    return trails;
  }

  mpz_class rank_of(const Path& path) override {
    if (path.empty()) refuse_usage("--rank needs the cells of a path");
    // This refuses a cell outside the grid.
    for (const Cell cell : path) static_cast<void>(numbering_.number_of(cell));
    mpz_class rank;
    const bool starts = find_start([&](const MoveGraph& graph, Prefix& prefix) {
      const auto is_at = [&](uint32_t place, size_t index) {
        return numbering_.shown(graph.places[place].cell) == path[index];
      };
      if (!is_at(prefix.walk().places[0], 0)) {
        rank += solver_.count(graph, prefix);
        return false;
      }
      for (size_t index = 1; index < path.size(); ++index) {
        if (prefix.is_path()) ++rank;
        const std::vector<Prefix::Step> options = prefix.options();
        const auto taken =
            std::ranges::find_if(options, [&](const Prefix::Step& step) { return is_at(step.place, index); });
        if (taken == options.end()) refuse_rank(path, index, "goes on to");
        for (const Prefix::Step& earlier : std::span(options.begin(), taken)) {
          prefix.push(earlier);
          rank += solver_.count(graph, prefix);
          prefix.pop();
        }
        prefix.push(*taken);
      }
      if (!prefix.is_path()) refuse_rank(path, path.size() - 1, "ends like this at");
      return true;
    });
    if (!starts) refuse_rank(path, 0, "starts at");
    return rank;
  }

 private:
  /// Calls is_it(graph, prefix) for the starts in order, until it holds.
  bool find_start(const std::function<bool(const MoveGraph&, Prefix&)>& is_it) const {
    for (size_t index = 0; index < solver_.parts(); ++index) {
      const MoveGraph graph = solver_.scored_part(index);
      for (const MoveGraph::Start& start : graph.starts) {
        if (Prefix prefix(graph, start); is_it(graph, prefix)) return true;
      }
    }
    return false;
  }

  /// If the rank lies past the paths that begin so, takes those off it.
  bool falls_within(const MoveGraph& graph, Prefix& prefix, mpz_class& rank) const {
    const mpz_class paths = solver_.count(graph, prefix);
    if (rank < paths) return true;
    rank -= paths;
    return false;
  }

  void descend(const MoveGraph& graph, Prefix& prefix, mpz_class& rank) const {
    while (!prefix.is_path() || --rank >= 0) {
      const std::vector<Prefix::Step> options = prefix.options();
      for (const Prefix::Step& step : options) {
        prefix.push(step);
        if (&step == &options.back() || falls_within(graph, prefix, rank)) break;
        prefix.pop();
      }
    }
  }

  Solver solver_;
  const Numbering& numbering_;
};

class DrawingSampler final : public Sampler {
 public:
  DrawingSampler(Solver solver, const Numbering& numbering) : solver_(std::move(solver)), numbering_(numbering) {
    for (size_t index = 0; index < solver_.parts(); ++index) {
      if (std::unique_ptr<Drawer> drawer = solver_.drawer(solver_.part(index))) drawers_.push_back(std::move(drawer));
    }
    for (const auto& drawer : drawers_) denominator_ = lcm(denominator_, drawer->denominator);
    for (const auto& drawer : drawers_) total += drawer->total * (denominator_ / drawer->denominator);
  }

  std::vector<Trail> paths_of(std::vector<mpz_class> ranks) override {
    std::vector<Trail> trails(ranks.size());
    for (const auto& drawer : drawers_) {
      const mpz_class scale = denominator_ / drawer->denominator;
      const mpz_class own = drawer->total * scale;
      std::vector<size_t> slots;
      std::vector<mpz_class> indices;
      for (size_t slot = 0; slot < ranks.size(); ++slot) {
        if (ranks[slot] >= 0 && ranks[slot] < own) {
          slots.push_back(slot);
          indices.emplace_back(ranks[slot] / scale);
        }
        ranks[slot] -= own;
      }
      const std::vector<Walk> walks = drawer->walks(indices);
      for (size_t i = 0; i < walks.size(); ++i) trails[slots[i]] = trail_of(walks[i], solver_.whole(), numbering_);
    }
    return trails;
  }

  mpz_class rank_of(const Path& path) override { return Ranker(solver_, numbering_).rank_of(path); }

 private:
  Solver solver_;
  const Numbering& numbering_;
  std::vector<std::unique_ptr<Drawer>> drawers_;
  mpz_class denominator_ = 1;
};

}  // namespace

std::unique_ptr<Sampler> make_ranker(const Solver& solver, const Numbering& numbering) {
  return std::make_unique<Ranker>(solver, numbering);
}

std::unique_ptr<Sampler> make_sampler(const Solver& solver, const Numbering& numbering) {
  return std::make_unique<DrawingSampler>(solver, numbering);
}

}  // namespace gridpaths::avoiding
