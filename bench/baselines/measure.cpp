// measure SECONDS file|pipe INPUT kept|dropped PROGRAM ARGUMENTS...: runs the program with that standard input, and its
// output in memory or nowhere, for about that long and at least three times, if it is quick. Prints the median seconds,
// the peak bytes and the least seconds.
#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <string>
#include <vector>

static pid_t start(char** arguments, int in, int out) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, in, 0);
  posix_spawn_file_actions_adddup2(&actions, out, 1);
  const int err = open("/dev/null", O_WRONLY | O_CLOEXEC);
  posix_spawn_file_actions_adddup2(&actions, err, 2);
  pid_t child = 0;
  posix_spawnp(&child, arguments[0], &actions, nullptr, arguments, environ);
  posix_spawn_file_actions_destroy(&actions);
  close(in), close(out), close(err);
  return child;
}

int main(int /*argc*/, char** argv) {
  std::vector<double> times;
  const double budget = std::stod(argv[1]);
  long peak = 0;
  for (double spent = 0; times.size() < (spent > 4             ? 1
                                         : spent > 10 * budget ? 2
                                                               : 3) ||
                         (spent < budget && times.size() < 300);
       spent += times.back()) {
    const int out =
        std::string(argv[4]) == "kept" ? memfd_create("output", MFD_CLOEXEC) : open("/dev/null", O_WRONLY | O_CLOEXEC);
    const auto began = std::chrono::steady_clock::now();
    int in = open(argv[3], O_RDONLY | O_CLOEXEC);
    if (std::array<int, 2> ends{}; std::string(argv[2]) == "pipe" && pipe2(ends.data(), O_CLOEXEC) == 0) {
      std::string cat = "cat";
      start(std::array<char*, 2>{cat.data(), nullptr}.data(), in, ends[1]);
      in = ends[0];
    }
    int status = 1;
    rusage usage{};
    wait4(start(argv + 5, in, fcntl(out, F_DUPFD_CLOEXEC, 0)), &status, 0, &usage);
    times.push_back(std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count());
    close(out);
    peak = std::max(peak, usage.ru_maxrss);
    while (wait(nullptr) > 0) continue;
    if (status != 0) return 1;
  }
  std::sort(times.begin(), times.end());
  std::printf("%g %ld %g\n", times[times.size() / 2], peak * 1024, times[0]);
}
