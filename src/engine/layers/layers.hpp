// Counts walks move by move. A layer holds the counts after n moves, only for the cells where they can matter.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "engine/layers/outline.hpp"
#include "engine/method.hpp"
#include "model/automaton.hpp"
#include "number/totals.hpp"

namespace gridpaths {

/// Where the walks happen.
class Terrain {
 public:
  struct Pull {
    uint32_t source;
    Move offset;
    size_t view = 0;
  };

  Terrain() = default;
  Terrain(const Terrain&) = delete;
  Terrain& operator=(const Terrain&) = delete;
  virtual ~Terrain() = default;

  /// `before` is empty for layer 0.
  [[nodiscard]] virtual Outline outline(uint64_t layer, const Outline& before) const = 0;
  /// Adds the parts of a row's span that must be zero.
  virtual void find_holes(uint64_t /*layer*/, int64_t /*row*/, Span /*span*/, std::vector<Span>& /*holes*/) const {}
  /// A bit for each column, from `col` on, which is a multiple of kGroup if `masked`. Null takes all.
  [[nodiscard]] virtual const uint16_t* mask(size_t /*view*/, int64_t /*row*/, int64_t /*col*/) const {
    return nullptr;
  }
  /// Likewise, where new walks begin. Null has none.
  [[nodiscard]] virtual const uint16_t* seeds(uint64_t layer, int64_t row, int64_t col) const = 0;

  std::vector<std::vector<Pull>> pulls;  ///< for each state
  std::vector<bool> seeded;              ///< for each state
  std::vector<uint32_t> totalled;
  std::vector<Move> moves;  ///< the distinct offsets of the pulls
  bool masked = false;

 protected:
  /// Fills all of the above but `masked`. A pull's view is its link's bit. All links must be moves.
  void follow(const Automaton& automaton, Direction direction);
};

class Layer {
 public:
  [[nodiscard]] const Outline& outline() const { return outline_; }
  /// The cell must lie within the outline.
  [[nodiscard]] Packed at(int64_t row, int64_t col, size_t state) const;

 private:
  friend class Layers;
  struct Row {
    Span stored;    ///< wide enough for all that the next layer reads
    size_t offset;  ///< in lanes of one plane of one state
  };

  [[nodiscard]] size_t plane_of(size_t index) const {
    return (rows_[index].stored.end - rows_[index].stored.begin) * word_;
  }
  [[nodiscard]] std::byte* address(size_t index, int64_t col, size_t state) const {
    const Row& row = rows_[index];
    return data_ + row.offset * planes_ * states_ * word_ + state * planes_ * plane_of(index) +
           (col - row.stored.begin) * static_cast<int64_t>(word_);
  }

  Outline outline_;
  std::vector<Row> rows_;
  size_t lanes_ = 0, states_ = 0, word_ = 0, planes_ = 0, width_ = 0;
  std::byte* data_ = nullptr;
};

/// Computes layers 0 to `last`, and shows each to `visit`, on this thread.
void run_layers(const Terrain& terrain, uint64_t last, const Packing& packing, double seconds, Job& job,
                const std::function<void(uint64_t, const Layer&)>& visit);

Packing packing_for(const Terrain& terrain, const Arithmetic& arithmetic);

/// Of layers of that many rows and cells, on average, with values of that many words.
Cost cost_of_layers(const Terrain& terrain, double layers, double rows, double cells, double words);

}  // namespace gridpaths
