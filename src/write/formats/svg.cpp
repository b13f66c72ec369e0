#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/message.hpp"
#include "base/text.hpp"
#include "write/canvas.hpp"
#include "write/cell_values.hpp"
#include "write/markup.hpp"
#include "write/writers.hpp"

namespace gridpaths {
namespace {

// In pixels.
constexpr double kWantedSide = 880, kLargestCell = 72, kMargin = 16, kLegendWidth = 400, kSmallestFont = 7.5;
constexpr double kBarWidth = 360, kBarHeight = 58;
constexpr double kCharacterWidth = 0.64;  // of a digit, in font sizes
constexpr int64_t kMostDrawnCells = 10'000;

/// A short form of 10^logarithm.
std::string power_text(double logarithm) {
  if (logarithm > -3.001 && logarithm < 5)
    return rounded_text(std::pow(10, logarithm), std::max(2, static_cast<int>(logarithm + 1.001)));
  const double tens = std::floor(logarithm + 0.0022);  // 9.95 rounds up
  return join(rounded_text(std::max(1.0, std::pow(10, logarithm - tens)), 2), 'e', static_cast<int64_t>(tens));
}

class Drawing : Markup {
 public:
  Drawing(const Figure& figure, const Backdrop& backdrop, Job& job)
      : figure_(figure),
        backdrop_(backdrop),
        job_(job),
        scene_(figure, backdrop, job),
        cell_(std::min(kLargestCell, kWantedSide / static_cast<double>(std::max(backdrop_.rows, backdrop_.cols)))) {
    if (cell_ > 4) cell_ = std::floor(cell_);
    width_ = cell_ * static_cast<double>(backdrop_.cols);
    height_ = cell_ * static_cast<double>(backdrop_.rows);
  }

  std::string draw() {
    const double width = std::max(width_, kLegendWidth) + 2 * kMargin,
                 height = height_ + 2 * kMargin + 30 + kBarHeight * static_cast<double>(scene_.bars.size());
    add(R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width=")", px(width),
        R"(" height=")", px(height), R"(" viewBox=")", px(-kMargin), ' ', px(-kMargin), ' ', px(width), ' ', px(height),
        R"(" font-family="Helvetica, Arial, sans-serif" stroke-linejoin="round">)");
    rectangle(-kMargin, -kMargin, width, height, "#fff");
    draw_cells();
    draw_paths();
    for (const Cell start : backdrop_.starts) marker(start, kStartInk);
    for (const Cell goal : backdrop_.goals) marker(goal, kGoalInk);
    draw_labels();
    draw_legend();
    add("</svg>");
    return take_text();
  }

 private:
  [[nodiscard]] std::string colour(int shade) const {
    return join("rgb(", colours_[shade][0], ',', colours_[shade][1], ',', colours_[shade][2], ')');
  }
  [[nodiscard]] double centre(int64_t index) const { return (static_cast<double>(index) + 0.5) * cell_; }

  void draw_cells() {
    if (backdrop_.rows * backdrop_.cols > kMostDrawnCells) {
      image(width_, height_, Canvas(scene_, 1).encode(job_), cell_ >= 1);
    } else {
      add(cell_ >= 14 ? R"(<g stroke="#fff" stroke-width="1">)" : R"(<g shape-rendering="crispEdges">)");
      for (int64_t cell = 0; cell < backdrop_.rows * backdrop_.cols; ++cell) {
        rectangle(centre(cell % backdrop_.cols) - cell_ / 2, centre(cell / backdrop_.cols) - cell_ / 2, cell_, cell_,
                  colour(scene_.shades[cell]));
      }
      add("</g>");
    }
    rectangle(0, 0, width_, height_, "none", R"( stroke="#999")");
  }

  void draw_paths() {
    const size_t count = backdrop_.lines.size();
    const double thickness = std::clamp(cell_ / 7, 2.2, 5.0) / (count > 6 ? 2 : 1),
                 spread =
                     count <= 6 && cell_ >= 20 ? std::min(1.8 * thickness, cell_ / 2 / static_cast<double>(count)) : 0;
    // Lines that wrap run off the grid, and are cut off at its edge.
    const bool wraps = std::ranges::any_of(backdrop_.lines, [](const auto& lines) { return lines.size() > 1; });
    if (wraps) add(R"(<svg width=")", px(width_), R"(" height=")", px(height_), R"(" overflow="hidden">)");
    for (size_t index = 0; index < count; ++index) {
      // A few paths lie side by side, so that each can be followed.
      const double aside = spread * (static_cast<double>(index) - static_cast<double>(count - 1) / 2);
      const auto stroke = [&](int shade, double width) {
        for (const Path& line : backdrop_.lines[index]) {
          std::string points;
          for (const Cell cell : line)
            points += join(px(centre(cell.col) + aside), ',', px(centre(cell.row) - aside), ' ');
          add(R"(<polyline fill="none" stroke-linecap="round" stroke=")", colour(shade), R"(" stroke-width=")",
              px(width), count > 6 ? R"(" stroke-opacity="0.4)" : "", R"(" points=")", points, R"("/>)");
        }
      };
      if (count <= 6) stroke(kPathCasing, thickness + 2);
      stroke(kPathInk, thickness);
    }
    if (wraps) add("</svg>");
  }

  /// A ring for a start, and a square for a goal.
  void marker(double x, double y, double radius, Shade shade) {
    const double thickness = std::clamp(radius / 8, 2.2, 3.5);
    for (const auto& [ink, width] : {std::pair(kPathCasing, thickness + 2), std::pair(shade, thickness)}) {
      rectangle(x - radius, y - radius, 2 * radius, 2 * radius, "none",
                join(R"( rx=")", px(shade == kStartInk ? radius : 0), R"(" stroke=")", colour(ink),
                     R"(" stroke-width=")", px(width), '"'));
    }
  }
  void marker(Cell cell, Shade shade) {
    marker(centre(cell.col), centre(cell.row), std::max(6.0, (shade == kStartInk ? 0.3 : 0.48) * cell_), shade);
  }

  /// The value in full if that fits, or else in short.
  [[nodiscard]] std::string value_text(const CellValues& values, size_t cell) const {
    Buffer<char> digits;
    values.append(cell, 1, '\0', digits);
    std::string text = digits.data();
    const bool fits = kCharacterWidth * kSmallestFont * static_cast<double>(text.size()) < 0.9 * cell_;
    if (fits && (values.are_whole() || values.are_fractions())) return text;
    double value = 0;
    values.copy(cell, 1, &value);
    const bool plain = figure_.log10 || holds_metrics(figure_.table.value().of);
    return plain || value < 0 ? rounded_text(value, plain ? 4 : 2) : power_text(values.log10(cell));
  }

  void draw_labels() {
    if (cell_ < 14) return;
    const size_t cells = scene_.shades.size();
    std::vector<std::string> values(cells);
    if (figure_.table) {
      const CellValues table(*figure_.table, figure_.log10);
      for (size_t cell = 0; cell < cells; ++cell)
        values[cell] = scene_.shades[cell] < kRampSize ? value_text(table, cell) : "";
    }
    // One size for all, and none if that would be too small.
    const auto font_for = [&](const std::vector<std::string>& texts, double largest) {
      size_t longest = 0;
      for (const std::string& text : texts) longest = std::max(longest, decode_utf8(text).value_or(U"?").size());
      const double size =
          longest == 0 ? 0 : std::min(largest, 0.9 * cell_ / kCharacterWidth / static_cast<double>(longest));
      return size >= kSmallestFont ? size : 0;
    };
    const double value_font = font_for(values, std::max(0.3 * cell_, 9.0));
    const bool aside = value_font != 0 || (!backdrop_.lines.empty() && cell_ >= 40);
    const double label_font = font_for(backdrop_.labels, aside ? 0.19 * cell_ : 0.5 * cell_);
    for (size_t cell = 0; cell < cells; ++cell) {
      const double x = centre(static_cast<int64_t>(cell) % backdrop_.cols),
                   y = centre(static_cast<int64_t>(cell) / backdrop_.cols);
      const std::string ink = colours_[scene_.shades[cell]][1] < 140 ? R"( fill="#fff")" : R"( fill="#111")";
      if (value_font != 0 && !values[cell].empty()) {
        if (!backdrop_.lines.empty())
          write(x, y, value_font, "middle", values[cell],
                join(R"( stroke-width="4" stroke=")", colour(scene_.shades[cell]), '"'));
        write(x, y, value_font, "middle", values[cell], ink);
      }
      if (backdrop_.labels.empty()) continue;
      if (label_font != 0 && !backdrop_.labels[cell].empty()) {
        aside ? write(x - 0.44 * cell_, y - 0.34 * cell_, label_font, "start", backdrop_.labels[cell],
                      ink + R"( opacity="0.75")")
              : write(x, y, label_font, "middle", backdrop_.labels[cell], ink);
      }
      for (const Move arrow : backdrop_.arrows[cell]) draw_arrow(x, y, arrow, ink);
    }
  }

  void draw_arrow(double x, double y, Move move, std::string_view ink) {
    if (move == Move{}) return;
    const double angle = std::atan2(move.down, move.right),
                 reach = 0.48 / std::max(std::abs(std::cos(angle)), std::abs(std::sin(angle)));
    add(R"(<path d="M)", px(reach * cell_), " 0l", px(-0.12 * cell_), ' ', px(-0.08 * cell_), 'v', px(0.16 * cell_),
        R"(z" transform="translate()", px(x), ' ', px(y), ") rotate(", px(angle * 180 / std::numbers::pi), ")\"", ink,
        "/>");
  }

  void draw_bar(const ColourBar& bar, double y) {
    const bool is_table = bar.first_shade == 0;
    write(0, y, 13, "start", join(bar.title, is_table && figure_.log10 ? "; cells show log10" : ""));
    const std::string_view name = is_table ? "ramp" : "greys";
    add(R"(<linearGradient id=")", name, R"(">)");
    constexpr int kStops = 16;
    for (int stop = 0; stop <= kStops; ++stop) {
      const double part = 1.0 * stop / kStops;
      add(R"(<stop offset=")", rounded_text(part, 4), R"(" stop-color=")", colour(bar.shade_at(part)), R"("/>)");
    }
    add("</linearGradient>");
    rectangle(0, y + 12, kBarWidth, 12, join("url(#", name, ')'));
    double free_from = -HUGE_VAL;
    for (const ColourBar::Tick& tick : bar.ticks()) {
      const double half = kCharacterWidth * 11 * static_cast<double>(tick.text.size()) / 2;
      const double x = std::max(kBarWidth * tick.part, half - kMargin);
      if (x - half < free_from) continue;
      rectangle((kBarWidth - 1) * tick.part, y + 24, 1, 4, "#222");
      write(x, y + 36, 11, "middle", tick.text);
      free_from = x + half + 4;
    }
  }

  void draw_legend() {
    double x = 0, y = height_ + 22;
    for (const ColourBar& bar : scene_.bars) draw_bar(bar, std::exchange(y, y + kBarHeight));
    for (const Scene::Key& key : scene_.keys) {
      if (key.shade == kStartInk || key.shade == kGoalInk) {
        marker(x + 7, y, 6, key.shade);
      } else if (key.shade == kPathInk) {
        rectangle(x, y - 1.5, 14, 3, colour(key.shade));
      } else {
        rectangle(x, y - 7, 14, 14, colour(key.shade), R"( stroke="#999")");
      }
      write(x + 20, y, 12, "start", key.name);
      x += 38 + 6.2 * static_cast<double>(key.name.size());
    }
  }

  const Figure& figure_;
  const Backdrop& backdrop_;
  Job& job_;
  Scene scene_;
  std::array<Colour, kShades> colours_ = palette();
  double cell_, width_ = 0, height_ = 0;
};

}  // namespace

void write_svg(const Figure& figure, const Backdrop& backdrop, const Sink& sink, Job& job) {
  sink(Drawing(figure, backdrop, job).draw());
}

}  // namespace gridpaths
