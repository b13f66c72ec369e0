// measure file|pipe INPUT kept|dropped PROGRAM ARGUMENTS...: runs the program once with that standard input, and its
// output in memory or nowhere. Prints the seconds and the peak bytes, which a larger parent would distort.
#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <cstdio>
#include <string>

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
  for (const int file : {in, out, err}) close(file);
  return child;
}

int main(int /*argc*/, char** argv) {
  const int out =
      std::string(argv[3]) == "kept" ? memfd_create("output", MFD_CLOEXEC) : open("/dev/null", O_WRONLY | O_CLOEXEC);
  const auto began = std::chrono::steady_clock::now();
  int in = open(argv[2], O_RDONLY | O_CLOEXEC);
  if (std::array<int, 2> ends{}; std::string(argv[1]) == "pipe" && pipe2(ends.data(), O_CLOEXEC) == 0) {
    std::string cat = "cat";
    start(std::array<char*, 2>{cat.data(), nullptr}.data(), in, ends[1]);
    in = ends[0];
  }
  int status = 1;
  rusage usage{};
  wait4(start(argv + 4, in, fcntl(out, F_DUPFD_CLOEXEC, 0)), &status, 0, &usage);
  const std::chrono::duration<double> took = std::chrono::steady_clock::now() - began;
  while (wait(nullptr) > 0) continue;
  std::printf("%g %ld\n", took.count(), usage.ru_maxrss * 1024);
  return status == 0 ? 0 : 1;
}
