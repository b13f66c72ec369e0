// A heat map, with any paths.
#include "write/canvas.hpp"

namespace gridpaths {

void write_png(const Figure& figure, const Sink& sink, Job& job) {
  constexpr int64_t kWantedSide = 900, kLargestScale = 96;
  const Scene scene(figure, job);
  const int64_t side = std::max(scene.rows, scene.cols);
  sink(encode_png(scene, std::min(kLargestScale, (kWantedSide + side - 1) / side),
                  !scene.paths.empty() || !figure.table, job));
}

}  // namespace gridpaths
