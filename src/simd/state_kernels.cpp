#include "simd/state_kernels.hpp"

#include <algorithm>

#include "simd/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/state_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridpaths::HWY_NAMESPACE {
namespace {

/// `kVectors` and `kLinks` are 0 where the strip's own numbers hold. Fixed ones let the compiler unroll short loops.
template <class Word, size_t kVectors, size_t kLinks>
class Front {
 public:
  explicit Front(const StateStrip& strip)
      : strip_(strip), width_((kVectors != 0 ? kVectors : strip.vectors) * kLanes) {}

  HWY_INLINE void step(int64_t step) const {
    const int64_t first = step < strip_.cols ? 0 : (step - strip_.cols) / strip_.skew + 1;
    const int64_t end = step >= strip_.rows * strip_.skew ? strip_.rows : step / strip_.skew + 1;
    for (const LinkGroup& group : strip_.groups.first(kLinks != 0 ? 1 : strip_.groups.size())) {
      // All the sums come first, since an unaligned load stalls on a store that has just been made.
      for (int64_t row = first; row < end; ++row) add_sources(group, row, step - row * strip_.skew);
      for (int64_t row = first; row < end; ++row) {
        kLinks != 0 || &group == strip_.groups.data() ? permute<true>(group, row, step - row * strip_.skew)
                                                      : permute<false>(group, row, step - row * strip_.skew);
      }
    }
  }

 private:
  static constexpr hn::ScalableTag<Word> kTag{};
  static constexpr size_t kLanes = hn::MaxLanes(kTag);
  using Vector = hn::Vec<decltype(kTag)>;

  [[nodiscard]] HWY_INLINE size_t width() const { return kVectors != 0 ? kVectors * kLanes : width_; }
  [[nodiscard]] HWY_INLINE Word* values(int64_t row, int64_t col) const {
    return reinterpret_cast<Word*>(strip_.values[row].values) +
           (col & strip_.values[row].mask) * static_cast<int64_t>(width());
  }
  [[nodiscard]] HWY_INLINE Word* sums(int64_t row) const {
    return reinterpret_cast<Word*>(strip_.sums) + row * (width() + kLanes);
  }
  [[nodiscard]] HWY_INLINE Vector add(Vector a, Vector b) const {
    return add_residues(a, b, Set(kTag, static_cast<Word>(strip_.modulus)));
  }

  HWY_INLINE void add_sources(const LinkGroup& group, int64_t row, int64_t col) const {
    const uint32_t cell = strip_.cells[row * strip_.cols + col];
    const auto source = [&](uint32_t link) HWY_ATTR {
      const Word* const linked = values(row - strip_.links[link].down, col - strip_.links[link].right);
      return (cell >> link & 1) != 0 ? linked : reinterpret_cast<const Word*>(strip_.zero);
    };
    Word* const sum = sums(row);
    const uint32_t first = kLinks != 0 ? 0 : group.first;
    const uint32_t end = kLinks != 0 ? kLinks : group.end;
    const Word* total = source(first);
    for (uint32_t link = first + 1; link < std::max(end, first + 2); ++link) {
      const Word* const term = link < end ? source(link) : reinterpret_cast<const Word*>(strip_.zero);
      for (size_t lane = 0; lane < width(); lane += kLanes)
        Store(add(Load(kTag, total + lane), Load(kTag, term + lane)), kTag, sum + lane);
      total = sum;
    }
    StoreU(Load(kTag, sum), kTag, sum + strip_.states);
  }

  [[nodiscard]] HWY_INLINE Vector shuffled(const Word* sum, Piece piece) const {
    const Word* const shuffle = reinterpret_cast<const Word*>(strip_.shuffles) + piece.shuffle;
    return And(TableLookupLanes(LoadU(kTag, sum + piece.source), IndicesFromVec(kTag, Load(kTag, shuffle))),
               Load(kTag, shuffle + kLanes));
  }

  template <bool kFirst>
  HWY_INLINE void permute(const LinkGroup& group, int64_t row, int64_t col) const {
    const uint32_t* const cell = strip_.cells + row * strip_.cols + col;
    const size_t kind = strip_.kinds[*cell >> CellWord::kValueShift];
    size_t index = kind;
    if (kLinks == 0 && strip_.kinds_per_prev != 0 && (*cell >> group.first & 1) != 0) {
      const StateLink link = strip_.links[group.first];
      index +=
          strip_.kinds_per_prev * strip_.kinds[cell[-link.down * strip_.cols - link.right] >> CellWord::kValueShift];
    }
    const Word* const sum = sums(row);
    Word* const out = values(row, col);
    const Piece* piece = strip_.pieces + group.transitions[index].first;
    const Piece* const end = strip_.pieces + group.transitions[index].end;
    const bool ends = (*cell & (CellWord::kStart | CellWord::kGoal)) != 0 && &group == &strip_.groups.back();
    if (kFirst && strip_.only_shifts) {
      for (size_t lane = 0; lane < width(); lane += kLanes) Store(LoadU(kTag, sum + piece++->source), kTag, out + lane);
    } else if (kFirst) {
      for (size_t lane = 0; lane < width(); lane += kLanes) Store(shuffled(sum, *piece++), kTag, out + lane);
    }
    for (; piece != end; ++piece)
      Store(add(Load(kTag, out + piece->target), shuffled(sum, *piece)), kTag, out + piece->target);
    if (HWY_UNLIKELY(ends)) begin_and_end(*cell, kind, out);
  }

  HWY_INLINE void begin_and_end(uint32_t cell, size_t kind, Word* out) const {
    if (const int32_t state = strip_.first_states[kind]; (cell & CellWord::kStart) != 0 && state >= 0)
      out[state] = out[state] + 1 == static_cast<Word>(strip_.modulus) ? 0 : out[state] + 1;
    if ((cell & CellWord::kGoal) == 0) return;
    Word* const totals = reinterpret_cast<Word*>(strip_.totals) + (strip_.totals_by_kind ? kind * width() : 0);
    for (size_t lane = 0; lane < width(); lane += kLanes)
      Store(add(Load(kTag, totals + lane), Load(kTag, out + lane)), kTag, totals + lane);
  }

  const StateStrip strip_;
  size_t width_;
};

template <class Word, size_t kVectors, size_t kLinks>
HWY_NOINLINE void advance_front(const StateStrip& strip, int64_t first_step, int64_t end_step) {
  const Front<Word, kVectors, kLinks> front(strip);
  for (int64_t step = first_step; step < end_step; ++step) front.step(step);
}

template <class Word, size_t kVectors = sizeof(Word) == 4 ? 8 : 0>
void advance(const StateStrip& strip, int64_t first_step, int64_t end_step) {
  if constexpr (kVectors == 0) {
    advance_front<Word, 0, 0>(strip, first_step, end_step);
  } else if (strip.vectors == kVectors && strip.groups.size() == 1 && strip.links.size() == 2) {
    advance_front<Word, kVectors, 2>(strip, first_step, end_step);
  } else {
    advance<Word, kVectors - 1>(strip, first_step, end_step);
  }
}

constexpr StateKernels kStateKernels{hn::MaxLanes(hn::ScalableTag<uint8_t>()), {advance<uint32_t>, advance<uint64_t>}};

}  // namespace
}  // namespace gridpaths::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
const gridpaths::StateKernels& gridpaths::state_kernels(Isa isa) { return GRIDPATHS_FOR_ISA(isa, kStateKernels); }
#endif
