#include "model/grid_host.hpp"

#include <numeric>

#include "base/message.hpp"
#include "expr/analysis.hpp"
#include "expr/program.hpp"

namespace gridpaths {

using expr::Fault;

expr::Result GridHost::other_value(size_t cell) const {
  if (is_empty_) return {{'.'}};
  const GridValues& values = graph_.values;
  const double number = values.numbers[cell];
  if (!values.is_number(cell))
    return as_text_ && values.character(cell) != 0 ? expr::Result{{values.character(cell)}}
                                                   : expr::Result{{}, Fault::no_data};
  if (as_text_)
    return number >= 0 && number <= 9 && number == std::floor(number) ? expr::Result{{'0' + static_cast<int>(number)}}
                                                                      : expr::Result{{}, Fault::not_a_character};
  if (std::isinf(number)) return {{}, Fault::overflow};
  const Decimal decimal = values.decimal(cell);
  expr::Value exact;
  bool overflows = __builtin_mul_overflow(decimal.digits, decimal.negative ? -1 : 1, &exact.numerator);
  int64_t& scaled = decimal.tens > 0 ? exact.numerator : exact.denominator;
  for (int tens = std::abs(decimal.tens); tens > 0 && !overflows; --tens)
    overflows = __builtin_mul_overflow(scaled, 10, &scaled);
  if (overflows) return {{}, Fault::overflow};
  const int64_t common = exact.denominator == 1 ? 1 : std::gcd(exact.numerator, exact.denominator);
  return {{exact.numerator / common, exact.denominator / common}};
}

void GridHost::refuse_cell(size_t cell) const {
  refuse_input("an expression reads the cell ", graph_.numbering.text(graph_.cell_at(static_cast<int64_t>(cell))),
               as_text_ ? ", which is not one character; use --rule numbers"
                        : ", whose number overflows 64 bits as a fraction; round the cells");
}

expr::Result GridHost::call(int function, const int64_t* args) const {
  const bool inside = args[0] >= 0 && args[0] < graph_.rows() && args[1] >= 0 && args[1] < graph_.cols();
  const int64_t cell = inside ? args[0] * graph_.cols() + args[1] : 0;
  if (function == kWallFunction) return {{inside && graph_.masks.has(cell, graph_.layout.free()) ? 0 : 1}};
  return inside ? value(cell) : expr::Result{{}, Fault::off_the_grid};
}

std::optional<expr::Interval> GridHost::whole_range() const {
  const GridValues& values = graph_.values;
  if (values.empty()) return std::nullopt;
  if (as_text_) {
    char32_t highest = '9';
    for (size_t cell = 0; cell < values.numbers.size(); ++cell) highest = std::max(highest, values.character(cell));
    return expr::Interval{1, highest};
  }
  if (values.places != 0) return std::nullopt;
  if (values.lowest > values.highest || std::max(values.highest, -values.lowest) >= 0x1p53) return expr::Interval{};
  return expr::Interval{static_cast<int64_t>(values.lowest), static_cast<int64_t>(values.highest)};
}

void select_where(Model& model) {
  struct Wanted {
    Selection& selection;
    expr::Program program;
    std::string source;
  };
  std::vector<Wanted> all;
  bool reads_values = false;
  const auto parse_all = [&](const std::vector<Cells>& list, Selection& selection, const std::string& option) {
    for (const Cells& cells : list) {
      if (cells.kind != Cells::Kind::where) continue;
      const expr::Expr tree = expr::parse(cells.text, place_scope(model), expr::Want::conditions, option);
      all.push_back({selection, expr::Program(tree), join(option, " where:", in_quotes(cells.text))});
      reads_values = reads_values || expr::reads(tree).slots.contains(kCellSlot) ||
                     expr::reads(tree).functions.contains(kAtFunction);
    }
  };
  parse_all(model.problem.walls, model.walls, "--wall");
  parse_all(model.problem.starts, model.starts, "--start");
  parse_all(model.problem.goals, model.goals, "--goal");
  if (all.empty()) return;

  model.keeps_values = reads_values && model.shape().kind != Shape::Kind::empty;
  Graph graph = build_graph(model, {});
  const GridHost host(model, graph);
  std::array<int64_t, kCellSlots> slots{};
  for (Wanted& wanted : all) {
    const bool reads_cell = expr::reads(wanted.program.tree()).slots.contains(kCellSlot);
    Buffer<uint8_t> chosen(graph.cells());
    bool any = false;
    graph.masks.each_with(graph.layout.free(), 0, graph.cells(), [&](int64_t cell) {
      model.job.tick_rarely(cell, graph.cells());
      if (reads_cell) host.load(cell, &slots[kCellSlot]);
      slots[kRowSlot] = static_cast<uint32_t>(cell) / static_cast<uint32_t>(graph.cols());
      slots[kColSlot] = cell - slots[kRowSlot] * graph.cols();
      const expr::Result result = wanted.program.run(slots.data(), &host);
      if (result.fault != Fault::none)
        refuse_input(wanted.source, ' ', expr::describe(result.fault), " at the cell ",
                     graph.numbering.text(graph.cell_at(cell)));
      chosen[cell] = result.value.numerator;
      any = any || chosen[cell] != 0;
    });
    if (&wanted.selection == &model.walls) {
      mask_kernels(model.job.isa())
          .require(graph.masks.plane_of(graph.layout.free()), Masks::in_byte(graph.layout.free()), {chosen.data(), 1},
                   false, graph.cells());
    } else if (!any) {
      refuse_input(wanted.source, " matches no cell of the grid");
    }
    wanted.selection.add_cells(std::move(chosen));
  }
}

}  // namespace gridpaths
