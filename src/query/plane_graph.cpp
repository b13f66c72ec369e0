#include "query/plane_graph.hpp"

#include <map>
#include <mutex>

#include "base/message.hpp"
#include "engine/sweep/sweep.hpp"
#include "graph/reach.hpp"
#include "graph/sums.hpp"
#include "model/spans.hpp"
#include "model/transpose.hpp"
#include "number/totals.hpp"

namespace gridpaths {
namespace {

constexpr long double kUnbounded = 1e14L;
// How far to look for walks that die out in a region without bounds.
constexpr double kMostNodesToTry = 4e6;

[[noreturn]] void refuse_endless(std::string_view cause) {
  refuse_input("the walks are infinitely many, or can stray without bound: ", cause,
               "; bound them with --length, --goal or --within");
}

struct Box {
  Span rows, cols;
};

/// Round the polygon that holds every point of every walk, cut off at `far` from the origin.
Box bounds_of(const Plane& plane, long double far) {
  struct Point {
    long double down, right;
  };
  std::vector<Point> polygon{{-far, -far}, {-far, far}, {far, far}, {far, -far}};
  const auto cut = [&](Move normal, long double constant) {
    std::vector<Point> kept;
    const auto level = [&](Point p) { return normal.down * p.down + normal.right * p.right + constant + 0.25L; };
    for (size_t i = 0; i < polygon.size(); ++i) {
      const Point a = polygon[i], b = polygon[(i + 1) % polygon.size()];
      if (level(a) >= 0) kept.push_back(a);
      const long double part = level(a) / (level(a) - level(b));
      if ((level(a) >= 0) != (level(b) >= 0))
        kept.push_back({a.down + part * (b.down - a.down), a.right + part * (b.right - a.right)});
    }
    polygon = std::move(kept);
  };
  for (const Move normal : hull_normals(plane.series.steps)) {
    if (std::ranges::any_of(plane.series.steps, [&](Move step) { return dot(normal, step) > 0; })) continue;
    cut(-normal, 0);
    if (!plane.targets[0].level(normal)) continue;
    Int128 least = 0;
    for (const Target& target : plane.targets) least = std::min(least, *target.level(normal));
    cut(normal, -static_cast<long double>(least));
  }
  for (const auto& clause : plane.region) {
    for (const HalfPlane& half : clause.size() == 1 ? clause[0] : std::vector<HalfPlane>())
      cut(half.normal, half.constant);
  }
  Box box{{0, 1}, {0, 1}};
  for (const Point corner : polygon) {
    box = {box.rows.hull(Span{0, 1}.shifted(std::llround(corner.down))),
           box.cols.hull(Span{0, 1}.shifted(std::llround(corner.right)))};
  }
  return box;
}

Graph graph_in(const Plane& plane, Box box, Automaton automaton, Job& job) {
  const int64_t rows = box.rows.size(), cols = box.cols.size();
  const double cells = static_cast<double>(rows) * static_cast<double>(cols);
  afford({1e-9 * cells, cells * static_cast<double>(plane.layout().planes())}, job.runtime(), "ask for fewer --terms");
  if (cells > 4e9) refuse_limit("the walks spread over more than 4e9 points; ask for fewer --terms");
  Graph graph{{rows, cols}, std::move(automaton), plane.layout()};
  graph.masks.reset(0, rows, cols, graph.layout.planes());
  const auto set = [&](int64_t row, Span span, int bit, bool on) {
    uint8_t* const cells_of_row = graph.masks.plane_of(bit) + (row - box.rows.begin) * cols - box.cols.begin;
    const uint8_t mask = Masks::in_byte(bit);
    for (int64_t col = span.begin; col < span.end; ++col)
      cells_of_row[col] = (cells_of_row[col] & ~mask) | (on ? mask : 0);
  };
  // Where a step from a row may land, it may leave.
  const auto set_allowed = [&](int64_t row, Move step, int bit, bool checked) {
    const Line landing{row + step.down, step.right, kEast};
    if (row + step.down < box.rows.begin || row + step.down >= box.rows.end) return;
    const Span inside = box.cols.meet(box.cols.shifted(-step.right)),
               span = checked ? landing.clip(inside, plane.region) : inside;
    set(row, span, bit, true);
    std::vector<Span> holes;
    if (checked) landing.find_holes(span, plane.region, holes);
    for (const Span hole : holes) set(row, hole, bit, false);
  };
  for (int64_t row = box.rows.begin; row < box.rows.end; ++row) {
    job.tick(static_cast<double>(row - box.rows.begin) / static_cast<double>(rows));
    set_allowed(row, {}, graph.layout.free(), true);
    for (int step = 0; step < graph.layout.steps; ++step)
      set_allowed(row, plane.series.steps[step], step, !plane.series.slide);
  }
  for (const Target& target : plane.targets) {
    const Span some = target.down ? box.rows.meet({*target.down, *target.down + 1}) : box.rows;
    for (int64_t row = some.begin; row < some.end; ++row)
      set(row, Line{row, 0, kEast}.clip(box.cols, target), graph.layout.goal(), true);
  }
  const int64_t origin = -box.rows.begin * cols - box.cols.begin;
  if (graph.masks.has(origin, graph.layout.free())) graph.masks.set(origin, graph.layout.start());
  return graph;
}

/// Whether no walk comes within a step of the sides of `box` that are closer than those of `whole`.
bool stays_inside(const Graph& graph, Box box, Box whole, int64_t margin, Job& job) {
  const auto safe = [&](Span span, Span full) {
    return Span{span.begin + (span.begin > full.begin ? margin : 0), span.end - (span.end < full.end ? margin : 0)}
        .shifted(-span.begin);
  };
  const Span rows = safe(box.rows, whole.rows), cols = safe(box.cols, whole.cols);
  const NodeSet reached = reached_from_starts(graph, job);
  for (size_t node = 0; node < reached.size; ++node) {
    if (!reached[node]) continue;
    const Cell cell = graph.cell_at(static_cast<int64_t>(node) % graph.cells());
    if (cell.row < rows.begin || cell.row >= rows.end || cell.col < cols.begin || cell.col >= cols.end) return false;
  }
  return true;
}

std::pair<Graph, Box> enclose(const Plane& plane, Job& job) {
  const std::optional<uint64_t> length = plane.targets[0].length;
  Automaton automaton = plane.automaton(length.value_or(UINT64_MAX));
  if (length) automaton = unrolled(automaton, {*length, *length});
  const Box whole = bounds_of(plane, kUnbounded);
  if (std::max(whole.rows.size(), whole.cols.size()) < kUnbounded / 1e3)
    return {graph_in(plane, whole, std::move(automaton), job), whole};
  int64_t margin = 1;
  for (const Move step : plane.series.steps) margin = std::max({margin, std::abs(step.down), std::abs(step.right)});
  for (int64_t far = 16 * margin;; far *= 2) {
    const Box box{whole.rows.meet({-far, far + 1}), whole.cols.meet({-far, far + 1})};
    if (static_cast<double>(box.rows.size()) * static_cast<double>(box.cols.size() * automaton.states.size()) >
            kMostNodesToTry ||
        far > 1 << 16) {
      refuse_endless("nothing limits how far they go");
    }
    Graph graph = graph_in(plane, box, automaton, job);
    if (stays_inside(graph, box, whole, margin, job)) return {std::move(graph), box};
  }
}

/// Calls add(cell, value) on any thread, and for a goal perhaps several times.
template <class Ring, class Add>
void sweep_to_goals(const Ring& ring, const Arithmetic& arithmetic, const Graph& graph, Job& job, Add add) {
  const SweepPlan plan(graph.automaton, graph.layout, graph.rows(), graph.cols(), Direction::forward, arithmetic);
  const Cost cost = plan.cost(
      words_per_value(arithmetic, static_cast<double>(graph.rows() + graph.cols()) * graph.automaton.growth()));
  const Method method{Engine::sweep, "every step goes forward", cost.seconds, cost.bytes};
  begin(method, arithmetic, job);
  const auto read = [&](const Tile& tile) {
    typename Ring::Value value{};
    tile.each_with(graph.masks, graph.layout.goal(), [&](int64_t cell, Packed lane) {
      for (size_t left = plan.totalled.size(); left > 0; --left, lane.at += tile.state_stride())
        ring.unpack(plan.packing, lane, value), add(cell, value);
    });
  };
  sweep_graph(graph, plan, arithmetic, method.seconds, job, {.states = plan.totalled, .tile = read, .total = false});
}

}  // namespace

void walk_graph(const Plane& plane, const Arithmetic& arithmetic, Job& job) {
  auto [enclosed, bounds] = enclose(plane, job);
  Graph& graph = enclosed;
  const Box box = bounds;
  graph.longest_path = graph.rows() + graph.cols();
  const bool turned =
      allowed(Engine::sweep, job) && !frame_of(graph.automaton) && frame_of(transposed(graph.automaton));
  if (turned) transpose(graph);

  // Targets differ in the coordinates that they fix.
  const Target& shape = plane.targets[0];
  std::multimap<std::pair<std::optional<int64_t>, std::optional<int64_t>>, Number*> totals;
  for (const Target& target : plane.targets) totals.emplace(std::pair(target.down, target.right), target.total);
  std::mutex mutex;
  with_ring(arithmetic, [&]<class Ring>(const Ring& ring) {
    const auto add = [&](int64_t number, const typename Ring::Value& value) {
      Cell cell = graph.cell_at(number);
      if (turned) std::swap(cell.row, cell.col);
      const auto [first, last] =
          totals.equal_range({shape.down ? std::optional(cell.row + box.rows.begin) : std::nullopt,
                              shape.right ? std::optional(cell.col + box.cols.begin) : std::nullopt});
      const std::scoped_lock lock(mutex);
      for (auto total = first; total != last; ++total) add_number(*total->second, ring.number(value));
    };
    if (allowed(Engine::sweep, job) && frame_of(graph.automaton))
      return sweep_to_goals(ring, arithmetic, graph, job, add);
    const std::variant<NodeList, Cell> found = try_node_list(graph, nullptr, job);
    if (const Cell* const cell = std::get_if<Cell>(&found)) {
      refuse_endless(join("they can go round a loop through ", cell->col + box.cols.begin + plane.series.start_x, ',',
                          plane.series.start_y - cell->row - box.rows.begin));
    }
    const auto& node_list = std::get<NodeList>(found);
    begin({Engine::flow, "a search puts the points in order", 3e-8 * graph.nodes(), 50 * graph.nodes()}, arithmetic,
          job);
    const CountsOf<Ring> ways = flow(ring, node_list, Direction::forward, job);
    node_list.each_end([&](size_t end) { add(node_list.facts(end).cell, ways[end]); });
  });
}

}  // namespace gridpaths
