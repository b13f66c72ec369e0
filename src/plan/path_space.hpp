// The nodes of the paths, with the exact number of ways on from each: what ranking and sampling need.
#pragma once

#include <gmpxx.h>

#include <memory>
#include <vector>

#include "plan/stored.hpp"

namespace gridpaths {

class PathSpace {
 public:
  using Place = uint64_t;
  PathSpace() = default;
  PathSpace(const PathSpace&) = delete;
  PathSpace& operator=(const PathSpace&) = delete;
  virtual ~PathSpace() = default;

  [[nodiscard]] virtual Facts facts(Place place) const = 0;
  /// In the order of paths, as are the starts.
  virtual void successors(Place place, std::vector<Place>& next) const = 0;
  /// Never falls along a path. ways() is quick while it is asked about two stages at a time, in rising order.
  [[nodiscard]] virtual int64_t stage(Place place) const = 0;
  /// Lasts until the next call.
  virtual const mpz_class& ways(Place place) = 0;

  std::vector<Place> starts;
  mpz_class total;
};

/// `stored` must outlive the result.
std::unique_ptr<PathSpace> path_space(const Model& model, Stored& stored);

}  // namespace gridpaths
