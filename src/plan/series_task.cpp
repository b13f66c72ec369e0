#include "plan/series_task.hpp"

#include "base/message.hpp"
#include "number/rings.hpp"

namespace gridpaths {

SeriesTask::SeriesTask(const Walks& posed, TermTable& terms, Job& running, const Arithmetic& numbers)
    : Planning(running, numbers), walks(posed), table(terms) {
  if (walks.self_avoiding) features |= kSelfAvoiding;
  if (walks.length) check_drift(static_cast<double>(walks.longest()));
}

const std::vector<Target>& SeriesTask::targets() {
  if (!targets_) targets_ = walks.targets();
  return *targets_;
}

// The first pass is the largest. Costs rise with about the cube of n, so the others take a quarter as long on average.
Cost SeriesTask::in_all(Cost pass, double bits) const {
  const double terms = samples ? 0 : table.size();
  const double digits = is_exact() ? bits / 16 : 0;
  return {pass.seconds * std::max(1.0, passes / 4) + 1e-7 * terms, pass.bytes + (90 + digits) * terms};
}

void SeriesTask::check_drift(double sums) const {
  if (arithmetic.kind == Arithmetic::Kind::approximate && sums > static_cast<double>(kLongestInDoubles))
    refuse_limit("--approx stays within 1e-9 only for walks of up to 1e7 steps; leave it out, or use --mod");
}

std::string SeriesTask::way_out() const {
  if (samples) return "ask for fewer --terms";
  if (!is_exact()) return "ask for fewer --terms";
  const bool may_recur = walks.terms.size() == static_cast<double>(walks.terms.ns.size()) &&
                         walks.statistic != Walks::Statistic::tally && !walks.self_avoiding;
  return join(
      "ask for fewer --terms, or use --mod or --approx",
      may_recur
          ? "; or pipe some 50 terms into 'gridpaths guess --terms N', which extends them if they obey a recurrence"
          : "");
}

}  // namespace gridpaths
