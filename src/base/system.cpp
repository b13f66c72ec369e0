#include "base/system.hpp"

#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string_view>

#include "base/text.hpp"

namespace gridpaths {
namespace {

/// One of the kernel's small files, or nothing if it is missing. It needs no heap, which may be what has run out.
class SystemFile {
 public:
  explicit SystemFile(const char* path) {
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) return;
    static_cast<void>(::read(file, text_.data(), text_.size() - 1) < 0);
    close(file);
  }

  [[nodiscard]] std::string_view text() const { return text_.data(); }

  /// The numbers that it starts with, and then zeros.
  template <size_t kCount>
  [[nodiscard]] std::array<double, kCount> numbers() const {
    std::array<double, kCount> found{};
    const char* at = text_.data();
    for (double& number : found) {
      char* end = nullptr;
      number = static_cast<double>(std::strtoll(at, &end, 10));
      at = end;
    }
    return found;
  }

 private:
  std::array<char, 4096> text_{};
};

double page_bytes() { return static_cast<double>(sysconf(_SC_PAGESIZE)); }

double number_in(const std::string& path) { return SystemFile(path.c_str()).numbers<1>()[0]; }

/// "No limit" is written as "max" or -1, and a missing file reads as 0.
void tighten(double& limit, double value) {
  if (value > 0) limit = std::min(limit, value);
}

/// Version 1 has a tree of groups for each controller. Version 2 has one for all, and names no controller.
void read_group(const std::string& folder, std::string_view controller, Container& container) {
  if (controller == "memory") {
    tighten(container.bytes, number_in(folder + "/memory.limit_in_bytes"));
  } else if (controller == "cpu") {
    const double quota = number_in(folder + "/cpu.cfs_quota_us");
    if (quota > 0) tighten(container.cores, quota / number_in(folder + "/cpu.cfs_period_us"));
  } else {
    tighten(container.bytes, number_in(folder + "/memory.max"));
    const auto [quota, period] = SystemFile((folder + "/cpu.max").c_str()).numbers<2>();
    if (quota > 0) tighten(container.cores, quota / period);
  }
}

void read_with_ancestors(const std::string& root, std::string_view controller, std::string_view group,
                         Container& container) {
  const std::string tree = root + "/sys/fs/cgroup/" + std::string(controller);
  if (group == "/") group = "";
  for (;; group = group.substr(0, group.rfind('/'))) {
    read_group(tree + std::string(group), controller, container);
    if (!group.starts_with('/')) return;
  }
}

}  // namespace

Container Container::read(const std::string& root) {
  Container container;
  const SystemFile groups((root + "/proc/self/cgroup").c_str());
  // Each line is NUMBER:CONTROLLERS:GROUP.
  for (std::string_view line : words_of(groups.text(), "\n")) {
    line.remove_prefix(line.find(':') + 1);
    const std::string_view controllers = line.substr(0, line.find(':'));
    const std::string_view group = line.substr(line.find(':') + 1);
    if (controllers.empty()) read_with_ancestors(root, "", group, container);
    for (const std::string_view controller : words_of(controllers, ",")) {
      if (controller == "memory" || controller == "cpu") read_with_ancestors(root, controller, group, container);
    }
  }
  return container;
}

const Container& Container::own() {
  static const Container kOwn = read("");
  return kOwn;
}

#ifdef __linux__

namespace {

cpu_set_t allowed_cores() {
  cpu_set_t cores;
  CPU_ZERO(&cores);
  sched_getaffinity(0, sizeof cores, &cores);
  return cores;
}

}  // namespace

unsigned core_count() {
  const cpu_set_t cores = allowed_cores();
  return CPU_COUNT(&cores);
}

// Barring this core for a moment moves the thread.
void move_off_this_core(std::jthread& thread) {
  const cpu_set_t all = allowed_cores();
  cpu_set_t others = all;
  CPU_CLR(sched_getcpu(), &others);
  pthread_setaffinity_np(thread.native_handle(), sizeof others, &others);
  pthread_setaffinity_np(thread.native_handle(), sizeof all, &all);
}

MemoryUse memory_use() {
  const auto [mapped, resident, file_backed, code, unused, data] = SystemFile("/proc/self/statm").numbers<6>();
  return {(resident - file_backed) * page_bytes(), mapped * page_bytes(), data * page_bytes()};
}

double touched_by_this_thread() {
  rusage usage{};
  getrusage(RUSAGE_THREAD, &usage);
  return static_cast<double>(usage.ru_minflt) * page_bytes();
}

#else

unsigned core_count() { return std::thread::hardware_concurrency(); }
void move_off_this_core(std::jthread& /*thread*/) {}
MemoryUse memory_use() { return {}; }
double touched_by_this_thread() { return 0; }

#endif

double memory_left(const MemoryUse& use) {
  // At the end of RAM the kernel kills the process, so a refusal has to come sooner.
  constexpr double kUsable = 0.95;
  static const double kMachine = static_cast<double>(sysconf(_SC_PHYS_PAGES)) * page_bytes();
  double left = kUsable * std::min(kMachine, Container::own().bytes) - use.resident;
  for (const auto& [resource, used] : {std::pair(RLIMIT_AS, use.mapped), std::pair(RLIMIT_DATA, use.data)}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) == 0) left = std::min(left, static_cast<double>(limit.rlim_cur) - used);
  }
  return std::max(left, 0.0);
}

}  // namespace gridpaths
