// The libFuzzer target for expressions. Whatever parses must give the same value in every form, and within its range.
#include <array>
#include <cstdlib>
#include <string_view>
#include <vector>

#include "expr/analysis.hpp"
#include "expr/batch.hpp"
#include "expr/parse.hpp"
#include "expr/program.hpp"
#include "gridpaths/error.hpp"

namespace gridpaths::expr {
namespace {

void require(bool holds) {
  if (!holds) std::abort();
}

void check(std::string_view text) {
  const Scope scope{.names = {{"x", variable(0)}, {"y", variable(1)}, {"move", variable(2, Type::text)}}};
  const std::array<int64_t, 3> slots{std::ssize(text) % 7 - 3, std::ssize(text) % 5 * 1000, scope.texts->number("NE")};
  const Expr tree = parse(text, scope, text.size() % 4 == 0 ? Want::conditions : Want::anything, "--allow");
  const Result expected = Program(tree).run(slots.data());

  const Expr narrowed = narrow(tree, {{0, {-3, 3}}, {1, {0, 4000}}});
  const std::array columns{Column::ramp(slots[0]), Column::of(&slots[1]), Column::same(slots[2])};
  Result found;
  Batch(narrowed, choose_isa("")).evaluate(columns, 1, &found.value.numerator, &found.fault, &found.value.denominator);
  require(found.value == expected.value && found.fault == expected.fault);
  require(found.fault != Fault::none ? narrowed->may_fault
                                     : narrowed->range.contains(found.value.numerator / found.value.denominator));
  for (const Expr& part : conjuncts(narrowed)) linear_cases(part);
  sufficient_modulus(0, tree, {narrowed});
  Lifter([](const Node& node) { return node.id == 1; }, 3).lift(narrowed);
}

}  // namespace
}  // namespace gridpaths::expr

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {  // NOLINT(readability-identifier-naming)
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  try {
    gridpaths::expr::check(text.starts_with("s=") ? gridpaths::expr::split_tracker(text).next : text);
  } catch (const gridpaths::Error&) {
    return 0;
  }
  return 0;
}
