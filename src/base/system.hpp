// What the operating system allows this process, and how much of it the process has taken.
#pragma once

#include <cmath>
#include <string>
#include <thread>

namespace gridpaths {

/// The cores that this process may run on.
unsigned core_count();

/// A new thread tends to queue behind its parent, for up to 3 ms. This starts it on another core, where the system can.
void move_off_this_core(std::jthread& thread);

/// In bytes. All are 0 where the system does not tell.
struct MemoryUse {
  double resident = 0;  ///< pages in RAM that no file backs
  double mapped = 0;    ///< the address space, which `ulimit -v` limits
  double data = 0;      ///< its writable part, which `ulimit -d` limits
};

/// Takes a few microseconds.
MemoryUse memory_use();

/// How much more the process can take before the machine, its container or `ulimit` stops it.
double memory_left(const MemoryUse& use);

/// The bytes of the small pages that this thread has ever touched first.
double touched_by_this_thread();

/// The tightest limits of a process's control groups and their ancestors, in version 1 or 2.
struct Container {
  double bytes = HUGE_VAL;
  double cores = HUGE_VAL;

  /// From the files under `root`, which is empty outside tests.
  static Container read(const std::string& root);
  /// This process's, read once.
  static const Container& own();
};

}  // namespace gridpaths
