#include "base/job.hpp"

#include <algorithm>
#include <cmath>
#include <exception>
#include <mutex>
#include <vector>

#include "base/platform.hpp"
#include "base/system.hpp"
#include "gridpaths/error.hpp"

namespace gridpaths {
namespace {

// Starting and joining a thread costs about a fifth of this.
constexpr double kSecondsPerThread = 400e-6;
// A container may use all cores in bursts of this length, whatever its quota.
constexpr double kBurstSeconds = 10e-3;
constexpr auto kReportEvery = std::chrono::milliseconds(50);

/// Unwinds the threads that a failure elsewhere has made pointless.
struct Abandoned {};

/// Threads beyond a container's quota would be paused in turn, and the others would wait for them.
unsigned usable_cores(double seconds) {
  const double quota = seconds < kBurstSeconds ? HUGE_VAL : std::ceil(Container::own().cores);
  return static_cast<unsigned>(std::clamp<double>(core_count(), 1, quota));
}

}  // namespace

Job::Job(const Runtime& runtime)
    : runtime_(runtime), isa_(choose_isa(runtime.instruction_set)), memory_(std::in_place, runtime.max_memory) {
  check();
}

unsigned Job::threads_for(double seconds, int64_t parts) const {
  const bool forced = runtime_.engine && runtime_.threads != 0;
  const double worth = std::min(forced ? runtime_.threads : seconds / kSecondsPerThread, static_cast<double>(parts));
  if (worth < 2 || !kHasThreads) return 1;
  const unsigned available = forced ? runtime_.threads : usable_cores(seconds);
  const unsigned allowed = runtime_.threads == 0 ? available : std::min(available, runtime_.threads);
  return static_cast<unsigned>(std::min<double>(worth, allowed));
}

void Job::in_parallel(unsigned threads, const std::function<void(Worker&)>& work) {
  in_parallel_ = true;
  std::mutex mutex;
  std::exception_ptr failure;
  int64_t failed_at = 0;
  const auto run = [&](unsigned index) {
    Worker worker{index};
    try {
      work(worker);
    } catch (const Abandoned&) {
      return;
    } catch (...) {
      const std::scoped_lock lock(mutex);
      if (!failure || worker.position < failed_at) {
        failure = std::current_exception();
        failed_at = worker.position;
      }
      failed_ = true;
    }
  };
  {
    // No helper may end before it is moved: moving a thread that has ended would move this one instead.
    std::atomic<bool> placed = false;
    std::vector<std::jthread> helpers;
    try {
      for (unsigned index = 1; index < threads; ++index) {
        move_off_this_core(helpers.emplace_back([&, index] {
          std::optional<MemoryWatch> watch;
          if (memory_) watch.emplace(*memory_);
          run(index);
          while (!placed) std::this_thread::yield();
        }));
      }
    } catch (const std::exception&) {
      // The system has no thread or no memory to spare. Workers share their work out as they go, so fewer do as well.
    }
    placed = true;
    run(0);
  }
  failed_ = false;
  in_parallel_ = false;
  if (failure) std::rethrow_exception(failure);
}

void Job::for_each(size_t parts, double seconds, const std::function<void(size_t)>& work) {
  std::atomic<size_t> next = 0;
  const auto take_parts = [&](Worker& /*worker*/) {
    for (size_t part = next++; part < parts; part = next++) work(part);
  };
  const unsigned threads = in_parallel_ ? 1 : threads_for(seconds, static_cast<int64_t>(parts));
  Worker alone;
  threads == 1 ? take_parts(alone) : in_parallel(threads, take_parts);
}

void Job::check() const {
  if (runtime_.stop.stop_requested()) throw Stopped();
  if (failed_.load(std::memory_order_relaxed)) throw Abandoned();
}

void Job::tick(double done) {
  check();
  const auto now = std::chrono::steady_clock::now();
  if (memory_) memory_->check_if_due(now);
  if (!runtime_.progress || std::this_thread::get_id() != caller_) return;
  if (now - reported_ < kReportEvery) return;
  reported_ = now;
  runtime_.progress(std::clamp(done, 0.0, 1.0));
}

void Job::await(const std::atomic<int64_t>& counter, int64_t target) {
  constexpr int64_t kSpins = 1 << 12, kRounds = 1 << 11;
  for (int64_t spins = 0, rounds = 0; counter.load(std::memory_order_acquire) < target; ++spins) {
    if (spins < kSpins) continue;
    check();
    // The other thread may be blocked for long, as on a full pipe.
    ++rounds < kRounds ? std::this_thread::yield() : std::this_thread::sleep_for(std::chrono::microseconds(200));
    spins = 0;
  }
}

}  // namespace gridpaths
