#include "settings.hpp"

#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <array>

#include "base/message.hpp"
#include "values.hpp"
#include "words/moves.hpp"
#include "words/steps.hpp"

namespace gridpaths::python {
namespace {

using Pair = std::pair<int64_t, int64_t>;
/// An offset, or text that names one or more moves.
using GivenMove = std::variant<Pair, std::string>;

Cell cell_of(Pair pair) { return {pair.first, pair.second}; }

/// From a list of pairs, or an array of two columns.
std::vector<Cell> cells_of(nb::handle value) {
  std::vector<Cell> cells;
  if (nb::isinstance<nb::list>(value)) {
    for (const nb::handle pair : value) cells.push_back(cell_of(nb::cast<Pair>(pair)));
    return cells;
  }
  const auto array = nb::cast<nb::ndarray<const int64_t, nb::shape<-1, 2>>>(value);
  for (size_t index = 0; index < array.shape(0); ++index) cells.push_back({array(index, 0), array(index, 1)});
  return cells;
}

template <std::vector<Cells> Problem::*kList>
void add_cells(Request& request, const Option& /*option*/, nb::handle value) {
  for (const Cell cell : cells_of(value)) (request.problem.*kList).push_back({Cells::Kind::cell, cell});
}

void add_vias(Request& request, const Option& /*option*/, nb::handle value) {
  for (const Cell cell : cells_of(value)) request.problem.vias.push_back(cell);
}

void add_closed(Request& request, const Option& /*option*/, nb::handle value) {
  const std::vector<Cell> ends = cells_of(value);
  request.problem.closed.emplace_back(ends.at(0), ends.at(1));
}

void set_rank(Request& request, const Option& /*option*/, nb::handle value) { request.rank = cells_of(value); }

void set_size(Request& request, const Option& /*option*/, nb::handle value) {
  const auto [rows, cols] = nb::cast<Pair>(value);
  request.empty_grid = Grid::empty(rows, cols);
}

void set_length(Request& request, const Option& /*option*/, nb::handle value) {
  const auto [least, most] = nb::cast<std::pair<uint64_t, uint64_t>>(value);
  request.problem.length = Lengths{least, most};
}

/// From pairs of a name, which may be empty, and a move.
void set_moves(Request& request, const Option& option, nb::handle value) {
  Problem& problem = request.problem;
  for (const auto& [name, given] : nb::cast<std::vector<std::pair<std::string, GivenMove>>>(value)) {
    Request part{.command = request.command};
    if (const Pair* const offset = std::get_if<Pair>(&given)) {
      part.problem.moves = {{offset->first, offset->second}};
    } else {
      set_option(part, option, std::get<std::string>(given));
    }
    if (!name.empty() && part.problem.moves.size() != 1)
      refuse_usage("--moves: the name ", in_quotes(name), " is given to more than one move");
    part.problem.move_names.resize(part.problem.moves.size());
    if (!name.empty()) part.problem.move_names[0] = name;
    std::ranges::copy(part.problem.moves, std::back_inserter(problem.moves));
    std::ranges::copy(part.problem.move_names, std::back_inserter(problem.move_names));
    problem.moves_need_sight = problem.moves_need_sight || part.problem.moves_need_sight;
  }
  if (std::ranges::all_of(problem.move_names, &std::string::empty)) problem.move_names.clear();
}

std::vector<Move> moves_of(const std::vector<GivenMove>& list) {
  std::vector<Move> moves;
  for (const GivenMove& given : list) {
    if (const Pair* const offset = std::get_if<Pair>(&given)) {
      moves.push_back({offset->first, offset->second});
    } else {
      std::ranges::copy(parse_moves(std::get<std::string>(given), Axes::down_right), std::back_inserter(moves));
    }
  }
  return moves;
}

void set_heading(Request& request, const Option& /*option*/, nb::handle value) {
  const auto [down, right] = nb::cast<Pair>(value);
  request.problem.turns.heading = Move{down, right};
}

/// From pairs of a character's code and its moves, or None for a wall.
void set_legend(Request& request, const Option& /*option*/, nb::handle value) {
  using Entry = std::pair<uint32_t, std::optional<std::vector<GivenMove>>>;
  for (const auto& [character, moves] : nb::cast<std::vector<Entry>>(value))
    request.problem.legend.push_back({character, moves ? moves_of(*moves) : std::vector<Move>(), !moves});
}

/// From a character's code and its number, or None for a wall.
void add_value(Request& request, const Option& /*option*/, nb::handle value) {
  const auto [character, number] = nb::cast<std::pair<uint32_t, nb::handle>>(value);
  CellValue& added = request.problem.values.emplace_back(CellValue{character});
  if (nb::isinstance<nb::float_>(number)) added.number = nb::cast<double>(number);
  if (nb::isinstance<nb::int_>(number)) added.number = nb::cast<int64_t>(number);
}

using Setter = void(Request& request, const Option& option, nb::handle value);

constexpr auto kSetters = std::to_array<std::pair<std::string_view, Setter*>>({
    {"start", add_cells<&Problem::starts>},
    {"goal", add_cells<&Problem::goals>},
    {"wall", add_cells<&Problem::walls>},
    {"via", add_vias},
    {"close", add_closed},
    {"rank", set_rank},
    {"size", set_size},
    {"length", set_length},
    {"moves", set_moves},
    {"heading", set_heading},
    {"legend", set_legend},
    {"values", add_value},
});

}  // namespace

bool is_one_move(std::string_view word, std::string_view moves, bool are_steps) {
  const auto is_among = [&](const std::vector<std::string>& names, const auto& offsets, auto offsets_of_word) {
    const auto is_given = [&](std::string_view name) { return std::ranges::count(names, name) != 0; };
    if (is_given(word)) return true;
    if (std::ranges::all_of(word, [&](const char& letter) { return is_given({&letter, 1}); })) return false;
    const auto named = offsets_of_word();
    return named.size() == 1 && std::ranges::count(offsets, named[0]) != 0;
  };
  if (word.size() == 1) return true;
  try {
    if (are_steps) {
      const NamedSteps steps = parse_steps(moves);
      return is_among(steps.names, steps.vectors, [&] { return parse_steps(word).vectors; });
    }
    const MoveList list = parse_move_list(moves, Axes::down_right);
    return is_among(list.names, list.moves, [&] { return parse_moves(word, Axes::down_right); });
  } catch (const Error&) {
    return false;
  }
}

void apply_setting(Request& request, const Option& option, nb::handle value) {
  if (nb::isinstance<nb::bytes>(value)) {
    const auto text = nb::borrow<nb::bytes>(value);
    return set_option(request, option, {text.c_str(), text.size()});
  }
  // Digits are exact, and the option's own parser knows its range.
  if (nb::isinstance<nb::int_>(value)) return set_option(request, option, whole_of(value).get_str());
  const auto typed = std::ranges::find(kSetters, option.name, &std::pair<std::string_view, Setter*>::first);
  if (typed == kSetters.end()) refuse_usage("--", option.name, " takes text or a number");
  try {
    typed->second(request, option, value);
  } catch (const Error& error) {
    throw naming(option, error);
  }
}

}  // namespace gridpaths::python
