// gridpaths._core: the library's queries, on requests made of the command's own words.
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <mutex>

#include "request/options.hpp"
#include "values.hpp"

namespace gridpaths::python {
namespace {

using Words = std::vector<std::pair<size_t, std::string>>;
using Pair = std::pair<int64_t, int64_t>;

template <class Work>
auto unlocked(Work work) {
  const nb::gil_scoped_release released;
  return work();
}

/// A request, and its grid.
struct Call {
  Call(int command, const std::optional<Grid>& given, const Words& words) {
    request.command = static_cast<Command>(command);
    for (const auto& [index, value] : words) set_option(request, options()[index], value);
    check_request(request);
    if (request.command != Command::series && given.has_value() == request.empty_grid.has_value())
      throw Error(Error::Kind::usage, "give either a grid or --size");
    grid = given ? given : request.empty_grid;
    if (request.output) check_destination(*grid, *request.output);
    request.runtime.progress = [](double /*done*/) {
      const nb::gil_scoped_acquire lock;
      if (PyErr_CheckSignals() != 0) throw nb::python_error();
    };
  }

  [[nodiscard]] Arithmetic arithmetic() const { return request.arithmetic.value_or(Arithmetic{}); }

  Request request;
  std::optional<Grid> grid;
};

nb::object run_count(const Call& call) {
  const Request& request = call.request;
  return to_python(unlocked([&]() -> Number {
    if (request.reachable) return mpz_class(count_reachable(*call.grid, request.problem, request.runtime));
    return count(*call.grid, request.problem, call.arithmetic(), request.runtime);
  }));
}

template <class Value>
nb::list list_of(const std::vector<Value>& values) {
  nb::list list;
  for (const Value& value : values) list.append(to_python(value));
  return list;
}

nb::list run_series(const Call& call) {
  const bool triangle = is_triangle(call.request.series);
  nb::list terms;
  for (const std::vector<Number>& row :
       unlocked([&] { return series(call.request.series, call.arithmetic(), call.request.runtime); })) {
    terms.append(triangle ? list_of(row) : to_python(row[0]));
  }
  return terms;
}

Figure table_figure(const Call& call) {
  const Request& request = call.request;
  return {*call.grid,
          request.problem,
          unlocked([&] {
            return table(*call.grid, request.problem, *request.of, table_arithmetic(request), request.runtime);
          }),
          {},
          request.log10};
}

std::vector<Path> picked_paths(const Call& call) {
  const Request& request = call.request;
  std::vector<Path> paths;
  unlocked([&] { each_requested_path(request, *call.grid, [&](Path path) { paths.push_back(std::move(path)); }); });
  return paths;
}

Route run_route(const Call& call) {
  return unlocked([&] { return route(*call.grid, call.request.problem, call.request.smooth, call.request.runtime); });
}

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
  const Route found = run_route(call);
  return {unlocked([&] { return route_figure(*call.grid, request.problem, found, request.runtime); }), request.runtime,
          found};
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
      : planner(unlocked([&] { return Planner(*call.grid, call.request.problem, call.request.runtime); })) {}

  nb::object route(Pair start, Pair goal, bool smooth) {
    return to_python(unlocked([&] {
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

void translate(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const Error& error) {
    const nb::object refusal = nb::module_::import_("gridpaths._errors")
                                   .attr("refusal")(static_cast<int>(error.kind()), nb::bytes(error.what()));
    PyErr_SetObject(refusal.type().ptr(), refusal.ptr());
  }
}

nb::list option_table() {
  nb::list table;
  for (const Option& option : options())
    table.append(nb::make_tuple(option.name, static_cast<int>(option.takes), option.commands,
                                option.choices == nullptr ? std::vector<std::string_view>() : option.choices()));
  return table;
}

void define(nb::module_& module) {
  nb::register_exception_translator(translate);
  module.def("options", option_table);
  module.def("prime_below", [](uint64_t number) {
    while (--number > 2 && mpz_probab_prime_p(mpz_class(number).get_mpz_t(), 24) == 0) continue;
    return number;
  });
  nb::class_<Grid>(module, "Grid")
      .def_static("of_file",
                  [](const nb::bytes& path) {
                    return unlocked([text = std::string(path.c_str(), path.size())] { return Grid::file(text); });
                  })
      .def_static("of_bytes",
                  [](const nb::bytes& contents) {
                    return Grid::bytes({contents.c_str(), contents.size()});
                  })
      .def_static("of_array", grid_of_array, nb::arg(), nb::arg(), nb::arg().none());
  nb::class_<Call>(module, "Call")
      .def(nb::init<int, std::optional<Grid>, const Words&>(), nb::arg(), nb::arg().none(), nb::arg())
      .def("count", run_count)
      .def("series", run_series)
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
      .def("paths", [](const Call& call) { return list_of(picked_paths(call)); })
      .def("all_paths",
           [](const Call& call) {
             return unlocked([&] { return AllPaths(*call.grid, call.request.problem, call.request.runtime); });
           })
      .def("route", [](const Call& call) { return to_python(run_route(call)); })
      .def("draw", draw);
  nb::class_<AllPaths>(module, "AllPaths").def("next", [](AllPaths& paths) {
    Path path;
    return paths.next(path) ? to_python(path) : nb::none();
  });
  nb::class_<Drawing>(module, "Drawing")
      .def("values",
           [](const Drawing& drawing) { return to_python(drawing.figure.table.value(), drawing.figure.log10); })
      .def("columns", [](const Drawing& drawing) { return drawing.figure.table.value().cols; })
      .def("paths", [](const Drawing& drawing) { return list_of(drawing.figure.paths); })
      .def("route", [](const Drawing& drawing) { return to_python(drawing.route); })
      .def("render", render)
      .def("save", [](const Drawing& drawing, const std::string& path) {
        unlocked([&] { save(drawing.figure, path, drawing.runtime); });
      });
  nb::class_<SharedPlanner>(module, "Planner")
      .def(nb::init<const Call&>())
      .def("route", &SharedPlanner::route)
      .def("scenarios", &SharedPlanner::scenarios);
}

}  // namespace
}  // namespace gridpaths::python

NB_MODULE(_core, module) { gridpaths::python::define(module); }
