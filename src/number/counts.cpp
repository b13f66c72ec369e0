#include "number/counts.hpp"

namespace gridpaths {

Counts<mpz_class>::Counts(size_t size) : heads_(size), pool_(std::make_unique<Pool>()) {
  std::ranges::fill(heads_, kZero);
}

std::span<mp_limb_t> Counts<mpz_class>::Pool::take(size_t limbs) {
  constexpr size_t kFirstBlock = 1 << 12, kLargestBlock = (1 << 24) - 2 * Block::kSlack;
  const std::scoped_lock lock(mutex_);
  while (!unused_.empty()) {
    const std::span<mp_limb_t> room = unused_.back();
    unused_.pop_back();
    if (room.size() >= limbs) return room;
  }
  const size_t bytes =
      std::max(std::clamp(bytes_ < kLargestBlock / 16 ? 4 * bytes_ : bytes_ / 4, kFirstBlock, kLargestBlock),
               8 * limbs * sizeof(mp_limb_t));
  unused_.reserve(blocks_.size() + 1);
  const Block& block = blocks_.emplace_back(bytes);
  bytes_ += block.capacity();
  return {reinterpret_cast<mp_limb_t*>(block.data()), block.capacity() / sizeof(mp_limb_t)};
}

// There is at most one unused part of each block, so this does not allocate.
void Counts<mpz_class>::Pool::give_back(std::span<mp_limb_t> room) noexcept {
  const std::scoped_lock lock(mutex_);
  if (!room.empty()) unused_.push_back(room);
}

}  // namespace gridpaths
