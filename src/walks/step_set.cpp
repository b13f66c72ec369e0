#include "walks/step_set.hpp"

#include <algorithm>
#include <memory>

#include "base/message.hpp"
#include "base/text.hpp"
#include "model/moves.hpp"
#include "words/steps.hpp"

namespace gridpaths {
namespace {

constexpr int64_t kLongestStep = 1000;
constexpr size_t kMostSteps = 1000;

Point point_of(Move move) { return {{move.right, -move.down}}; }

Point point_of(const std::vector<int64_t>& vector) {
  Point point{};
  std::ranges::copy(vector, point.begin());
  return point;
}

std::string offset_text(const Point& offset, size_t dimensions) {
  std::string text;
  for (size_t axis = 0; axis < dimensions; ++axis) text += join(axis == 0 ? "" : ",", offset[axis]);
  return text;
}

std::string built_in_name(const Point& offset, size_t dimensions) {
  const bool is_compass = dimensions == 2 && std::max(std::abs(offset[0]), std::abs(offset[1])) == 1;
  return is_compass ? move_name({-offset[1], offset[0]}) : offset_text(offset, dimensions);
}

std::optional<Point> offset_named(std::string_view name, size_t dimensions) {
  if (name.empty()) return std::nullopt;
  if (is_letter(name[0])) {
    const std::optional<Move> move = dimensions == 2 ? move_named(name) : std::nullopt;
    return move ? std::optional(point_of(*move)) : std::nullopt;
  }
  const std::vector<int64_t> numbers = parse_point(name);
  return numbers.size() == dimensions ? std::optional(point_of(numbers)) : std::nullopt;
}

void check_slides(const std::vector<Point>& steps) {
  for (const Point& step : steps) {
    if (step == Point{}) refuse_usage("--slide: a step of zeros cannot slide; take it out of --steps");
    for (const Point& other : steps) {
      const Int128 product = dot(step, other);
      if (other != step && product > 0 && product * product == dot(step, step) * dot(other, other))
        refuse_usage("--slide: two moves of --steps go in one direction; keep the shorter");
    }
  }
}

}  // namespace

StepSet::StepSet(const Series& series) {
  if (series.steps.empty() && series.vectors.empty()) refuse_usage("series needs --steps");
  if (!series.steps.empty() && !series.vectors.empty()) refuse_usage("give `steps` or `vectors`, and not both");
  if (series.steps.size() + series.vectors.size() > kMostSteps)
    refuse_limit("--steps: there can be at most ", kMostSteps, " steps");
  const auto check_size = [](int64_t size) {
    if (size < -kLongestStep || size > kLongestStep)
      refuse_limit("--steps: a step goes at most ", kLongestStep, " each way");
  };
  for (const Move step : series.steps) {
    std::ranges::for_each(std::array{step.down, step.right}, check_size);
    steps.push_back(point_of(step));
  }
  for (const std::vector<int64_t>& vector : series.vectors) {
    dimensions = series.vectors[0].size();
    if (vector.size() != dimensions)
      refuse_usage("--steps: one step has ", counted(dimensions, "number"), ", and another ", vector.size());
    if (dimensions == 0 || dimensions > kMostDimensions)
      refuse_limit("--steps: a step has from 1 to ", kMostDimensions, " numbers; put a space between two steps");
    std::ranges::for_each(vector, check_size);
    steps.push_back(point_of(vector));
  }
  if (series.slide) check_slides(steps);

  const std::vector<std::string>& given = series.step_names;
  if (!given.empty() && given.size() != steps.size()) refuse_usage("`step_names` needs a name for each step, or none");
  for (size_t index = 0; index < steps.size(); ++index) {
    std::string name = given.empty() ? "" : given[index];
    if (name.empty()) {
      name = built_in_name(steps[index], dimensions);
      if (std::ranges::find(given, name) != given.end()) name = offset_text(steps[index], dimensions);
    }
    symbols.push_back(symbol_of(steps[index], name));
  }
  moves.moves = offsets.size();
  moves.dimensions = dimensions;
  look_up_turns(series.turns);
}

size_t StepSet::symbol_of(const Point& offset, const std::string& name) {
  const size_t symbol = std::ranges::find(moves.names, name) - moves.names.begin();
  if (symbol == offsets.size()) {
    moves.names.push_back(name);
    offsets.push_back(offset);
  }
  if (offsets[symbol] != offset) refuse_usage("--steps: ", in_quotes(name), " names two different steps; rename one");
  return symbol;
}

void StepSet::look_up_turns(const Turns& turns) {
  std::optional<Point> heading = turns.heading ? std::optional(point_of(*turns.heading)) : std::nullopt;
  if (turns.heading_name) {
    const auto found = std::ranges::find(moves.names, *turns.heading_name);
    if (found != moves.names.end()) moves.heading = found - moves.names.begin();
    heading = moves.heading ? std::nullopt : offset_named(*turns.heading_name, dimensions);
    if (!moves.heading && !heading)
      refuse_usage("--heading: ", in_quotes(*turns.heading_name), " is not one step; write its name or its numbers");
  }
  if (heading) {
    const size_t symbol = std::ranges::find(offsets, *heading) - offsets.begin();
    const std::string name = built_in_name(*heading, dimensions);
    const bool is_taken = std::ranges::find(moves.names, name) != moves.names.end();
    moves.heading =
        symbol < offsets.size() ? symbol : symbol_of(*heading, is_taken ? offset_text(*heading, dimensions) : name);
  }

  const auto with_offset = [all = offsets](const Point& offset) {
    std::vector<size_t> found;
    for (size_t symbol = 0; symbol < all.size(); ++symbol) {
      if (all[symbol] == offset) found.push_back(symbol);
    }
    return found;
  };
  moves.by_offset = [with_offset, size = dimensions](std::string_view name) {
    const std::optional<Point> offset = offset_named(name, size);
    return offset ? std::optional(with_offset(*offset)) : std::nullopt;
  };
  for (const std::vector<Move>& sequence : turns.forbid) {
    Pattern& pattern = moves.forbidden.emplace_back();
    for (const Move move : sequence) pattern.push_back(with_offset(point_of(move)));
  }
  for (const std::vector<std::string>& names : turns.forbid_names) {
    try {
      moves.forbidden.push_back(parse_pattern(listed(names), moves));
    } catch (const Error& error) {
      refuse_usage("--forbid: ", error.what());
    }
  }
}

}  // namespace gridpaths
