// What the layers compute: which cells and states of one layer add up to each of the next, and where.
#pragma once

#include <any>
#include <vector>

#include "base/budget.hpp"
#include "engine/layers/support.hpp"
#include "model/automaton.hpp"
#include "number/rings.hpp"

namespace gridpaths {

class Stencil {
 public:
  /// A cell's count in one state includes that of the cell `offset` before it, in the state `source`.
  struct Pull {
    uint32_t source;
    Move offset;
    int view = Link::kAlways;  ///< names the mask that says at which cells
  };

  /// Some lanes of a row.
  struct Run {
    uint64_t layer;
    int64_t row;
    Span lanes;
  };

  Stencil() = default;
  Stencil(const Stencil&) = delete;
  Stencil& operator=(const Stencil&) = delete;
  virtual ~Stencil() = default;

  /// `before` is empty for layer 0, and `support` starts empty.
  virtual void find_support(uint64_t layer, const Support& before, Support& support) const = 0;
  /// Adds the parts of a row's span that must be zero. It is asked only if `has_holes`.
  virtual void find_holes(const Run& /*run*/, std::vector<Span>& /*holes*/) const {}
  /// A bit for each lane; null takes all. Each thread has its own `scratch`, in which a view's mask may lie until the
  /// next run.
  [[nodiscard]] virtual const uint16_t* mask(int view, const Run& run, std::any& scratch) const = 0;
  /// Likewise, where new walks begin. Null has none.
  [[nodiscard]] virtual const uint16_t* seeds(const Run& run) const = 0;

  [[nodiscard]] Packing packing(const Arithmetic& arithmetic) const;
  /// Of one layer with that many rows and cells, whose largest count has that many bits.
  [[nodiscard]] Cost cost_of_layer(double rows, double cells, double bits, const Packing& packing) const;

  std::vector<std::vector<Pull>> pulls;  ///< for each state
  std::vector<bool> seeded;              ///< for each state
  std::vector<uint32_t> totalled;
  std::vector<Move> moves;  ///< the distinct offsets of the pulls
  bool aligned = false;     ///< whether a run must start at a multiple of kGroup
  bool has_holes = false;

 protected:
  /// Fills the four lists. A pull's view is its link's bit. All links must be moves.
  void follow(const Automaton& automaton, Direction direction);
};

}  // namespace gridpaths
