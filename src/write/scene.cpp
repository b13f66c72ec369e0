#include "write/scene.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/message.hpp"
#include "write/cell_values.hpp"

namespace gridpaths {
namespace {

// A linear ramp shows about two powers of ten, and shares further below the highest than this are of no interest.
constexpr double kLinearDecades = 2, kShareDecades = 6;
// So few cells do not look like hills.
constexpr int64_t kLongestFlatSide = 16;

/// In the order of TableOf.
constexpr std::array<std::string_view, 7> kTitles = {
    "Paths from the start",    "Paths to the goal", "Paths through the cell", "Share of the paths",
    "Distance from the start", "Expected visits",   "Detour by the cell"};

/// Ends that are all but equal are made so, since their difference is only rounding.
void set_range(ColourBar& bar, double low, double high) {
  bar.high = low > high ? 0 : high;
  bar.low = high - low > 1e-9 * std::abs(high) ? low : bar.high;
}

}  // namespace

Scene::Scene(const Figure& figure, const Backdrop& beneath, Job& job)
    : backdrop(beneath), shades(beneath.ground.size()) {
  constexpr std::array kGrounds = {kNoPath, kFaint, kWall};
  for (size_t cell = 0; cell < shades.size(); ++cell)
    shades[cell] = kGrounds[static_cast<size_t>(backdrop.ground[cell])];
  if (figure.table) shade_table(figure, job);
  const auto uses = [&](Shade shade) { return std::ranges::find(shades, shade) != shades.end(); };
  const bool relief = backdrop.terrain == Backdrop::Terrain::heights;
  const bool shows_terrain = backdrop.terrain != Backdrop::Terrain::none && uses(kNoPath) &&
                             !(relief && std::max(backdrop.rows, backdrop.cols) <= kLongestFlatSide);
  if (shows_terrain) relief ? shade_relief() : shade_by_number();

  if (!backdrop.starts.empty()) keys.push_back({kStartInk, "start"});
  if (!backdrop.goals.empty()) keys.push_back({kGoalInk, "goal"});
  if (!backdrop.lines.empty()) keys.push_back({kPathInk, backdrop.lines.size() == 1 ? "path" : "paths"});
  if (uses(kWall)) keys.push_back({kWall, "wall"});
  if (figure.table && uses(kNoPath)) keys.push_back({kNoPath, "no path"});
  if (shows_terrain && relief) keys.push_back({Shade{kFirstGrey + kGreys / 2}, "relief"});
}

void Scene::shade_table(const Figure& figure, Job& job) {
  const Table& table = figure.table.value();
  if (table.rows != backdrop.rows || table.cols != backdrop.cols)
    refuse_usage("the table has another size than the grid");
  const CellValues values(table, false);
  // Counts may lie far beyond the range of doubles, so their levels start as logarithms.
  const bool logarithms = !holds_metrics(table.of) && !values.any_negative();
  Buffer<double> levels(values.size());
  if (!logarithms) values.copy(0, levels.size(), levels.data());
  const double none = holds_metrics(table.of) ? -1 : 0;
  double low = HUGE_VAL, high = -HUGE_VAL;
  for (size_t cell = 0; cell < levels.size(); ++cell) {
    job.tick_rarely(cell, levels.size());
    double& level = levels[cell];
    level = logarithms ? values.log10(cell) : level == none ? NAN : std::clamp(level, -1e307, 1e307);
    if (!std::isfinite(level)) continue;
    low = std::min(low, level);
    high = std::max(high, level);
  }
  ColourBar& bar = bars.emplace_back(ColourBar{std::string(kTitles.at(static_cast<size_t>(table.of))), 0, kRampSize});
  bar.logarithmic = logarithms && low <= high && (high - low > kLinearDecades || std::abs(high) > 15);
  if (bar.logarithmic) bar.title += " (log scale)";
  if (holds_shares(table.of)) low = std::max(low, high - kShareDecades);
  const bool undo = logarithms && !bar.logarithmic && low <= high;
  set_range(bar, undo ? std::pow(10, low) : low, undo ? std::pow(10, high) : high);
  for (size_t cell = 0; cell < levels.size(); ++cell) {
    if (std::isfinite(levels[cell])) shades[cell] = bar.shade_of(undo ? std::pow(10, levels[cell]) : levels[cell]);
  }
}

/// Higher numbers are darker. A few extremes, such as a barrier's huge cost, must not use up the greys.
void Scene::shade_by_number() {
  constexpr size_t kSamples = 1 << 14;
  const Buffer<double>& numbers = backdrop.numbers;
  const auto counts = [&](size_t cell) {
    return backdrop.ground[cell] != Backdrop::Ground::wall && std::isfinite(numbers[cell]);
  };
  std::vector<double> sample;
  for (size_t cell = 0; cell < numbers.size(); cell += numbers.size() / kSamples | 1) {
    if (counts(cell)) sample.push_back(numbers[cell]);
  }
  if (sample.empty()) return;
  std::ranges::sort(sample);
  size_t cut = sample.size() / 100;
  if (sample[cut] == sample[sample.size() - 1 - cut]) cut = 0;
  const double low = sample[cut], high = sample[sample.size() - 1 - cut];
  if (low == high) return;
  const bool costs = backdrop.terrain == Backdrop::Terrain::costs;
  ColourBar& bar = bars.emplace_back(ColourBar{costs ? "Cost" : "Number in the cell", kFirstGrey, kGreys});
  bar.logarithmic = costs && low > 0 && std::log10(high / low) > kLinearDecades;
  if (bar.logarithmic) bar.title += " (log scale)";
  const auto level_of = [&](double number) {
    return bar.logarithmic ? std::log10(std::max(number, low)) : std::clamp(number, -1e307, 1e307);
  };
  set_range(bar, level_of(low), level_of(high));
  for (size_t cell = 0; cell < shades.size(); ++cell) {
    if (shades[cell] == kNoPath && !std::isnan(numbers[cell])) shades[cell] = bar.shade_of(level_of(numbers[cell]));
  }
}

/// The light comes from the top left. Heights and cells have no common unit, so slopes count against their mean.
void Scene::shade_relief() {
  const int64_t rows = backdrop.rows, cols = backdrop.cols;
  const Buffer<double>& heights = backdrop.numbers;
  const auto rise_at = [&](int64_t row, int64_t col) {
    const double own = heights[row * cols + col];
    const auto height = [&](int64_t r, int64_t c) {
      const bool known = r >= 0 && r < rows && c >= 0 && c < cols && shades[r * cols + c] != kWall;
      return known ? heights[r * cols + c] : own;
    };
    const double rise = height(row + 1, col) - height(row - 1, col) + height(row, col + 1) - height(row, col - 1);
    return std::isfinite(rise) && shades[row * cols + col] != kWall ? rise : 0;
  };
  double sum = 0, slopes = 0;
  for (int64_t row = 0; row < rows; row += rows / 256 + 1) {
    for (int64_t col = 0; col < cols; ++col) {
      const double rise = std::abs(rise_at(row, col));
      sum += rise;
      slopes += rise > 0 ? 1 : 0;
    }
  }
  const double usual = sum > 0 && std::isfinite(sum) ? 2 * sum / slopes : 1;
  const ColourBar greys{"", kFirstGrey, kGreys, -1, 1};
  for (int64_t row = 0; row < rows; ++row) {
    for (int64_t col = 0; col < cols; ++col) {
      if (shades[row * cols + col] != kNoPath) continue;
      const double rise = rise_at(row, col);
      shades[row * cols + col] = greys.shade_of(-1.25 * rise / (std::abs(rise) + usual) - 0.15);
    }
  }
}

}  // namespace gridpaths
