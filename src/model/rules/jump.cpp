// A cell's number says how many times as far a move from it goes.
#include <algorithm>

#include "base/sorted.hpp"
#include "model/moves.hpp"
#include "model/rule.hpp"

namespace gridpaths {
namespace {

/// Past this, a mask for each distance costs more than looking the distance up.
constexpr size_t kMostFixedSteps = 40;

bool is_distance(const Symbol& symbol) { return symbol.is_number() && symbol.number >= 0 && symbol.number.is_whole(); }

class Jump : public CellRule {
 public:
  explicit Jump(const RuleInput& input) {
    use_moves(input.problem, {kEast, kSouth});
    const Shape& shape = input.source.shape();
    side_ = std::min<int64_t>(std::max(shape.rows, shape.cols), INT32_MAX);
    scaled = input.prefers_scaled;
    if (scaled) return;
    const std::vector<Symbol> symbols = input.survey();
    for (const Symbol& symbol : symbols) {
      if (is_distance(symbol) && symbol.number != 0) distances_.push_back(distance_of(symbol));
    }
    sort_distinct(distances_);
    scaled = std::max(symbols.size() / 2, distances_.size() * moves.size()) > kMostFixedSteps;
    if (scaled) return;
    sampled = !input.thorough;
    steps.clear();
    for (size_t move = 0; move < moves.size(); ++move) {
      for (const int64_t times : distances_)
        steps.push_back({{times * moves[move].down, times * moves[move].right}, move});
    }
  }

  [[nodiscard]] Verdict interpret(const Symbol& symbol) const override {
    if (!is_distance(symbol)) return {Verdict::Kind::invalid};
    if (symbol.number == 0) return {Verdict::Kind::free, 0};
    if (scaled) return {};
    const auto distance = std::ranges::find(distances_, distance_of(symbol));
    if (distance == distances_.end()) throw Unforeseen();
    uint64_t exits = 0;
    for (size_t step = distance - distances_.begin(); step < steps.size(); step += distances_.size())
      exits |= uint64_t{1} << step;
    return {Verdict::Kind::free, exits};
  }

  [[nodiscard]] std::string complaint() const override {
    return "is not a whole number from 0 up, as a jump is; correct it";
  }

 private:
  /// All jumps that leave the grid are alike.
  [[nodiscard]] int64_t distance_of(const Symbol& symbol) const {
    return symbol.number.whole_within(0, side_).value_or(side_);
  }

  int64_t side_;
  std::vector<int64_t> distances_;
};

}  // namespace

extern const RuleKind kJumpRule{
    "jump", [](const Problem& /*problem*/) { return ReadHints{.numbers = true}; },
    [](const RuleInput& input) -> std::unique_ptr<CellRule> { return std::make_unique<Jump>(input); }};

}  // namespace gridpaths
