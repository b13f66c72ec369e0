#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <thread>

#include "base/isa.hpp"
#include "base/memory.hpp"
#include "gridpaths/runtime.hpp"

namespace gridpaths {

/// One running query: its threads, its memory, its progress and its stop. It must live on the stack,
/// or be detached.
class Job {
 public:
  /// `position` orders failures: of several, the one at the lowest is reported, so that messages do not depend on
  /// timing.
  struct Worker {
    unsigned index = 0;
    int64_t position = 0;
  };

  explicit Job(const Runtime& runtime);

  /// Stops watching the memory, so that the job may outlive the call that made it.
  void detach() { memory_.reset(); }

  [[nodiscard]] const Runtime& runtime() const { return runtime_; }
  [[nodiscard]] Isa isa() const { return isa_; }

  /// How many threads pay for work that would take one thread `seconds`, and that splits into `parts`.
  [[nodiscard]] unsigned threads_for(double seconds, int64_t parts) const;

  /// Runs `work` on that many threads, this one included, and rethrows a failure once all have ended.
  void in_parallel(unsigned threads, const std::function<void(Worker&)>& work);

  /// Calls `work` with each number below `parts`, on as many threads as pay for `seconds` in all; within
  /// in_parallel(), on this one.
  void for_each(size_t parts, double seconds, const std::function<void(size_t)>& work);

  /// Reports progress, and throws if the job is stopped, is past its memory limit, or has failed on another thread. Any
  /// thread may call it.
  void tick(double done);

  /// tick(), once in many calls: for inner loops.
  void tick_rarely(uint64_t done, uint64_t total) {
    if (done % kRarely == kRarely - 1) tick(static_cast<double>(done) / static_cast<double>(total));
  }

  /// Waits until another thread has raised `counter` to `target`.
  void await(const std::atomic<int64_t>& counter, int64_t target);

 private:
  static constexpr uint64_t kRarely = 1 << 12;

  void check() const;

  const Runtime& runtime_;
  Isa isa_;
  std::optional<MemoryWatch> memory_;
  std::thread::id caller_ = std::this_thread::get_id();
  std::chrono::steady_clock::time_point reported_ = std::chrono::steady_clock::now();
  std::atomic<bool> failed_ = false;
  bool in_parallel_ = false;
};

}  // namespace gridpaths
