#include "engine/layers/checkpoints.hpp"

#include <algorithm>
#include <cmath>

namespace gridpaths {
namespace {

// A pass saves as many layers as fit in these bytes, and at least about this many.
constexpr double kBytesPerPass = 48e6;
constexpr size_t kFewest = 4;

}  // namespace

Checkpoints::Checkpoints(const Stencil& stencil, uint64_t last, double seconds, Job& job)
    : stencil_(stencil), packing_(stencil.packing({})), job_(job) {
  run({last, packing_, seconds}, first_pass_);
  size_t largest = 1;
  for (const Layer& layer : first_pass_) largest = std::max(largest, layer.bytes());
  seconds_per_byte_ = seconds / static_cast<double>(largest) / (static_cast<double>(last) + 1);
}

// The layers' sizes are not known beforehand, so the spacing doubles whenever the saved ones grow too large.
void Checkpoints::run(const Pass& pass, std::vector<Layer>& saved) {
  constexpr size_t kOverhead = 600;
  const uint64_t first = pass.after != nullptr ? pass.after->number() + 1 : 0;
  uint64_t spacing = 1;
  std::vector<Layer> own;
  size_t bytes = 0;
  const auto is_due = [&](const Layer& layer) { return (layer.number() - first + 1) % spacing == 0; };
  run_layers(stencil_, pass, job_, [&](const Layer& layer) {
    if (!is_due(layer) && layer.number() != pass.last) return;
    if (own.size() >= kFewest && static_cast<double>(bytes + layer.bytes()) > kBytesPerPass &&
        layer.number() != pass.last) {
      spacing *= 2;
      std::erase_if(own, std::not_fn(is_due));
      bytes = 0;
      for (const Layer& kept : own) bytes += kept.bytes() + kOverhead;
      if (!is_due(layer)) return;
    }
    own.push_back(layer.saved());
    bytes += layer.bytes() + kOverhead;
  });
  std::ranges::move(own, std::back_inserter(saved));
}

const Layer& Checkpoints::layer(uint64_t number, std::optional<Window> focus) {
  while (!later_passes_.empty() && later_passes_.back().number() > number) later_passes_.pop_back();
  const auto above = std::ranges::upper_bound(first_pass_, number, {}, &Layer::number);
  const Layer* nearest = above == first_pass_.begin() ? nullptr : &*(above - 1);
  if (!later_passes_.empty() && (nearest == nullptr || later_passes_.back().number() > nearest->number()))
    nearest = &later_passes_.back();
  if (nearest != nullptr && nearest->number() == number) return *nearest;
  const auto count = static_cast<double>(nearest != nullptr ? number - nearest->number() : number + 1);
  const auto bytes = static_cast<double>((nearest != nullptr ? *nearest : *above).bytes());
  // A short cone is far smaller than the layer that it stands on.
  const double seconds = count * std::min(seconds_per_byte_ * bytes, focus ? 1e-7 * count * count : HUGE_VAL);
  run({number, packing_, seconds, nearest, focus}, later_passes_);
  return later_passes_.back();
}

Cost Checkpoints::cost(Cost pass, uint64_t last) {
  const double all = pass.bytes * (static_cast<double>(last) + 1) / 4;
  if (all < kBytesPerPass) return {pass.seconds + 1e-9 * all, pass.bytes + all};
  return {2 * pass.seconds, 3 * pass.bytes + kBytesPerPass};
}

}  // namespace gridpaths
