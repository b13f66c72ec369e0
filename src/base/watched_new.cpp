// The command and the Python module link with --wrap, which sends their own calls of operator new through here. So a
// container that grows is checked as a Block is. Other programs that link the library keep their allocation as it is.
#include <cstddef>

#include "base/memory.hpp"

#ifdef __linux__

extern "C" void* __real__Znwm(size_t bytes);

extern "C" void* __wrap__Znwm(size_t bytes) {
  gridpaths::MemoryWatch::before_allocating(bytes);
  return __real__Znwm(bytes);
}

#endif
