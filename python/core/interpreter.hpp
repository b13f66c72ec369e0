// Keeps the interpreter alive and responsive while the library works.
#pragma once

#include <nanobind/nanobind.h>

namespace gridpaths::python {

/// Releases the GIL while it exists. If Python has begun to exit meanwhile, the thread then sleeps for good. Python
/// would end it by unwinding its stack, and C++ aborts the process when that passes a destructor.
class Unlocked {
 public:
  Unlocked();
  Unlocked(const Unlocked&) = delete;
  Unlocked& operator=(const Unlocked&) = delete;
  ~Unlocked();

 private:
  PyThreadState* state_;
};

template <class Work>
auto unlocked(const Work& work) {
  const Unlocked released;
  return work();
}

/// For Runtime::progress: throws if a signal's handler raises, as Ctrl-C's does, or if Python is exiting.
void check_signals(double done);

/// Makes GMP's failed allocations throw where they would abort, and makes exit wait until running queries have stopped.
void protect_interpreter();

}  // namespace gridpaths::python
