// Reads a model's cells as masks, band by band, on any number of threads.
#pragma once

#include <mutex>

#include "model/classifier.hpp"
#include "model/condition_masks.hpp"
#include "model/model.hpp"

namespace gridpaths {

/// Hands out the bands in order. Each has `rows` rows of its own, and shares some above and below with others.
struct Feed {
  const Model& model;
  int64_t rows, above, below;
  std::mutex mutex{};
  int64_t next = 0;
  bool failed = false;

  [[nodiscard]] int64_t bands() const { return (model.shape().rows + rows - 1) / rows; }
  /// Of one reader.
  [[nodiscard]] double bytes() const;
};

/// One thread's reader. A step that leaves the band, shared rows included, is masked out.
class MaskReader {
 public:
  explicit MaskReader(Feed& feed);

  /// Reads the next band, whose number becomes the worker's position. False once there is none.
  bool next(Job::Worker& worker);

  [[nodiscard]] Masks& masks() { return masks_; }
  [[nodiscard]] const Band& band() const { return band_; }
  /// False if the band has no wall.
  [[nodiscard]] bool met_walls() const { return walls_; }

 private:
  bool raise_walls();
  void mark_ends(const Selection& selection, int bit);
  void refuse_default_on_wall(const Selection& selection, std::string_view option) const;
  Bits cornerless_cells();
  void restrict_step(int step);
  void compare_heights(int step, int64_t begin, int64_t size, int64_t shift);
  void close_streets();
  [[nodiscard]] std::optional<int64_t> index_of(Cell cell) const;

  Feed& feed_;
  const Model& model_;
  const MaskKernels& kernels_;
  Classifier classifier_;
  std::optional<ConditionMasks> conditions_;
  Band band_;
  Masks masks_;
  bool walls_ = false;
  Buffer<uint8_t> named_, cornerless_;
  Buffer<int32_t> widened_;
};

}  // namespace gridpaths
