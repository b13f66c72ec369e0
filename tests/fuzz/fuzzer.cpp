// One libFuzzer target for each parser, picked by GRIDPATHS_PARSER. Anything but a result or a refusal is a finding.
#include <array>
#include <cstdlib>
#include <string_view>

#include "gridpaths/gridpaths.hpp"
#include "read/scenarios.hpp"
#include "walks/series_model.hpp"
#include "words/cells.hpp"
#include "words/moves.hpp"
#include "words/numbers.hpp"
#include "words/steps.hpp"
#include "words/values.hpp"

namespace gridpaths {
namespace {

template <class Parse>
void attempt(Parse parse) {
  try {
    parse();
  } catch (const Error&) {
    return;
  }
}

/// The last byte picks the options.
[[maybe_unused]] void files(std::string_view data) {
  const auto choice = static_cast<uint8_t>(data.empty() ? 0 : data.back());
  Problem problem{.rule = static_cast<Rule>(choice % 4), .starts = {Cells::all()}, .goals = {Cells::all()}};
  if (problem.rule == Rule::open && (choice & 4) != 0) problem.wall_chars = "#";
  problem.digits = (choice & 16) != 0;
  problem.ragged = (choice & 8) != 0;
  problem.skip = data.size() % 7 == 0 ? 1 : 0;
  if (problem.rule == Rule::jump && (choice & 4) != 0) problem.values = parse_values("X=wall a..c=1..3 .=1.5 space=1");
  if ((choice & 32) != 0) problem.header = (choice & 64) != 0;
  const Runtime runtime{.threads = 1, .max_memory = 2'000'000};
  attempt([&] { count(Grid::bytes(data), problem, Arithmetic::modulo(1009), runtime); });
  attempt([&] { parse_scenarios(data, 4, 4); });
  if ((choice & 128) != 0)
    attempt([&] {
      judge(std::array{"arrows", "commute", "downhill", "jump"}[choice % 4], Grid::bytes(data), {.strict = true},
            runtime);
    });
}

[[maybe_unused]] void cells(std::string_view data) {
  attempt([&] { parse_cells(data); });
  attempt([&] { parse_path(data); });
  attempt([&] { parse_values(data); });
}

[[maybe_unused]] void moves(std::string_view data) {
  attempt([&] { parse_moves(data, Axes::x_y); });
  attempt([&] { parse_legend(data); });
}

[[maybe_unused]] void numbers(std::string_view data) {
  attempt([&] { parse_whole(data, 1 << 16); });
  attempt([&] { parse_signed(data); });
  attempt([&] { parse_bytes(data); });
}

[[maybe_unused]] void inequalities(std::string_view data) {
  const std::string text(data);
  const auto model = [](const Series& series) { SeriesModel(series).each_pass([](const Walks& /*walks*/) {}); };
  attempt([&] { model({.steps = {{0, 1}, {1, 0}}, .within = {text}, .terms = 2}); });
  attempt([&] { model({.steps = {{0, 1}, {1, 0}}, .goal = text, .terms = 2}); });
  attempt([&] { model({.vectors = parse_steps(data).vectors, .step_names = parse_steps(data).names}); });
}

}  // namespace
}  // namespace gridpaths

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {  // NOLINT(readability-identifier-naming)
  gridpaths::GRIDPATHS_PARSER({reinterpret_cast<const char*>(data), size});
  return 0;
}
