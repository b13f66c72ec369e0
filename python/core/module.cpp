// gridpaths._core: the library's queries, on requests made of Python's settings.
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <deque>
#include <mutex>

#include "base/integers.hpp"
#include "base/memory.hpp"
#include "interpreter.hpp"
#include "path_lists.hpp"
#include "refusals.hpp"
#include "settings.hpp"
#include "values.hpp"

namespace gridpaths::python {
namespace {

using Pair = std::pair<int64_t, int64_t>;

std::string text_of(const nb::bytes& bytes) { return {bytes.c_str(), bytes.size()}; }

/// A request, and its grid.
struct Call {
  Call(int command, const std::optional<Grid>& given, const nb::list& settings) {
    request.command = static_cast<Command>(command);
    for (const nb::handle setting : settings) {
      const auto [place, value] = nb::cast<std::pair<size_t, nb::handle>>(setting);
      apply_setting(request, options()[place], value);
    }
    check_request(request);
    if (request.command != Command::series && request.command != Command::guess &&
        given.has_value() == request.empty_grid.has_value())
      throw Error(Error::Kind::usage, "give either a grid or --size");
    grid = given ? given : request.empty_grid;
    if (request.output) check_destination(grid.value_or(Grid::empty(1, 1)), *request.output);
    request.runtime.progress = check_signals;
  }

  /// Once the query has run.
  void warn_of_notes() const {
    if (!grid) return;
    for (const std::string& note : notes_on(request, *grid)) {
      if (PyErr_WarnEx(PyExc_UserWarning, note.c_str(), 2) != 0) throw nb::python_error();
    }
  }

  [[nodiscard]] Arithmetic arithmetic() const { return request.arithmetic.value_or(Arithmetic{}); }

  Request request;
  std::optional<Grid> grid;
};

nb::object run_count(const Call& call) {
  const Request& request = call.request;
  if (request.reachable)
    return nb::int_(unlocked([&] { return count_reachable(*call.grid, request.problem, request.runtime); }));
  if (!request.problem.tally)
    return to_python(
        unlocked([&] { return weighted_count(*call.grid, request.problem, call.arithmetic(), request.runtime); }));
  nb::dict counts;
  for (const auto& [sum, paths] :
       unlocked([&] { return tally(*call.grid, request.problem, call.arithmetic(), request.runtime); }))
    counts[nb::int_(sum)] = to_python(paths);
  return counts;
}

template <class Value>
nb::list list_of(const std::vector<Value>& values) {
  nb::list list;
  for (const Value& value : values) list.append(to_python(value));
  return list;
}

nb::list list_of(const std::vector<Path>& paths) {
  PathLists lists;
  nb::list list;
  for (const Path& path : paths) list.append(lists.list_of(path));
  return list;
}

nb::list list_of(const std::vector<Route>& routes) {
  PathLists lists;
  nb::list list;
  for (const Route& route : routes) list.append(to_python(route, lists));
  return list;
}

nb::object route_tuple(const Route& route) {
  PathLists lists;
  return to_python(route, lists);
}

nb::list run_series(const Call& call) {
  const Request& request = call.request;
  const Sequence terms = unlocked([&] { return sequence(request.series, call.arithmetic(), request.runtime); });
  const auto list_between = [&](size_t begin, size_t end) {
    nb::list list;
    for (size_t index = begin; index < end; ++index)
      list.append(terms.denominators.empty() ? to_python(terms.numerators[index]) : to_python(terms.at(index)));
    return list;
  };
  if (!terms.is_triangle || request.flat) return list_between(0, terms.size());
  nb::list rows;
  for (const Sequence::Row& row : terms.rows) rows.append(list_between(row.begin, row.end));
  return rows;
}

nb::list run_walks(const Call& call) {
  const Request& request = call.request;
  std::vector<LatticeWalk> walks;
  unlocked([&] {
    if (request.output) {
      walks = walks_to_draw(request);
      return save(walks_figure(walks), *request.output, request.runtime);
    }
    const auto keep = [&](LatticeWalk walk) { walks.push_back(std::move(walk)); };
    sample_walks(request.series, request.sample.value(), request.seed.value(), keep, request.runtime);
  });
  nb::list lists;
  for (LatticeWalk& walk : walks) lists.append(list_of_points(std::exchange(walk, {})));
  return lists;
}

/// `given` is a list of ints, a file's text as bytes, or its path as a tuple of one.
Terms terms_of(const Request& request, nb::handle given) {
  if (nb::isinstance<nb::bytes>(given)) return parse_terms(text_of(nb::borrow<nb::bytes>(given)), request.first_n);
  if (nb::isinstance<nb::tuple>(given)) {
    const std::string path = text_of(nb::borrow<nb::bytes>(given[0]));
    return unlocked([&] { return read_terms(path, request.first_n, request.runtime); });
  }
  Terms terms{.offset = request.first_n.value_or(0)};
  for (const nb::handle term : given) terms.values.push_back(whole_of(term));
  return terms;
}

nb::tuple run_guess(const Call& call, nb::handle given) {
  const Request& request = call.request;
  const MemoryWatch watch(request.runtime.max_memory);
  Terms terms = terms_of(request, given);
  const Guess found = unlocked([&] { return guess(terms, request.runtime); });
  if (request.terms) terms.values = unlocked([&] { return extend(terms, found, *request.terms, request.runtime); });
  nb::list polynomials;
  for (const std::vector<mpz_class>& polynomial : found.polynomials) polynomials.append(list_of(polynomial));
  return nb::make_tuple(to_string(found), polynomials, found.holds_from, found.spare, terms.offset,
                        list_of(terms.values));
}

Figure table_figure(const Call& call) {
  return unlocked([&] { return table_figure(call.request, *call.grid); });
}

/// Paths that become Python's objects only as they are asked for.
class PathIterator {
 public:
  explicit PathIterator(const Call& call)
      : left_(call.request.limit.value_or(UINT64_MAX)), gives_moves_(call.request.print == Print::moves) {
    const Request& request = call.request;
    const auto keep = [&](auto path) { picked_.emplace_back(std::move(path)); };
    const Unlocked released;
    if (request.all) {
      all_.emplace(*call.grid, request.problem, request.runtime);
    } else if (gives_moves_) {
      each_requested_moves(request, *call.grid, keep);
    } else {
      each_requested_path(request, *call.grid, keep);
    }
  }

  PathIterator(PathIterator&&) = default;

  /// None after the last.
  nb::object next() {
    if (left_ == 0 || (all_ ? !all_->next(path_) : picked_.empty())) return nb::none();
    --left_;
    if (all_) return gives_moves_ ? to_python(all_->moves()) : lists_.list_of(path_);
    const std::variant<Path, Moves> path = std::move(picked_.front());
    picked_.pop_front();
    return gives_moves_ ? to_python(std::get<Moves>(path)) : lists_.list_of(std::get<Path>(path));
  }

 private:
  uint64_t left_;
  bool gives_moves_;
  std::optional<AllPaths> all_;
  std::deque<std::variant<Path, Moves>> picked_;
  Path path_;
  PathLists lists_;
};

nb::object run_route(const Call& call) {
  return route_tuple(unlocked([&] { return requested_route(call.request, *call.grid); }));
}

PathIterator run_paths(const Call& call) { return PathIterator(call); }

/// A figure, and how to go on with it.
struct Drawing {
  Figure figure;
  Runtime runtime;
  Route route;  ///< if it shows one
};

Drawing draw(const Call& call) {
  const Request& request = call.request;
  if (request.command == Command::table) return {table_figure(call), request.runtime};
  if (request.command == Command::paths)
    return {unlocked([&] { return paths_figure(request, *call.grid); }), request.runtime};
  if (request.command == Command::series)
    return {unlocked([&] { return walks_figure(walks_to_draw(request)); }), request.runtime};
  Route found;
  Figure figure =
      unlocked([&] { return find_route_figure(*call.grid, request.problem, request.smooth, found, request.runtime); });
  return {std::move(figure), request.runtime, std::move(found)};
}

nb::bytes render(const Drawing& drawing, std::string_view extension) {
  std::string bytes;
  unlocked([&] {
    write(
        drawing.figure, format_of(extension), [&](std::string_view more) { bytes += more; }, drawing.runtime);
  });
  return nb::bytes(bytes.data(), bytes.size());
}

/// Python threads may share one.
struct SharedPlanner {
  explicit SharedPlanner(const Call& call)
      : planner(unlocked([&] { return Planner(*call.grid, call.request.problem, call.request.runtime); })) {
    call.warn_of_notes();
  }

  nb::object route(Pair start, Pair goal, bool smooth) {
    return route_tuple(unlocked([&] {
      const std::scoped_lock lock(mutex);
      return planner.route({{start.first, start.second}, {goal.first, goal.second}}, smooth);
    }));
  }

  nb::list scenarios(const std::string& path, bool smooth) const {
    return list_of(unlocked([&] {
      const std::vector<Query> queries = planner.read_scenarios(path);
      std::vector<Route> routes(queries.size());
      planner.route_all(
          queries, smooth, [&](const Route& route, size_t index, std::string& /*text*/) { routes[index] = route; },
          [](std::string_view /*text*/) {});
      return routes;
    }));
  }

  Planner planner;
  std::mutex mutex;
};

nb::list option_table() {
  nb::list table;
  for (const Option& option : options())
    table.append(nb::make_tuple(option.name, static_cast<int>(option.takes), option.commands));
  return table;
}

/// One limit of memory then covers all the steps of a call, and the making of its result.
template <auto kQuery>
auto watched(const Call& call) {
  const MemoryWatch watch(call.request.runtime.max_memory);
  auto result = kQuery(call);
  call.warn_of_notes();
  return result;
}

nb::object run_table(const Call& call) {
  const Figure figure = table_figure(call);
  if (const std::optional<std::string>& output = call.request.output)
    unlocked([&] { save(figure, *output, call.request.runtime); });
  return to_python(figure.table.value(), figure.log10);
}

void define(nb::module_& module) {
  protect_interpreter();
  nb::register_exception_translator(raise_refusal);
  module.def("array_of_rows", array_of_rows);
  module.def("is_one_move", is_one_move);
  module.def("options", option_table);
  module.def("prime_below", [](uint64_t number) {
    while (--number > 2 && !is_prime(number)) continue;
    return number;
  });
  nb::class_<Grid>(module, "Grid")
      .def_static("of_file",
                  [](const nb::bytes& path) { return unlocked([text = text_of(path)] { return Grid::file(text); }); })
      .def_static("of_bytes",
                  [](const nb::bytes& contents) {
                    return Grid::bytes({contents.c_str(), contents.size()});
                  })
      .def_static("of_array", grid_of_array, nb::arg(), nb::arg(), nb::arg().none());
  nb::class_<Call>(module, "Call")
      .def(nb::init<int, std::optional<Grid>, const nb::list&>(), nb::arg(), nb::arg().none(), nb::arg())
      .def("count", watched<run_count>)
      .def("table", watched<run_table>)
      .def("series", watched<run_series>)
      .def("walks", watched<run_walks>)
      .def("guess", run_guess)
      .def("judge",
           [](const Call& call, const std::string& puzzle) {
             return list_of(unlocked([&] {
               return judge(puzzle, *call.grid, {call.request.arithmetic, call.request.strict}, call.request.runtime);
             }));
           })
      .def("rank",
           [](const Call& call) {
             return to_python(unlocked([&] {
               return rank_of(*call.grid, call.request.problem, call.request.rank.value(), call.request.runtime);
             }));
           })
      .def("route", watched<run_route>)
      .def("paths", watched<run_paths>)
      .def("draw", watched<draw>);
  nb::class_<PathIterator>(module, "PathIterator").def("next", &PathIterator::next);
  nb::class_<Drawing>(module, "Drawing")
      .def("paths", [](const Drawing& drawing) { return list_of(drawing.figure.paths); })
      .def("route", [](const Drawing& drawing) { return route_tuple(drawing.route); })
      .def("render", render)
      .def("save", [](const Drawing& drawing, const nb::bytes& path) {
        unlocked([&, name = text_of(path)] { save(drawing.figure, name, drawing.runtime); });
      });
  nb::class_<SharedPlanner>(module, "Planner")
      .def(nb::init<const Call&>())
      .def("route", &SharedPlanner::route)
      .def("scenarios", &SharedPlanner::scenarios);
}

}  // namespace
}  // namespace gridpaths::python

NB_MODULE(_core, module) { gridpaths::python::define(module); }
