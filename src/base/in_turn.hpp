#pragma once

#include <algorithm>
#include <atomic>

#include "base/job.hpp"

namespace gridpaths {

/// Shares `parts` pieces of work out between threads, in blocks, and merges the blocks in their order. Sums of doubles
/// then come out the same on any number of threads.
///
/// Each thread has its own make(), with the members run(part), and merge() for what was run since the last merge.
template <class Make>
void run_and_merge_in_turn(Job& job, size_t parts, size_t block, double seconds, Make make) {
  const auto blocks = static_cast<int64_t>((parts + block - 1) / block);
  std::atomic<int64_t> next = 0;
  std::atomic<int64_t> merged = 0;
  job.in_parallel(job.threads_for(seconds, blocks), [&](Job::Worker& worker) {
    auto own = make();
    for (int64_t taken = next++; taken < blocks; taken = next++) {
      worker.position = taken;
      for (size_t part = taken * block; part < std::min<size_t>(parts, (taken + 1) * block); ++part) {
        job.tick(static_cast<double>(part) / static_cast<double>(parts));
        own.run(part);
      }
      job.await(merged, taken);
      own.merge();
      merged.store(taken + 1, std::memory_order_release);
    }
  });
}

}  // namespace gridpaths
