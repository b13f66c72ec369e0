// The limit on what a query really takes, and the limits of a container.
#include "base/memory.hpp"

#include <gmpxx.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <thread>
#include <vector>

#include "base/buffer.hpp"
#include "base/job.hpp"
#include "base/system.hpp"

namespace gridpaths::testing {
namespace {

constexpr size_t kMegabyte = 1'000'000;

/// Takes memory that only the kernel sees.
void hoard_limbs(size_t megabytes, Job& job) {
  std::vector<mpz_class> numbers;
  while (numbers.size() < megabytes) {
    numbers.emplace_back((mpz_class(1) << (8 * kMegabyte)) - 1);
    job.tick(0);
  }
}

TEST(Memory, LimbsCountOnEveryThread) {
  const Runtime runtime{.max_memory = 20 * kMegabyte};
  Job job(runtime);
  const auto helper_hoards = [&](const Job::Worker& worker) { hoard_limbs(worker.index == 1 ? 1000 : 0, job); };
  EXPECT_THROW(job.in_parallel(2, helper_hoards), OutOfMemory);
}

TEST(Memory, ABlockIsRefusedBeforeItIsTakenAndOnlyWithinAQuery) {
  {
    const MemoryWatch watch(20 * kMegabyte);
    EXPECT_THROW(Block(30 * kMegabyte), OutOfMemory);
  }
  EXPECT_GE(Block(30 * kMegabyte).capacity(), 30 * kMegabyte);
}

TEST(Memory, AQueryDoesNotPayForAnother) {
  const Runtime runtime{.max_memory = 20 * kMegabyte};
  Job job(runtime);
  std::vector<char> others;
  std::jthread([&] { others.assign(60 * kMegabyte, 1); }).join();
  EXPECT_NO_THROW(Block(4 * kMegabyte));
}

TEST(Memory, TheRefusalTakesBetterAdvice) {
  const Error error = OutOfMemory(2e9).advising("use --mod");
  EXPECT_EQ(error.kind(), Error::Kind::limit);
  EXPECT_STREQ(error.what(), "this needs more memory than the limit of 2 GB (--max-memory sets another); use --mod");
}

Container container_of(const std::vector<std::pair<std::string, std::string>>& files) {
  std::string root = ::testing::TempDir() + "containerXXXXXX";
  EXPECT_NE(mkdtemp(root.data()), nullptr);
  for (const auto& [name, text] : files) {
    std::filesystem::create_directories(std::filesystem::path(root + name).parent_path());
    std::ofstream(root + name) << text << '\n';
  }
  const Container container = Container::read(root);
  std::filesystem::remove_all(root);
  return container;
}

TEST(Containers, TheTightestAncestorCountsInBothVersions) {
  const Container second = container_of({{"/proc/self/cgroup", "0::/pod/app"},
                                         {"/sys/fs/cgroup/pod/app/memory.max", "max"},
                                         {"/sys/fs/cgroup/pod/app/cpu.max", "max 100000"},
                                         {"/sys/fs/cgroup/pod/memory.max", "5000000000"},
                                         {"/sys/fs/cgroup/cpu.max", "150000 100000"}});
  EXPECT_EQ(second.bytes, 5e9);
  EXPECT_EQ(second.cores, 1.5);
  const Container first = container_of({{"/proc/self/cgroup", "3:cpuset:/\n2:cpu,cpuacct:/app\n1:memory:/app"},
                                        {"/sys/fs/cgroup/memory/memory.limit_in_bytes", "7000000"},
                                        {"/sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1"},
                                        {"/sys/fs/cgroup/cpu/app/cpu.cfs_quota_us", "50000"},
                                        {"/sys/fs/cgroup/cpu/app/cpu.cfs_period_us", "25000"}});
  EXPECT_EQ(first.bytes, 7e6);
  EXPECT_EQ(first.cores, 2);
  EXPECT_EQ(container_of({}).cores, HUGE_VAL);
}

}  // namespace
}  // namespace gridpaths::testing
