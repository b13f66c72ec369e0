#pragma once

#include <vector>

#include "values.hpp"

namespace gridpaths::python {

/// Turns paths into lists of tuples. Making an object costs far more than finding it, so the paths share them.
class PathLists {
 public:
  nb::object list_of(const Path& path);

 private:
  struct Made {
    Cell cell;
    nb::object tuple;
  };

  nb::object int_of(int64_t number);
  nb::object new_tuple(Cell cell);
  nb::object tuple_of(Cell cell);

  std::vector<Made> last_path_;  ///< paths in order mostly repeat the one before
  std::vector<Made> by_hash_;    ///< samples and routes keep to a part of the grid
  std::vector<nb::object> ints_;
  size_t tuples_made_ = 0;
};

/// A walk of a series, as a list of tuples.
nb::object list_of_points(const LatticeWalk& walk);

}  // namespace gridpaths::python
