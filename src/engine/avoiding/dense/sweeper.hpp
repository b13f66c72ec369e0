// Carries the counts of the dense frontier through windows.
//
// States that differ outside a window share nothing within it. So four such sets of columns, with equally many ends on
// each side, are copied into the lanes of a small buffer and take all the window's steps there, in the cache.
#pragma once

#include <gmpxx.h>

#include <map>
#include <span>
#include <vector>

#include "base/buffer.hpp"
#include "base/job.hpp"
#include "engine/avoiding/dense/program.hpp"

namespace gridpaths::avoiding {

/// A count for each state, as one word in each plane.
using Planes = std::vector<Buffer<uint64_t>>;

/// A copy of the counts from `first` on.
Planes copy_of(std::span<const Buffer<uint64_t>> planes, size_t first = 0);

/// Sets `value` to an exact count, or to a residue.
void read_count(std::span<const Buffer<uint64_t>> planes, size_t at, mpz_class& value);

class Sweeper {
 public:
  enum class Pass {
    forward,
    forward_whole,  ///< also keeps the untouched arrays at the end of a row
    backward,       ///< takes the windows in reverse, and counts the ways to finish
  };

  Sweeper(const Schedule& schedule, const Layout& layout, LinkPatterns& patterns, Pass pass, Batch::Kind kind,
          uint64_t modulus, Job& job);

  /// `done` is the part of the job that lies before the window, and `share` the window's own.
  void cross(const Window& window, double done, double share);

  [[nodiscard]] std::span<const Buffer<uint64_t>> counts() const { return {planes_.data(), width_}; }

 private:
  struct Task {
    size_t program;
    std::array<uint32_t, kBatchLanes> outside;
  };
  struct Compiled {
    Window window;
    std::vector<Program> programs;
    std::vector<Task> tasks;  ///< the largest first
    double work = 0;
  };
  struct alignas(kBatchLanes * sizeof(uint64_t)) Slot {
    std::array<uint64_t, kBatchLanes> lanes;
  };
  struct Scratch {
    std::vector<Slot> slots;  ///< mostly far smaller than the huge page that a Buffer would take
    std::vector<Transfer> in, out;
  };

  const Compiled& compiled(const Window& window);
  /// Returns how many planes the counts now fill.
  size_t run(const Compiled& compiled, const Task& task, size_t width, Scratch& scratch);

  const Schedule& schedule_;
  const Layout& layout_;
  LinkPatterns& patterns_;
  Pass pass_;
  Batch::Kind kind_;
  uint64_t modulus_;
  Job& job_;
  Planes planes_;  ///< digits have a spare one, which takes no memory until it is written
  size_t width_ = 1;
  bool has_begun_ = false;
  std::map<std::pair<int, int>, Compiled> latest_;  ///< by their columns, since rows are often alike
  std::vector<Scratch> scratch_;
};

}  // namespace gridpaths::avoiding
