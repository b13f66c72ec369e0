#include "path_lists.hpp"

namespace gridpaths::python {
namespace {

constexpr int kHashBits = 15;
constexpr size_t kSlots = size_t{1} << kHashBits;

/// The collector would scan a long list again and again while it is filled, and find nothing.
class CollectorPaused {
 public:
  CollectorPaused() = default;
  CollectorPaused(const CollectorPaused&) = delete;
  CollectorPaused& operator=(const CollectorPaused&) = delete;
  ~CollectorPaused() {
    if (was_running_) PyGC_Enable();
  }

 private:
  bool was_running_ = PyGC_Disable() != 0;
};

}  // namespace

nb::object PathLists::int_of(int64_t number) {
  // The table of ints may grow only as fast as it is used.
  const auto index = static_cast<uint64_t>(number);
  if (index > 4 * tuples_made_) return checked(PyLong_FromLongLong(number));
  if (index >= ints_.size()) ints_.resize(2 * index + 1);
  if (!ints_[index].is_valid()) ints_[index] = checked(PyLong_FromLongLong(number));
  return ints_[index];
}

nb::object PathLists::new_tuple(Cell cell) {
  nb::object tuple = checked(PyTuple_New(2));
  PyTuple_SET_ITEM(tuple.ptr(), 0, int_of(cell.row).release().ptr());
  PyTuple_SET_ITEM(tuple.ptr(), 1, int_of(cell.col).release().ptr());
  // A pair of ints is part of no cycle.
  PyObject_GC_UnTrack(tuple.ptr());
  ++tuples_made_;
  return tuple;
}

nb::object PathLists::tuple_of(Cell cell) {
  // The table pays for itself only after some work, and only if it holds several paths.
  if (tuples_made_ < kSlots / 4 || last_path_.size() > kSlots / 8) return new_tuple(cell);
  by_hash_.resize(kSlots);
  const uint64_t row_hash = static_cast<uint64_t>(cell.row) * 0x9E3779B97F4A7C15 >> (64 - kHashBits);
  Made& made = by_hash_[(row_hash + cell.col) % kSlots];
  if (!made.tuple.is_valid() || made.cell != cell) made = {cell, new_tuple(cell)};
  return made.tuple;
}

nb::object PathLists::list_of(const Path& path) {
  const CollectorPaused paused;
  nb::object list = checked(PyList_New(std::ssize(path)));
  // Many callers want one path only, so the first is not kept.
  if (tuples_made_ == 0) {
    for (size_t i = 0; i < path.size(); ++i) PyList_SET_ITEM(list.ptr(), i, new_tuple(path[i]).release().ptr());
    return list;
  }
  if (last_path_.size() < path.size()) last_path_.resize(path.size());
  for (size_t i = 0; i < path.size(); ++i) {
    Made& last = last_path_[i];
    if (!last.tuple.is_valid() || last.cell != path[i]) last = {path[i], tuple_of(path[i])};
    PyList_SET_ITEM(list.ptr(), i, last.tuple.inc_ref().ptr());
  }
  return list;
}

nb::object list_of_points(const LatticeWalk& walk) {
  const CollectorPaused paused;
  nb::list points;
  for (const std::vector<int64_t>& point : walk) {
    const nb::object tuple = checked(PyTuple_New(std::ssize(point)));
    for (size_t axis = 0; axis < point.size(); ++axis)
      PyTuple_SET_ITEM(tuple.ptr(), axis, checked(PyLong_FromLongLong(point[axis])).release().ptr());
    PyObject_GC_UnTrack(tuple.ptr());
    points.append(tuple);
  }
  return points;
}

}  // namespace gridpaths::python
