#include "base/buffer.hpp"

#include <sys/mman.h>

#include <cstdint>
#include <cstdlib>

#include "base/memory.hpp"

namespace gridpaths {
namespace {

constexpr size_t kHugePage = size_t{2} << 20;
constexpr size_t kVector = 64;
#ifdef __linux__
// Touching this much in small pages takes as long as clearing one huge page.
constexpr size_t kWorthHugePage = size_t{320} << 10;
#else
constexpr size_t kWorthHugePage = SIZE_MAX;
#endif

std::byte* aligned(void* address, size_t alignment) {
  return static_cast<std::byte*>(address) + (alignment - reinterpret_cast<uintptr_t>(address) % alignment) % alignment;
}

}  // namespace

Block::Block(size_t bytes) : capacity_(bytes) {
  if (bytes > SIZE_MAX / 2) throw OutOfMemory(0);
  if (bytes < kWorthHugePage) {
    MemoryWatch::before_allocating(bytes);
    allocation_ = std::calloc(bytes + 2 * kSlack + kVector, 1);
    if (allocation_ == nullptr) throw OutOfMemory(0);
    data_ = aligned(allocation_, kVector) + kSlack;
    return;
  }
  const size_t pages = (bytes + 2 * kSlack + kHugePage - 1) / kHugePage * kHugePage;
  MemoryWatch::before_allocating(pages);
  void* const mapping = mmap(nullptr, pages + kHugePage, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapping == MAP_FAILED) throw OutOfMemory(0);
  MemoryWatch::count_block(static_cast<int64_t>(pages));
  allocation_ = mapping;
  mapped_ = pages + kHugePage;
  capacity_ = pages - 2 * kSlack;
  data_ = aligned(mapping, kHugePage) + kSlack;
#ifdef __linux__
  madvise(data_ - kSlack, pages, MADV_HUGEPAGE);
#endif
}

Block::~Block() {
  if (mapped_ != 0) {
    munmap(allocation_, mapped_);
    MemoryWatch::count_block(-static_cast<int64_t>(mapped_ - kHugePage));
  } else {
    std::free(allocation_);
  }
}

}  // namespace gridpaths
