// Counts walks move by move. A layer holds the counts after n moves, only for the cells where they can matter.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "base/job.hpp"
#include "engine/layers/stencil.hpp"
#include "number/totals.hpp"

namespace gridpaths {

class Layer {
 public:
  [[nodiscard]] uint64_t number() const { return number_; }
  [[nodiscard]] const Support& support() const { return support_; }
  [[nodiscard]] size_t bytes() const { return lanes_ * planes_ * states_ * word_; }
  /// The cell must lie within the support.
  [[nodiscard]] Packed at(int64_t row, int64_t col, size_t state) const {
    const auto [index, shift] = support_.locate(row);
    return {address(index, col + shift, state), plane_of(index), width_};
  }
  /// Of an exact layer, for any cell.
  void read(const Packing& packing, int64_t row, int64_t col, size_t state, mpz_class& count) const;
  /// A copy that has its own memory, and so outlasts the visit.
  [[nodiscard]] Layer saved() const;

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

  uint64_t number_ = 0;
  Support support_;
  std::vector<Row> rows_;
  size_t lanes_ = 0, states_ = 0, word_ = 0, planes_ = 0, width_ = 0;
  std::byte* data_ = nullptr;
  std::shared_ptr<Buffer<std::byte>> saved_;
};

struct Pass {
  uint64_t last = 0;
  Packing packing;
  double seconds = 0;            ///< on one thread, roughly
  const Layer* after = nullptr;  ///< goes on from this one, which a pass to a later layer saved, and not from 0
  std::optional<Window> focus;   ///< computes only what these cells of the last layer need
};

/// Computes the layers, and shows each to `visit`, on this thread.
void run_layers(const Stencil& stencil, const Pass& pass, Job& job, const std::function<void(const Layer&)>& visit);

}  // namespace gridpaths
