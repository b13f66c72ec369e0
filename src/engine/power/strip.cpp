// A line is a row or a column, whichever runs across the strip. Away from the cells that the options name, all lines
// are alike, so a short copy of the strip has one line for each such stretch, and its map is raised to a power.
#include "engine/power/strip.hpp"

#include "base/sorted.hpp"
#include "model/moves.hpp"
#include "number/matrix.hpp"
#include "plan/crop.hpp"

namespace gridpaths {
namespace {

constexpr double kMostUnknowns = 2000;

struct Strip {
  bool lines_are_rows;
  int64_t sign = 0;   ///< of every link that goes along the strip
  int64_t reach = 1;  ///< in lines
  int64_t width;

  [[nodiscard]] int64_t along(Move move) const { return lines_are_rows ? move.down : move.right; }
};

/// The lines of the short copy, as those of the whole, rising.
std::vector<int64_t> lines_to_keep(const Model& model, const Strip& strip) {
  const int64_t length = strip.along({model.shape().rows, model.shape().cols});
  std::vector<int64_t> kept;
  const auto keep_near = [&](Cell cell) {
    // One line more than a link reaches is plain, and stands for those that follow it.
    const int64_t line = strip.along(cell - Cell{});
    for (int64_t near = line - strip.reach - 1; near <= line + strip.reach + 1; ++near)
      kept.push_back(std::clamp<int64_t>(near, 0, length - 1));
    return cell;
  };
  keep_near({0, 0});
  keep_near({length - 1, length - 1});
  static_cast<void>(with_cells_moved(model, keep_near));
  sort_distinct(kept);
  return kept;
}

/// The ways to a goal from the nodes of the next few lines, then the sum at the starts so far, and then a one.
template <class Ring>
class LineMap {
 public:
  using Value = typename Ring::Value;
  using Vector = std::vector<Value>;

  LineMap(const Ring& ring, const Graph& graph, const Strip& strip)
      : ring_(ring), graph_(graph), strip_(strip), nodes_(strip.width * graph.automaton.states.size()) {}

  [[nodiscard]] size_t size() const { return strip_.reach * nodes_ + 2; }

  /// Takes in one more line. Sets `looped` if its links form a loop.
  Vector apply(int64_t line, const Vector& after) {
    Vector now(size());
    std::copy_n(after.begin(), (strip_.reach - 1) * nodes_, now.begin() + static_cast<ptrdiff_t>(nodes_));
    std::copy_n(after.end() - 2, 2, now.end() - 2);
    marks_.assign(nodes_, kUnseen);
    for (int64_t across = 0; across < strip_.width; ++across) {
      const auto cell =
          static_cast<uint32_t>(strip_.lines_are_rows ? line * graph_.cols() + across : across * graph_.cols() + line);
      for (uint32_t state = 0; state < graph_.automaton.states.size(); ++state) settle({cell, state}, after, now);
      if (graph_.masks.has(cell, graph_.layout.start()))
        ring_.add(now[size() - 2], now[index_of({cell, graph_.automaton.initial})]);
    }
    return now;
  }

  bool looped = false;

 private:
  enum Mark : uint8_t { kUnseen, kOpen, kSettled };

  [[nodiscard]] size_t index_of(Node node) const {
    const Cell cell = graph_.cell_at(node.cell);
    return node.state * strip_.width + (strip_.lines_are_rows ? cell.col : cell.row);
  }

  void settle(Node node, const Vector& after, Vector& now) {
    const size_t own = index_of(node);
    looped = looped || marks_[own] == kOpen;
    if (marks_[own] != kUnseen) return;
    marks_[own] = kOpen;
    if (graph_.ends(node)) now[own] = after.back();
    graph_.each_link(node, [&](const Link& link, Node target) {
      const int64_t lines = std::abs(strip_.along(link.offset));
      if (lines == 0) settle(target, after, now);
      if (!looped)
        ring_.add(now[own], lines == 0 ? now[index_of(target)] : after[(lines - 1) * nodes_ + index_of(target)]);
    });
    marks_[own] = kSettled;
  }

  const Ring& ring_;
  const Graph& graph_;
  const Strip& strip_;
  size_t nodes_;  ///< of one line
  std::vector<Mark> marks_;
};

std::optional<Fraction> count_strip(Task& task, const Strip& strip, const std::vector<int64_t>& kept) {
  const auto lines = std::ssize(kept);
  const Problem problem = with_cells_moved(task.model, [&](Cell cell) {
    int64_t& line = strip.lines_are_rows ? cell.row : cell.col;
    line = std::ranges::lower_bound(kept, line) - kept.begin();
    return cell;
  });
  const Grid grid = strip.lines_are_rows ? Grid::empty(lines, strip.width) : Grid::empty(strip.width, lines);
  const Graph graph = build_graph(Model(grid, problem, true, task.job), task.automaton());
  return with_squaring_ring(task.arithmetic, [&]<class Ring>(const Ring& ring) -> std::optional<Fraction> {
    LineMap map(ring, graph, strip);
    const MatrixPowers powers(ring, map.size(), task.job);
    std::vector<typename Ring::Value> vector(map.size());
    vector.back() = ring.one();
    for (int64_t done = 0; done < lines && !map.looped; ++done) {
      const int64_t line = strip.sign > 0 ? lines - 1 - done : done;
      const auto apply = [&](const auto& after) { return map.apply(line, after); };
      const auto copies = static_cast<uint64_t>(line + 1 < lines ? kept[line + 1] - kept[line] : 1);
      vector = copies == 1 ? apply(vector) : powers.sum(powers.matrix_of(apply), vector, {copies, copies});
    }
    return map.looped ? std::nullopt : std::optional(fraction_of(ring, vector[map.size() - 2]));
  });
}

}  // namespace

Bid<Fraction> offer_strip(Task& task) {
  const Model& model = task.model;
  const Shape& shape = model.shape();
  if (task.lengths || task.features != 0 || !has_movable_cells(model) || !task.worth(1e-4)) return std::nullopt;
  Strip strip{.lines_are_rows = shape.rows > shape.cols, .width = std::min(shape.rows, shape.cols)};
  for (const Link& link : task.automaton().links) {
    const int64_t along = strip.along(link.offset);
    if (along * strip.sign < 0) return std::nullopt;
    if (along != 0) strip.sign = along > 0 ? 1 : -1;
    strip.reach = std::max(strip.reach, std::abs(along));
  }
  const double size =
      task.nodes() / static_cast<double>(std::max(shape.rows, shape.cols)) * static_cast<double>(strip.reach) + 2;
  if (size > kMostUnknowns) return std::nullopt;
  const std::vector<int64_t> kept = lines_to_keep(model, strip);
  Cost cost{2e-5 + 1e-7 * size * static_cast<double>(kept.size()), 0};
  for (size_t line = 1; line < kept.size(); ++line) {
    const auto copies = static_cast<uint64_t>(kept[line] - kept[line - 1]);
    if (copies == 1) continue;
    const Cost stretch = cost_of_powers(task.arithmetic, size, copies, task.bits());
    cost = {cost.seconds + stretch.seconds, std::max(cost.bytes, stretch.bytes)};
  }
  return {{"the grid is a long, empty strip, which suits matrix powers", cost,
           [=, &task] { return count_strip(task, strip, kept); }, Input::unread}};
}

}  // namespace gridpaths
