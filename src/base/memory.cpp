#include "base/memory.hpp"

#include <algorithm>
#include <exception>
#include <utility>

#include "base/budget.hpp"
#include "base/message.hpp"
#include "base/system.hpp"

namespace gridpaths {
namespace {

using namespace std::chrono_literals;

/// A look takes about 10 microseconds, and a thread can touch about 2 MB in a millisecond. The limit that a user sets
/// may be small, so it is watched more closely than the system's.
struct Pace {
  std::chrono::milliseconds interval;
  size_t bytes;
};
constexpr Pace kForOwnLimit{1ms, size_t{1} << 20};
constexpr Pace kForSystemLimit{8ms, size_t{32} << 20};

const Pace& pace_of(uint64_t max_memory) { return max_memory != 0 ? kForOwnLimit : kForSystemLimit; }

struct ThisThread {
  MemoryWatch* query = nullptr;
  size_t allocated = 0;  ///< since the last look
  double touched = 0;    ///< at the last look
};
constinit thread_local ThisThread this_thread;

/// In a library that was loaded late, a thread's first exception allocates, and aborts if memory has run out by then.
void prepare_to_throw() { static_cast<void>(std::current_exception()); }

}  // namespace

OutOfMemory::OutOfMemory(double limit, std::string_view way_out)
    : Error(Kind::limit, limit == 0 ? join("this needs more memory than the system gives; ", way_out)
                                    : join("this needs more memory than the limit of ", memory_text(limit),
                                           " (--max-memory sets another); ", way_out)),
      limit_(limit) {}

MemoryWatch::MemoryWatch(uint64_t max_memory, Scope scope)
    : max_memory_(max_memory), scope_(scope), outer_(this_thread.query), query_(this) {
  if (outer_ != nullptr && (max_memory == 0 || max_memory == outer_->max_memory_)) {
    query_ = outer_;
    return;
  }
  prepare_to_throw();
  this_thread.query = this;
  this_thread.allocated = 0;
  if (max_memory == 0 || scope == Scope::process) return;
  resident_before_ = memory_use().resident;
  this_thread.touched = touched_by_this_thread();
}

MemoryWatch::MemoryWatch(MemoryWatch& shared)
    : max_memory_(shared.max_memory_), outer_(this_thread.query), query_(shared.query_) {
  prepare_to_throw();
  this_thread.query = query_;
}

MemoryWatch::~MemoryWatch() {
  const bool is_helper = outer_ == nullptr && query_ != this;
  if (is_helper && query_->max_memory_ != 0) query_->add_touched();
  this_thread.query = outer_;
}

void MemoryWatch::check_if_due(std::chrono::steady_clock::time_point now) {
  const auto due = query_->due_.load(std::memory_order_relaxed);
  if (now < due) return;
  query_->due_.store(now + pace_of(query_->max_memory_).interval, std::memory_order_relaxed);
  // The first call only starts the clock, so that a small query never looks.
  if (due != decltype(due){}) query_->check(0);
}

double MemoryWatch::limit(uint64_t max_memory) {
  if (max_memory != 0) return static_cast<double>(max_memory);
  return this_thread.query != nullptr ? this_thread.query->room() : memory_left(memory_use());
}

void MemoryWatch::before_allocating(size_t bytes) {
  ThisThread& thread = this_thread;
  if (thread.query == nullptr) return;
  thread.allocated += bytes;
  if (thread.allocated < pace_of(thread.query->max_memory_).bytes) return;
  thread.allocated = 0;
  if (std::uncaught_exceptions() == 0) thread.query->check(static_cast<double>(bytes));
}

void MemoryWatch::count_block(int64_t bytes) {
  if (this_thread.query != nullptr) this_thread.query->own_bytes_ += bytes;
}

void MemoryWatch::add_touched() {
  const double touched = touched_by_this_thread();
  own_bytes_ += static_cast<int64_t>(touched - std::exchange(this_thread.touched, touched));
}

double MemoryWatch::room() {
  if (max_memory_ != 0) return static_cast<double>(max_memory_);
  if (room_ < 0) room_ = memory_left(memory_use());
  return room_;
}

void MemoryWatch::check(double more) {
  const MemoryUse use = memory_use();
  if (max_memory_ == 0) {
    const double all = room();
    if (more >= memory_left(use)) throw OutOfMemory(all);
    return;
  }
  // Other threads of the process may have grown it too, and the query's own may have touched pages that they have since
  // given back. So both figures can only be too high.
  add_touched();
  const double growth = use.resident - resident_before_;
  const auto own = static_cast<double>(own_bytes_);
  const double used = use.mapped == 0 ? own : scope_ == Scope::process ? growth : std::min(growth, own);
  if (used + more > room()) throw OutOfMemory(room());
}

}  // namespace gridpaths
