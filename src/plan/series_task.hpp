// One pass of a series, on its way to an engine.
#pragma once

#include <random>

#include "plan/planning.hpp"
#include "walks/term_table.hpp"

namespace gridpaths {

struct WalkSampler {
  /// Gives that many walks. It is empty if there is none to draw.
  std::function<std::vector<std::vector<Stride>>(size_t count, std::mt19937_64& random)> draw;
};

struct SeriesTask : Planning {
  SeriesTask(const Walks& posed, TermTable& terms, Job& running, const Arithmetic& numbers);

  /// Listed on first use, which an offer avoids.
  const std::vector<Target>& targets();
  /// Of the whole series, if this pass costs so much and its largest count has so many bits.
  [[nodiscard]] Cost in_all(Cost pass, double bits) const;
  /// Refuses approximations that so many sums, one after another, could move by more than 1e-9.
  void check_drift(double sums) const;
  [[nodiscard]] std::string way_out() const override;

  const Walks& walks;
  TermTable& table;
  double passes = 1;  ///< that this one speaks for
  bool samples = false;
  /// Under a tally, a sampler keeps the walks of this sum, or else of the greatest.
  std::optional<int64_t> sampled_sum;

 private:
  std::optional<std::vector<Target>> targets_;
};

}  // namespace gridpaths
