// A heat map with any paths, and a legend below if it is wide enough.
#include <algorithm>

#include "write/canvas.hpp"
#include "write/font.hpp"
#include "write/writers.hpp"

namespace gridpaths {
namespace {

// In pixels.
constexpr int64_t kWantedSide = 900, kLargestScale = 96;
// In dots of the font, which are two pixels or more.
constexpr int kNarrowestLegend = 230, kMargin = 6, kBarRow = 34, kKeyRow = 13;

/// A ring for a start, and a square for a goal.
void draw_marker(Canvas& canvas, double x, double y, double radius, Shade shade) {
  const double thickness = std::max(2.5, radius / 4);
  canvas.ring(x, y, radius - 1.4 * thickness, radius + 0.4 * thickness, shade == kGoalInk, kPathCasing);
  canvas.ring(x, y, radius - thickness, radius, shade == kGoalInk, shade);
}

void draw_paths(Canvas& canvas, const Backdrop& backdrop, double scale) {
  const auto centre = [&](int64_t index) { return (static_cast<double>(index) + 0.5) * scale; };
  const bool many = backdrop.lines.size() > 3;
  const double thin = static_cast<double>(std::max(canvas.width(), canvas.height())) / 700;
  const double radius = std::max({scale / 14, many ? thin / 2 : thin, 0.6});
  for (const auto& [shade, size] : {std::pair(kPathCasing, 1.7 * radius), std::pair(kPathInk, radius)}) {
    if (shade == kPathCasing && many) continue;
    for (const std::vector<Path>& lines : backdrop.lines) {
      for (const Path& line : lines) {
        for (size_t index = 0; index < line.size(); ++index) {
          const Cell from = line[index == 0 ? 0 : index - 1], to = line[index];
          canvas.line(centre(from.col), centre(from.row), centre(to.col), centre(to.row), size, shade);
        }
      }
    }
  }
  for (const auto& [cells, shade] : {std::pair(&backdrop.starts, kStartInk), std::pair(&backdrop.goals, kGoalInk)}) {
    for (const Cell cell : *cells)
      draw_marker(canvas, centre(cell.col), centre(cell.row), std::max({7.0, 6 * thin, 0.3 * scale}), shade);
  }
}

void draw_bar(Canvas& canvas, const ColourBar& bar, int64_t x, int64_t y, int64_t width, int dot) {
  canvas.write(x, y, dot, bar.title);
  y += int64_t{kGlyphHeight + 3} * dot;
  for (int64_t along = 0; along < width; ++along)
    canvas.rectangle(x + along, y, 1, int64_t{7} * dot,
                     bar.shade_at(static_cast<double>(along) / static_cast<double>(width - 1)));
  int64_t free_from = 0;
  for (const ColourBar::Tick& tick : bar.ticks()) {
    const int64_t at = x + static_cast<int64_t>(tick.part * static_cast<double>(width - dot));
    const int64_t text_width = Canvas::width_of(tick.text, dot);
    const int64_t left = std::max(x, std::min(at - text_width / 2, x + width - text_width));
    if (left < free_from) continue;
    canvas.rectangle(at, y + int64_t{7} * dot, dot, int64_t{2} * dot, kWall);
    canvas.write(left, y + int64_t{11} * dot, dot, tick.text);
    free_from = left + text_width + int64_t{kGlyphWidth} * dot;
  }
}

void draw_legend(Canvas& canvas, const Scene& scene) {
  const auto dot = static_cast<int>(std::clamp<int64_t>(canvas.width() / 600, 2, 64));
  if (canvas.width() < int64_t{kNarrowestLegend} * dot || (scene.bars.empty() && scene.keys.empty())) return;
  const int64_t margin = int64_t{kMargin} * dot, side = int64_t{kGlyphHeight} * dot;
  int64_t y = canvas.height() + margin;
  canvas.add_rows(margin + (kBarRow * std::ssize(scene.bars) + (scene.keys.empty() ? 0 : kKeyRow)) * dot, kPathCasing);
  for (const ColourBar& bar : scene.bars) {
    draw_bar(canvas, bar, margin, y, std::min<int64_t>(canvas.width() - 2 * margin, int64_t{300} * dot), dot);
    y += int64_t{kBarRow} * dot;
  }
  int64_t x = margin;
  for (const Scene::Key& key : scene.keys) {
    if (key.shade == kStartInk || key.shade == kGoalInk) {
      const double radius = static_cast<double>(side) / 2;
      draw_marker(canvas, static_cast<double>(x) + radius, static_cast<double>(y) + radius, radius, key.shade);
    } else if (key.shade == kPathInk) {
      canvas.rectangle(x, y + side / 2 - dot, side, int64_t{2} * dot, key.shade);
    } else {
      canvas.rectangle(x, y, side, side, kFaint);
      canvas.rectangle(x + 1, y + 1, side - 2, side - 2, key.shade);
    }
    canvas.write(x + side + margin / 2, y, dot, key.name);
    x += side + Canvas::width_of(key.name, dot) + 3 * margin / 2;
  }
}

}  // namespace

void write_png(const Figure& figure, const Backdrop& backdrop, const Sink& sink, Job& job) {
  const Scene scene(figure, backdrop, job);
  const int64_t side = std::max(backdrop.rows, backdrop.cols);
  const int64_t scale = std::min(kLargestScale, (kWantedSide + side - 1) / side);
  Canvas canvas(scene, scale);
  draw_paths(canvas, backdrop, static_cast<double>(scale));
  draw_legend(canvas, scene);
  sink(canvas.encode(job));
}

}  // namespace gridpaths
