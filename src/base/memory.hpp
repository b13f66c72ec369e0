// Holds a query to its memory limit, by what it really takes.
//
// The kernel's count of pages misses nothing: not GMP's limbs, a container's nodes or a library's buffers. It is read
// before each large allocation and, from Job::tick(), every few milliseconds. So engines keep no accounts.
#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "gridpaths/error.hpp"

namespace gridpaths {

/// The refusal of a query that has reached its limit on the way. Catch it to give better advice:
///   try { ... } catch (const OutOfMemory& full) { throw full.advising("bound the tracker 's' with --within"); }
class OutOfMemory : public Error {
 public:
  /// `limit` is in bytes, and 0 if the system itself has refused.
  explicit OutOfMemory(double limit, std::string_view way_out = "make the problem smaller");

  /// A plain Error, so that callers further up leave its advice alone.
  [[nodiscard]] Error advising(std::string_view way_out) const { return OutOfMemory(limit_, way_out); }

 private:
  double limit_;
};

/// Watches what this thread takes while it exists, so it must live on the stack. Every Job has one. Within another
/// watch of the same limit it defers to that one, so an outer watch makes several Jobs count as one query.
class MemoryWatch {
 public:
  /// What `max_memory` limits: what the query adds to the process, or the whole of a process that does nothing else.
  enum class Scope { query, process };

  /// With `max_memory` 0, the limit is what the system has left for the process.
  explicit MemoryWatch(uint64_t max_memory, Scope scope = Scope::query);
  /// For a helper thread, whose memory counts towards the query of `shared`.
  explicit MemoryWatch(MemoryWatch& shared);
  MemoryWatch& operator=(const MemoryWatch&) = delete;
  ~MemoryWatch();

  /// Throws OutOfMemory if the limit has been passed. It looks only once in a while, so it is cheap.
  void check_if_due(std::chrono::steady_clock::time_point now);

  /// The bytes that the query on this thread may take in all.
  static double limit(uint64_t max_memory);
  /// Throws OutOfMemory if the query on this thread has no room for these. Small sizes are only added up.
  static void before_allocating(size_t bytes);
  /// Says that a Block on huge pages has come or, with a negative size, gone.
  static void count_block(int64_t bytes);

 private:
  void check(double more);
  void add_touched();
  [[nodiscard]] double room();

  uint64_t max_memory_;
  Scope scope_ = Scope::query;
  MemoryWatch* outer_;
  MemoryWatch* query_;  ///< the watch that holds the figures below
  double resident_before_ = 0;
  std::atomic<double> room_ = -1;       ///< looked up when first needed
  std::atomic<int64_t> own_bytes_ = 0;  ///< live Blocks, and the pages that the query's threads have touched
  std::atomic<std::chrono::steady_clock::time_point> due_{};
};

}  // namespace gridpaths
