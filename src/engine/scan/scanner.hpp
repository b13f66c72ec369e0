// One half of a scan.
#pragma once

#include <array>
#include <atomic>
#include <bit>

#include "base/budget.hpp"
#include "base/job.hpp"
#include "number/rings.hpp"
#include "simd/mask_kernels.hpp"

namespace gridpaths {

/// Places are numbered in the order of the scan: place p is cell `origin + p * sign`.
struct Half {
  int64_t origin, sign, places, reach;  ///< inputs may lie up to place `reach`
  const uint8_t* inputs;                ///< a bit for each step that feeds the cell
  std::array<int64_t, 8> shifts{};      ///< in places, for each bit; 0 if it is no step
  Bits seeds, totalled;
};

/// Goes through the places in order. A cell that is fed from further on settles those cells first, depth first.
/// Values live in a ring, which grows if that search runs too far ahead.
template <class Ring, size_t kSteps>
class alignas(64) Scanner {
 public:
  using Value = typename Ring::Value;

  /// No input lies more than `farthest` places away.
  Scanner(const Ring& ring, const Half& half, int64_t farthest, Job& job)
      : ring_(ring), half_(half), job_(job), farthest_(farthest), settled_(half.reach + 2 * farthest) {
    for (size_t bit = 0, count = 0; bit < kSteps; ++bit) {
      const int64_t shift = half.shifts[bit];
      fed_cells_[bit] = -shift * half.sign;
      if (shift != 0) steps_ |= 1U << bit;
      if (shift == -1 && from_previous_ == 0) {
        from_previous_ = 1U << bit;
      } else if (shift < 0 && count < behind_.size()) {
        behind_[count++] = {shift, 1U << bit};
      } else if (shift != 0) {
        unusual_ |= 1U << bit;
      }
    }
    resize(0, 3 * farthest + 4);
  }

  /// False if there is a loop.
  bool run(const std::atomic<bool>& looped) {
    constexpr int64_t kStretch = 1 << 12;
    for (int64_t begin = 0; begin < half_.places; begin += kStretch) {
      job_.tick(static_cast<double>(begin) / static_cast<double>(half_.places));
      const int64_t end = std::min(half_.places, begin + kStretch),
                    lowest = half_.origin + (half_.sign > 0 ? begin : 1 - end);
      uint8_t seeds = 0, totalled = 0;
      for (int64_t cell = lowest; cell < lowest + end - begin; ++cell) {
        seeds |= half_.seeds.plane[cell];
        totalled |= half_.totalled.plane[cell];
      }
      const bool ends = ((seeds & half_.seeds.bit) | (totalled & half_.totalled.bit)) != 0;
      if (!(ends ? stretch<true>(begin, end) : stretch<false>(begin, end)) || looped) return false;
    }
    return true;
  }

  /// For the last rows that were scanned.
  [[nodiscard]] const Value& at_cell(int64_t cell) const {
    return values_[(cell - half_.origin) * half_.sign & last_slot_];
  }
  [[nodiscard]] const Value& total() const { return total_; }

 private:
  static constexpr bool kPlain = std::is_trivially_copyable_v<Value>;

  // Below this many, the ring stays in the cache anyway.
  static constexpr int64_t kFewSlots = std::is_same_v<Value, std::vector<uint64_t>> ? 1 << 16 : 1 << 12;

  struct Input {
    int64_t shift = 0;
    unsigned bit = 0;
  };

  static bool has(Bits bits, int64_t cell) { return (bits.plane[cell] & bits.bit) != 0; }

  /// The value or zero, without a branch.
  static uint64_t only_if(bool wanted, uint64_t value) { return value & -static_cast<uint64_t>(wanted); }
  static Approx only_if(bool wanted, Approx value) {
    return {std::bit_cast<double>(only_if(wanted, std::bit_cast<uint64_t>(value.mantissa))),
            static_cast<int64_t>(only_if(wanted, value.exponent))};
  }

  template <bool kEnds>
  [[gnu::noinline]] bool stretch(int64_t place, int64_t end) {
    while (place < end) {
      place = plain_run<kEnds>(place, end);
      if (place == end) break;
      if (!settle(place)) return false;
    }
    return true;
  }

  /// Goes on until a place needs settle().
  template <bool kEnds>
  int64_t plain_run(int64_t place, int64_t end) {
    // Copies, which the compiler can keep in registers across the stores.
    const Ring ring = ring_;
    const auto behind = behind_;
    const unsigned unusual = unusual_, from_previous = from_previous_;
    const int64_t sign = half_.sign, last_slot = last_slot_;
    const uint8_t* inputs = half_.inputs + half_.origin + place * sign;
    const uint8_t* const cells = half_.inputs;
    const Bits seeds = half_.seeds, totalled = half_.totalled;
    Value total = kEnds ? std::move(total_) : Value{};
    Value* const values = values_.data();
    bool* const settled = settled_.data() + farthest_;
    for (; place < end; ++place, inputs += sign) {
      if (!settled[place]) {
        const unsigned own = *inputs;
        if ((own & unusual) != 0 || (kEnds && has(seeds, inputs - cells))) break;
        if constexpr (kPlain) {
          Value sum = only_if((own & behind[0].bit) != 0, values[(place + behind[0].shift) & last_slot]);
          for (size_t i = 1; i < behind.size(); ++i)
            ring.add(sum, only_if((own & behind[i].bit) != 0, values[(place + behind[i].shift) & last_slot]));
          ring.add(sum, only_if((own & from_previous) != 0, values[(place - 1) & last_slot]));
          values[place & last_slot] = sum;
        } else {
          sum_large(place, own & steps_);
        }
        settled[place] = true;
      }
      if (kEnds && has(totalled, inputs - cells)) ring.add(total, values[place & last_slot]);
    }
    if (kEnds) total_ = std::move(total);
    return place;
  }

  bool settle(int64_t front) {
    const Ring ring = ring_;
    const Half half = half_;
    const unsigned steps = steps_;
    bool* const settled = settled_.data() + farthest_;
    for (int64_t place = front, depth = 0;;) {
      const int64_t cell = half.origin + place * half.sign;
      const unsigned inputs = half.inputs[cell] & steps;
      // Branches, which the processor can run ahead of, where a computed step would wait for each load.
      int64_t missing = 0;
#pragma GCC unroll 8
      for (size_t bit = 0; bit < kSteps; ++bit) {
        if ((inputs >> bit & !settled[place + half.shifts[bit]]) == 0) continue;
        missing = half.shifts[bit];
        break;
      }
      if (missing != 0) {
        if (depth == std::ssize(stack_)) {
          if (depth > last_slot_) return false;  // the ring has fewer places, so one is on the stack twice
          stack_.resize(2 * depth + 64);
        }
        stack_[depth++] = static_cast<uint32_t>(place);
        place += missing;
        if (place - front > room_) resize(front, 2 * (last_slot_ + 1));
        continue;
      }
      if constexpr (kPlain) {
        Value sum = inputs == 0 ? Value{} : input(place, inputs);
        for (unsigned left = inputs & (inputs - 1); left != 0; left &= left - 1) ring.add(sum, input(place, left));
        if (has(half.seeds, cell)) ring.add(sum, ring.one());
        values_[place & last_slot_] = sum;
      } else {
        sum_large(place, inputs);
      }
      settled[place] = true;
      if (depth == 0) return true;
      place = stack_[--depth];
    }
  }

  /// That of the lowest bit.
  [[nodiscard]] const Value& input(int64_t place, unsigned bits) const {
    return values_[(place + half_.shifts[std::countr_zero(bits)]) & last_slot_];
  }

  /// Of integers that are not negative. For a few limbs, mpz_add() spends most of its time on signs.
  static void set_sum(mpz_class& sum, const mpz_class& first, const mpz_class& second) {
    mpz_srcptr longer = first.get_mpz_t(), shorter = second.get_mpz_t();
    if (longer->_mp_size < shorter->_mp_size) std::swap(longer, shorter);
    const int size = longer->_mp_size;
    mp_limb_t* const limbs = sum.get_mpz_t()->_mp_alloc > size ? sum.get_mpz_t()->_mp_d
                                                               : mpz_limbs_write(sum.get_mpz_t(), size + size / 4 + 4);
    limbs[size] = mpn_add(limbs, longer->_mp_d, size, shorter->_mp_d, shorter->_mp_size);
    sum.get_mpz_t()->_mp_size = size + static_cast<int>(limbs[size]);
  }

  /// Of an integer or a vector, which own memory.
  void sum_large(int64_t place, unsigned inputs) {
    Value& sum = values_[place & last_slot_];
    const int64_t cell = half_.origin + place * half_.sign;
    if constexpr (std::is_same_v<Value, mpz_class>) {
      if (spares_ != 0 && sum.get_mpz_t()->_mp_alloc == 0) sum.swap(spare_[--spares_]);
      const unsigned rest = inputs & (inputs - 1);
      if (rest != 0) {
        set_sum(sum, input(place, inputs), input(place, rest));
      } else {
        inputs == 0 ? sum = 0 : sum = input(place, inputs);
      }
      for (unsigned left = rest & (rest - 1); left != 0; left &= left - 1) sum += input(place, left);
      if (has(half_.seeds, cell)) ++sum;
    } else {
      if (spares_ != 0 && sum.empty()) sum.swap(spare_[--spares_]);
      ring_.set_sum(sum, cell, inputs, has(half_.seeds, cell),
                    [&](unsigned bits) -> const Value& { return input(place, bits); });
    }
    if (last_slot_ >= kFewSlots) note_uses(place, cell, inputs);
  }

  /// In a large ring, a value gives up its memory as soon as all that it feeds are settled, so that the few in use
  /// stay in the cache.
  [[gnu::noinline]] void note_uses(int64_t place, int64_t cell, unsigned inputs) {
    for (; inputs != 0; inputs &= inputs - 1) release(place + half_.shifts[std::countr_zero(inputs)]);
    const bool wanted_later = has(half_.totalled, cell) || (place >= half_.places - farthest_ && place < half_.places);
    unsigned uses = wanted_later ? 2 : 1;
    const bool inside = place >= farthest_ && place < half_.reach - farthest_;
    for (size_t bit = 0; bit < kSteps; ++bit) {
      const int64_t fed = place - half_.shifts[bit];
      if (inside || (fed >= 0 && fed < half_.reach))
        uses += half_.inputs[cell + fed_cells_[bit]] >> bit & steps_ >> bit & 1;
    }
    uses_[place & last_slot_] = uses;
    release(place);
  }

  void release(int64_t place) {
    if (--uses_[place & last_slot_] != 0) return;
    if (spares_ == spare_.size()) spare_.emplace_back();
    spare_[spares_++].swap(values_[place & last_slot_]);
  }

  [[gnu::noinline]] void resize(int64_t front, int64_t wanted) {
    const auto slots = static_cast<int64_t>(std::bit_ceil<uint64_t>(std::min(wanted, half_.reach + 2 * farthest_ + 4)));
    afford({0, 2.5 * sizeof(Value) * static_cast<double>(slots)}, job_.runtime(), "use a smaller grid");
    Buffer<uint8_t> uses(kPlain ? 0 : slots);
    Values<Ring> values(slots);
    for (int64_t place = front - farthest_ - 1, left = last_slot_ + 1; left > 0; ++place, --left) {
      std::swap(values[place & (slots - 1)], values_[place & last_slot_]);
      if (!kPlain) uses[place & (slots - 1)] = last_slot_ >= kFewSlots ? uses_[place & last_slot_] : UINT8_MAX;
    }
    uses_ = std::move(uses);
    values_ = std::move(values);
    last_slot_ = slots - 1;
    room_ = slots - farthest_ - 2;
  }

  Ring ring_;
  Half half_;
  Job& job_;
  int64_t farthest_, last_slot_ = -1, room_ = 0;
  unsigned steps_ = 0, from_previous_ = 0, unusual_ = 0;  ///< bits of the inputs
  std::array<Input, kSteps / 2 - 1> behind_{};            ///< the other usual ones
  std::array<int64_t, kSteps> fed_cells_{};
  Values<Ring> values_;
  std::vector<Value> spare_;
  size_t spares_ = 0;
  Buffer<uint8_t> uses_;  ///< of each value in the ring, still to come
  Buffer<bool> settled_;
  Buffer<uint32_t> stack_;
  Value total_{};
};

}  // namespace gridpaths
