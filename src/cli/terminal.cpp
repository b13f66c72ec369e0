#include "cli/terminal.hpp"

#include <gmp.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <cmath>
#include <csignal>
#include <cstdlib>
#include <system_error>

#include "base/budget.hpp"
#include "base/message.hpp"
#include "write/replacement.hpp"

namespace gridpaths::cli {
namespace {

std::atomic<bool> progress_shown = false;
std::atomic<int> deferred_signal = 0;
std::atomic<std::stop_source*> stopper = nullptr;

/// GMP cannot recover from a failed allocation.
void* or_exit(void* memory) {
  if (memory != nullptr) return memory;
  write_all(STDERR_FILENO, "gridpaths: out of memory; make the problem smaller\n");
  std::_Exit(1);
}

}  // namespace

void print(std::string_view text) {
  Progress::wipe();
  if (write_all(STDOUT_FILENO, text)) return;
  if (errno == EPIPE) throw ReaderGone();
  refuse_input("cannot write to standard output: ", std::generic_category().message(errno));
}

void say(std::string_view message) {
  Progress::wipe();
  write_all(STDERR_FILENO, join("gridpaths: ", message, '\n'));
}

bool prints_to_terminal() { return isatty(STDOUT_FILENO) != 0; }
bool says_to_terminal() { return isatty(STDERR_FILENO) != 0; }

void Progress::operator()(double done) {
  const Clock::time_point now = Clock::now();
  if (done < done_ - 0.1) pass_began_ = now;
  done_ = done;
  if (now - job_began_ < std::chrono::seconds(1)) return;
  const double spent = std::chrono::duration<double>(now - pass_began_).count();
  const std::string state = done <= 0 || spent < 0.2
                                ? "working"
                                : join(static_cast<int>(100 * done), "%, about ",
                                       duration_text(std::ceil(spent * (1 - done) / done)), " left");
  progress_shown = write_all(STDERR_FILENO, join("\rgridpaths: ", state, "\x1b[K"));
}

void Progress::wipe() {
  if (progress_shown.exchange(false)) write_all(STDERR_FILENO, "\r\x1b[K");
}

void prepare_process() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  mp_set_memory_functions([](size_t size) { return or_exit(std::malloc(size)); },
                          [](void* old, size_t /*old_size*/, size_t size) { return or_exit(std::realloc(old, size)); },
                          nullptr);
}

void with_interrupts_deferred(const std::function<void(const std::stop_token&)>& work) {
  constexpr std::array kSignals = {SIGINT, SIGTERM, SIGHUP};
  std::stop_source source;
  stopper = &source;
  std::array<void (*)(int), kSignals.size()> before{};
  for (size_t i = 0; i < kSignals.size(); ++i) {
    // The token has no callbacks, so a request only sets a flag.
    before[i] = std::signal(kSignals[i], [](int number) {
      deferred_signal = number;
      stopper.load()->request_stop();
    });
    if (before[i] == SIG_IGN) std::signal(kSignals[i], SIG_IGN);
  }
  const auto restore = [&] {
    for (size_t i = 0; i < kSignals.size(); ++i) std::signal(kSignals[i], before[i]);
    if (deferred_signal != 0) std::raise(deferred_signal);
  };
  try {
    work(source.get_token());
  } catch (...) {
    restore();
    throw;
  }
  restore();
}

}  // namespace gridpaths::cli
