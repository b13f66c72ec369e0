// The sweep's offer for a series in two dimensions whose lengths vary: a grid round all that the walks can visit.
#include <mutex>

#include "base/message.hpp"
#include "engine/sweep/sweep.hpp"
#include "model/moves.hpp"
#include "model/transpose.hpp"
#include "number/totals.hpp"
#include "plan/planner.hpp"
#include "plan/series_task.hpp"
#include "walks/limits.hpp"
#include "walks/target_index.hpp"

namespace gridpaths {
namespace {

/// Step i has bit i. A slide may stop on free cells only.
MaskLayout layout_of(const Walks& walks) { return {static_cast<int>(walks.steps.size())}; }

/// Nothing unless the rules read only the moves, and have few states.
std::optional<Automaton> automaton_of(const Walks& walks) {
  const size_t most_states = std::ranges::any_of(walks.rules.registers, &Register::is_tracker) ? 1000 : 100'000;
  for (int slot = 0; slot < kLaneSlot; ++slot) {
    if (walks.rules.reads(slot)) return std::nullopt;
  }
  if (walks.rules.has_labels() || walks.rules.counts_steps) return std::nullopt;
  std::vector<Step> steps;
  steps.reserve(walks.steps.size());
  for (size_t i = 0; i < walks.steps.size(); ++i)
    steps.push_back({{-walks.steps[i][1], walks.steps[i][0]}, walks.symbols[i]});
  const size_t symbols = std::ranges::max(walks.symbols) + 1;
  try {
    const TurnAutomaton turns =
        walks.is_plain() ? TurnAutomaton(symbols) : TurnAutomaton(walks.rules, symbols, most_states);
    const MaskLayout layout = layout_of(walks);
    return build_automaton(
        {.turns = turns, .steps = steps, .layout = layout, .slide = walks.slide, .stop_bit = layout.free()});
  } catch (const Error&) {
    // The states that walks really meet may be fewer, and all sound.
    return std::nullopt;
  }
}

/// Its top row has the highest y.
Graph graph_in(SeriesTask& task, const Box& box, Automaton automaton) {
  const Walks& walks = task.walks;
  const Span xs = box[0];
  const Span ys = box[1];
  Graph graph{{ys.size(), xs.size()}, std::move(automaton), layout_of(walks)};
  graph.masks.reset(0, ys.size(), xs.size(), graph.layout.planes());
  graph.longest_path = ys.size() + xs.size();
  const auto set = [&](int64_t y, Span span, int bit, bool on) {
    uint8_t* const row = graph.masks.plane_of(bit) + (ys.end - 1 - y) * xs.size();
    const uint8_t mask = Masks::in_byte(bit);
    const uint8_t value = on ? mask : 0;
    for (int64_t col = span.begin - xs.begin, end = span.end - xs.begin; col < end; ++col)
      row[col] = (row[col] & ~mask) | value;
  };
  // Where a step from a row may land, it may leave.
  std::vector<Span> holes;
  const auto set_allowed = [&](int64_t y, const Point& step, int bit, bool is_checked) {
    if (!ys.contains(y + step[1])) return;
    const Point landing{{step[0], y + step[1]}};
    const Span inside = xs.meet(xs.shifted(-step[0]));
    const Span span = is_checked ? walks.region.clip(inside, landing) : inside;
    set(y, span, bit, true);
    holes.clear();
    if (is_checked) walks.region.find_holes(span, landing, 0, holes);
    for (const Span hole : holes) set(y, hole, bit, false);
  };
  for (int64_t y = ys.begin; y < ys.end; ++y) {
    if (y % 16 == 0) task.job.tick(static_cast<double>(y - ys.begin) / static_cast<double>(ys.size()));
    set_allowed(y, {}, graph.layout.free(), true);
    for (int step = 0; step < graph.layout.steps; ++step) set_allowed(y, walks.steps[step], step, !walks.slide);
  }
  for (const Target& target : task.targets()) {
    const Point goal = walks.goal_of(target.n, target.k);
    const auto side = [&](size_t axis) {
      return (walks.goal_axes >> axis & 1) != 0 ? box[axis].meet(Span::only(goal[axis])) : box[axis];
    };
    for (int64_t y = side(1).begin; y < side(1).end; ++y) set(y, side(0), graph.layout.goal(), true);
  }
  graph.masks.set((ys.end - 1) * xs.size() - xs.begin, graph.layout.start());
  return graph;
}

void sweep_to_goals(SeriesTask& task, const Box& box, const Graph& graph, bool is_turned, const SweepPlan& plan,
                    double seconds) {
  const TargetIndex index(task.walks, task.targets(), false);
  const std::span<const TargetIndex::Entry> entries = index.of_length(0);
  std::mutex mutex;
  const auto read = [&](const Tile& tile) {
    tile.each_with(graph.masks, graph.layout.goal(), [&](int64_t number, Packed lane) {
      Cell cell = graph.cell_at(number);
      if (is_turned) std::swap(cell.row, cell.col);
      const std::scoped_lock lock(mutex);
      for (const TargetIndex::Entry& entry :
           index.at(entries, {{box[0].begin + cell.col, box[1].end - 1 - cell.row}})) {
        for (size_t state = 0; state < plan.totalled.size(); ++state)
          add_lanes(plan.packing, {lane.at + state * tile.state_stride(), lane.plane, lane.width}, 1,
                    task.table.term(task.targets()[entry.target]));
      }
    });
  };
  sweep_graph(graph, plan, task.arithmetic, seconds, task.job, {.states = plan.totalled, .tile = read, .total = false});
}

Bid<bool> terms(SeriesTask& task) {
  const Walks& walks = task.walks;
  const bool stays = std::ranges::count(walks.steps, Point{}) != 0;
  if (walks.dimensions > 2 || walks.length || walks.steps.size() > kMostMoves || stays) return std::nullopt;
  Box box = box_of_walks(walks);
  if (!is_bounded(box, walks.dimensions)) return std::nullopt;
  for (size_t axis = 0; axis < 2; ++axis) box[axis] = box[axis].hull(Span::only(0));
  const double cells = static_cast<double>(box[0].size()) * static_cast<double>(box[1].size());
  const std::optional<Automaton> automaton = automaton_of(walks);
  if (!automaton) return std::nullopt;
  const bool is_turned = !frame_of(*automaton);
  const Automaton swept = is_turned ? transposed(*automaton) : *automaton;
  if (!frame_of(swept)) return std::nullopt;
  if (cells > kMostStoredCells) refuse_limit("the walks spread over more than 4e9 points; ", task.way_out());
  const auto sides = static_cast<double>(box[0].size() + box[1].size());
  task.check_drift(sides);

  const auto plan = std::make_shared<SweepPlan>(swept, layout_of(walks), box[is_turned ? 0 : 1].size(),
                                                box[is_turned ? 1 : 0].size(), Direction::forward, task.arithmetic);
  const double bits = sides * swept.growth();
  const Cost pass = plan->cost(words_per_value(task.arithmetic, bits));
  const double masks = cells * static_cast<double>(layout_of(walks).planes());
  const auto run = [=, &task] {
    Graph graph = graph_in(task, box, *automaton);
    if (is_turned) transpose(graph);
    sweep_to_goals(task, box, graph, is_turned, *plan, pass.seconds);
    return true;
  };
  return {{"every step goes forward", task.in_all({pass.seconds + 3e-10 * masks, pass.bytes + masks}, bits), run}};
}

}  // namespace

extern const EngineKind plane_sweep_engine{.name = Engine::sweep, .terms = terms};

}  // namespace gridpaths
