// Cells are heights, and every move goes lower, or every move higher.
#include "model/moves.hpp"
#include "model/rule.hpp"

namespace gridpaths {
namespace {

class Heights : public CellRule {
 public:
  Heights(const Problem& problem, int direction) {
    use_moves(problem, four_moves());
    all_numbers_alike = true;
    descent = direction;
  }

  [[nodiscard]] Verdict interpret(const Symbol& symbol) const override {
    return {symbol.is_number() ? Verdict::Kind::free : Verdict::Kind::invalid};
  }
};

ReadHints hints(const Problem& /*problem*/) { return {.numbers = true}; }

template <int kDescent>
std::unique_ptr<CellRule> make(const RuleInput& input) {
  return std::make_unique<Heights>(input.problem, kDescent);
}

}  // namespace

extern const RuleKind kDownhillRule{"downhill", hints, make<1>};
extern const RuleKind kUphillRule{"uphill", hints, make<-1>};

}  // namespace gridpaths
