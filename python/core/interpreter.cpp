#include "interpreter.hpp"

#include <dlfcn.h>
#include <gmp.h>
#include <pthread.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <cstdlib>
#include <new>
#include <thread>

#include "gridpaths/error.hpp"

namespace gridpaths::python {
namespace {

std::atomic<int> running_queries = 0;
unsigned long main_thread = 0;

/// The process is about to destroy its statics, which a daemon thread's query may still read.
void await_queries() {
  constexpr int kMostWaits = 500;
  for (int waits = 0; running_queries > 0 && waits < kMostWaits; ++waits)
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

// GMP does not expect an allocation to throw. Only mpz_mul is harmed: before it allocates, it frees the result's old
// limbs and notes the new size. So the result is left with that size and a stale pointer, which must not be freed: the
// one freed last, or that to the static limb of an integer that never had any.
constinit thread_local void* freed_last = nullptr;
std::atomic<void*> stale_pointer = nullptr;
std::atomic<size_t> failed_size = 0;

void* or_throw(void* memory, size_t size) {
  if (memory != nullptr) return memory;
  stale_pointer = freed_last;
  failed_size = size;
  throw std::bad_alloc();
}

void free_limbs(void* memory, size_t size) {
  if (size == failed_size.load(std::memory_order_relaxed)) {
    Dl_info library;
    if (memory == stale_pointer || dladdr(memory, &library) != 0) return;
  }
  freed_last = memory;
  std::free(memory);
}

/// Another module's allocator may not be malloc, so it stays.
void make_gmp_throw() {
  void* (*allocate)(size_t) = nullptr;
  void* (*reallocate)(void*, size_t, size_t) = nullptr;
  void (*release)(void*, size_t) = nullptr;
  mp_get_memory_functions(&allocate, &reallocate, &release);
  mp_set_memory_functions(nullptr, nullptr, nullptr);
  void* (*standard)(size_t) = nullptr;
  mp_get_memory_functions(&standard, nullptr, nullptr);
  if (allocate != standard) return mp_set_memory_functions(allocate, reallocate, release);
  mp_set_memory_functions(
      [](size_t size) { return or_throw(std::malloc(size), size); },
      [](void* old, size_t /*old_size*/, size_t size) { return or_throw(std::realloc(old, size), size); }, free_limbs);
}

}  // namespace

Unlocked::Unlocked() {
  ++running_queries;
  state_ = PyEval_SaveThread();
}

Unlocked::~Unlocked() {
  --running_queries;
  try {
    PyEval_RestoreThread(state_);
  } catch (...) {
    while (true) pause();
  }
}

void check_signals(double /*done*/) {
  // Only the main thread handles signals, and only it is sure to get the GIL.
  if (PyThread_get_thread_ident() != main_thread) {
    if (Py_IsInitialized() == 0) throw Stopped();
    return;
  }
  const nanobind::gil_scoped_acquire lock;
  if (PyErr_CheckSignals() != 0) throw nanobind::python_error();
}

void protect_interpreter() {
  make_gmp_throw();
  Py_AtExit(await_queries);
  main_thread =
      nanobind::cast<unsigned long>(nanobind::module_::import_("threading").attr("main_thread")().attr("ident"));
  pthread_atfork(nullptr, nullptr, [] {
    running_queries = 0;
    main_thread = PyThread_get_thread_ident();
  });
  // A daemon thread's objects are never freed, and that is no fault.
  nanobind::set_leak_warnings(false);
}

}  // namespace gridpaths::python
