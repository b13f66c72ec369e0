#include "model/state_space.hpp"

#include "base/message.hpp"
#include "base/with_key.hpp"
#include "model/moves.hpp"
#include "model/scaled_steps.hpp"

namespace gridpaths {
namespace {

using expr::constant;
using expr::Op;

constexpr size_t kLabelWidth = 8;
constexpr size_t kMostKnown = 1 << 23;
constexpr size_t kMostVias = 62;

/// Where no path can revisit a cell it is enough to count the vias. Otherwise each has a bit.
void remember_vias(PathRules& rules, const Model& model) {
  const auto vias = static_cast<int64_t>(model.vias.size());
  const bool counted = model.longest_path.has_value();
  if (!counted && model.vias.size() > kMostVias)
    refuse_limit("there can be at most ", kMostVias, " --via cells here; use fewer");
  const expr::Expr here = expr::variable(kViaSlot, expr::Type::whole, {0, INT64_MAX / 2});
  const expr::Expr seen = expr::variable(rules.slots, expr::Type::whole, {0, INT64_MAX / 2});
  rules.registers.push_back(
      {"the number of --via cells", {here}, {expr::make(counted ? Op::add : Op::bit_or, {seen, here})}, rules.slots});
  rules.accept.insert(
      rules.accept.begin(),
      {expr::make(Op::equal, {expr::variable(rules.slots + 1), constant(counted ? vias : (int64_t{1} << vias) - 1)})});
  rules.slots += 2;
}

PathRules rules_for(const Model& model, std::optional<expr::Interval> range, std::optional<Lengths> lengths,
                    bool with_vias) {
  PathRules rules = model.rules.rest;
  if (range && cells_are_numbers(model.problem)) {
    rules.substitute({{kCellSlot, expr::variable(kCellSlot, expr::Type::whole, *range)},
                      {kPrevSlot, expr::variable(kPrevSlot, expr::Type::whole, *range)}});
  }
  if (lengths) rules.limit_lengths(*lengths);
  if (with_vias && !model.vias.empty()) remember_vias(rules, model);
  return rules;
}

}  // namespace

StateSpace::StateSpace(const Model& model, const Graph& graph, std::optional<Lengths> lengths, bool with_vias)
    : model_(model),
      graph_(graph),
      host_(model, graph),
      range_(host_.whole_range()),
      rules_(rules_for(model, range_, lengths, with_vias)),
      reads_cell_(rules_.reads(kCellSlot)),
      reads_prev_(rules_.reads(kPrevSlot)),
      reads_vias_(rules_.reads(kViaSlot)),
      automaton_(rules_, &host_, [this] { return "at the cell " + graph_.numbering.text(graph_.cell_at(standing_)); }),
      labels_(kLabelWidth) {
  const bool reach_varies = model.problem.slide || model.problem.rule == Rule::jump;
  if (reach_varies || rules_.reads(kRowSlot) || rules_.reads(kColSlot) || rules_.calls()) return;
  const double values = range_ ? static_cast<double>(range_->most) - static_cast<double>(range_->least) + 1 : HUGE_VAL;
  const double kinds = (reads_cell_ ? values : 1) * (reads_prev_ ? values : 1);
  if (kinds > std::min(65'536.0, 256 + static_cast<double>(graph.cells()))) return;
  if (reads_cell_) values_of_cell_ = static_cast<size_t>(values);
  if (reads_prev_) values_of_prev_ = static_cast<size_t>(values);
  known_per_state_ = values_of_cell_ * values_of_prev_ * model.rule->moves.size();
}

std::vector<Node> StateSpace::starts() {
  std::vector<Node> nodes;
  graph_.each_start([&](Node start) {
    if (const std::optional<uint32_t> state = first_state(start.cell)) nodes.push_back({start.cell, *state});
  });
  return nodes;
}

std::span<const Arc> StateSpace::arcs(Node from) {
  moves_from(from.cell, moves_);
  arcs_.clear();
  for (const WholeMove& move : moves_) {
    if (const std::optional<Arc> arc = follow(from, move)) arcs_.push_back(*arc);
  }
  return arcs_;
}

bool StateSpace::ends(Node node) { return graph_.masks.has(node.cell, graph_.layout.goal()) && accepts(node); }

bool StateSpace::accepts(Node node) {
  if (!rules_.accept.empty()) stand_on(node.cell);
  return automaton_.accepts(node.state);
}

void StateSpace::moves_from(uint32_t cell, std::vector<WholeMove>& moves) const {
  moves.clear();
  for (int index = 0; index < model_.first_steps; ++index) {
    if (!graph_.masks.has(cell, index)) continue;
    const Step& step = model_.steps[index];
    WholeMove move{static_cast<uint32_t>(cell + step.offset.down * graph_.cols() + step.offset.right),
                   static_cast<uint32_t>(step.move), step.way};
    if (!graph_.reach.empty()) {
      move.way = {step.way.down * graph_.reach[cell], step.way.right * graph_.reach[cell]};
      const Cell to = model_.wrapped(graph_.cell_at(cell) + move.way);
      move.to = static_cast<uint32_t>(to.row * graph_.cols() + to.col);
    }
    model_.problem.slide ? slide_on(move, cell, moves) : moves.push_back(move);
  }
}

// A slide that wraps ends before the cell that it left.
void StateSpace::slide_on(const WholeMove& first, uint32_t origin, std::vector<WholeMove>& moves) const {
  const auto sliding = std::span(model_.steps).last(model_.first_steps);
  const auto own = with_key(sliding, size_t{first.move}, &Step::move);
  const std::vector<int64_t>& farthest = model_.rules.slides.farthest;
  int64_t left = farthest.empty() ? INT64_MAX : farthest[first.move];
  for (WholeMove move = first; move.to != origin && left-- > 0; move.way = move.way + first.way) {
    if (cuts_slide_ && cuts_slide_(origin, move.to)) return;
    moves.push_back(move);
    const auto step = std::ranges::find_if(
        own, [&](const Step& one) { return graph_.masks.has(move.to, static_cast<int>(&one - model_.steps.data())); });
    if (step == own.end()) return;
    move.to += static_cast<uint32_t>(step->offset.down * graph_.cols() + step->offset.right);
  }
}

std::optional<uint32_t> StateSpace::first_state(uint32_t cell) {
  stand_on(cell);
  return automaton_.start();
}

std::optional<Arc> StateSpace::follow(Node from, const WholeMove& move) {
  Known found{};
  const size_t first = from.state * known_per_state_;
  if (known_per_state_ == 0 || from.state >= kMostKnown / known_per_state_ ||
      (reads_vias_ && !graph_.masks.has(move.to, graph_.layout.no_via()))) {
    found = work_out(from, move);
  } else {
    const auto kind_of = [&](bool is_read, uint32_t cell) -> size_t {
      std::array<int64_t, 2> value{};
      if (is_read) host_.load(cell, value.data());
      return is_read ? value[0] - range_.value_or(expr::Interval{}).least : 0;
    };
    known_.extend(first + known_per_state_);
    Known& known = known_[first + (move.move * values_of_prev_ + kind_of(reads_prev_, from.cell)) * values_of_cell_ +
                          kind_of(reads_cell_, move.to)];
    if (known.state == Known::kUnknown) known = work_out(from, move);
    found = known;
  }
  if (found.state == Known::kForbidden) return std::nullopt;
  return Arc{{move.to, found.state - Known::kFirstState}, found.label};
}

Label StateSpace::label(uint32_t number) const {
  const int64_t* const parts = labels_[number];
  return {static_cast<uint32_t>(parts[0]), {parts[1], parts[2]}, {parts[3], parts[4]}, {parts[5], parts[6]}, parts[7]};
}

void StateSpace::stand_on(uint32_t cell) {
  int64_t* const slots = automaton_.slots();
  const auto cols = static_cast<uint32_t>(graph_.cols());
  standing_ = cell;
  slots[kRowSlot] = cell / cols;
  slots[kColSlot] = cell % cols;
  if (reads_cell_) host_.load(cell, slots + kCellSlot);
  slots[kViaSlot] = 0;
  for (int via = 0; reads_vias_ && via < graph_.layout.vias; ++via)
    slots[kViaSlot] |= int64_t{graph_.masks.has(cell, graph_.layout.via(via))} << via;
}

StateSpace::Known StateSpace::work_out(Node from, const WholeMove& move) {
  int64_t* const slots = automaton_.slots();
  stand_on(move.to);
  if (reads_prev_) host_.load(from.cell, slots + kPrevSlot);
  slots[kDrowSlot] = move.way.down;
  slots[kDcolSlot] = move.way.right;
  const std::optional<ProductAutomaton::Transition> made = automaton_.next(from.state, move.move);
  if (!made) return {Known::kForbidden, 0};
  const std::array<int64_t, kLabelWidth> parts{move.move,
                                               move.way.down,
                                               move.way.right,
                                               made->weight.numerator,
                                               made->weight.denominator,
                                               made->cost.numerator,
                                               made->cost.denominator,
                                               made->sum};
  return {made->state + Known::kFirstState, labels_.insert(parts.data())};
}

}  // namespace gridpaths
