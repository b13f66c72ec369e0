#include "formulas.hpp"

#include "model/turns.hpp"

namespace gridpaths::testing {
namespace {

struct Formula {
  std::string text;
  Term value;
};

int64_t remainder_of(int64_t a, int64_t b) { return (a % b + b) % b; }

class Writer {
 public:
  Writer(const Case& posed, Dice& dice) : posed_(posed), dice_(dice), names_(Naive::names_of(posed.problem)) {
    reads_cells_ = posed.problem.rule != Rule::open && posed.problem.rule != Rule::arrows && dice.percent(80);
    reads_places_ = dice.percent(40);
    reads_history_ = dice.percent(50);
  }

  Formula number(int depth, bool in_move) {
    if (depth == 0 || dice_.percent(25)) return leaf(in_move);
    const Formula a = number(depth - 1, in_move);
    const Formula b = number(depth - 1, in_move);
    const auto both = [&](const std::string& before, const std::string& between, auto join) -> Formula {
      return {before + '(' + a.text + between + b.text + ')',
              [=](const Walker& at) -> int64_t { return join(a.value(at), b.value(at)); }};
    };
    switch (dice_.between(0, 6)) {
      case 0:
        return both("", " - ", std::minus());
      case 1:
        return both("", " * ", std::multiplies());
      case 2:
        return both("", " ^ ", std::bit_xor());
      case 3:
        return both("max", ", ", [](int64_t x, int64_t y) { return std::max(x, y); });
      case 4:
        return both("", " < ", std::less());
      default:
        return both("", " + ", std::plus());
    }
  }

  Formula modulo(int64_t modulus, bool in_move) {
    const Formula a = number(2, in_move);
    return {a.text + " % " + std::to_string(modulus),
            [=](const Walker& at) { return remainder_of(a.value(at), modulus); }};
  }

  /// It mostly holds, so that paths are left.
  Formula condition(bool in_move, bool may_fault) {
    const Formula a = modulo(dice_.between(3, 7), in_move);
    const int64_t barred = dice_.between(1, 2);
    if (may_fault && dice_.percent(10)) {
      return {"6 // (" + a.text + " - 2) < 9",
              [=](const Walker& at) -> int64_t { return a.value(at) == 2 ? throw std::domain_error("") : 1; }};
    }
    return {a.text + " != " + std::to_string(barred), [=](const Walker& at) { return int64_t{a.value(at) != barred}; }};
  }

  size_t trackers = 0;

 private:
  Formula leaf(bool in_move) {
    const int64_t constant = dice_.between(0, 4);
    std::vector<Formula> all{{std::to_string(constant), [=](const Walker& /*at*/) { return constant; }}};
    const auto add = [&](bool wanted, const std::string& text, const Term& value) {
      if (wanted) all.push_back({text, value});
    };
    const int64_t base = posed_.problem.one_based ? 1 : 0;
    const std::string name = dice_.pick(names_);
    const std::string before = dice_.pick(names_);
    for (int times = 0; times < 2; ++times) {
      add(reads_cells_, "cell", [](const Walker& at) { return at.cell; });
      for (size_t i = 0; i < trackers; ++i)
        add(true, "t" + std::to_string(i), [=](const Walker& at) { return at.tracked[i]; });
    }
    add(reads_cells_ && in_move && dice_.percent(50), "prev", [](const Walker& at) { return at.prev; });
    add(reads_places_, "row", [=](const Walker& at) { return at.place.row + base; });
    add(reads_places_, "col", [=](const Walker& at) { return at.place.col + base; });
    add(reads_places_ && dice_.percent(15), "wall(row + 1, col)",
        [](const Walker& at) { return int64_t{at.wall_below}; });
    add(in_move, "drow", [](const Walker& at) { return at.way.down; });
    add(in_move, "dcol", [](const Walker& at) { return at.way.right; });
    add(true, "(move == '" + name + "')", [=](const Walker& at) { return int64_t{at.ends({name})}; });
    add(reads_history_ && dice_.percent(30), "steps", [](const Walker& at) { return at.steps; });
    add(reads_history_, "ends('" + before + ',' + name + "')", [=](const Walker& at) {
      return int64_t{at.ends({before, name})};
    });
    add(reads_history_ && in_move, "turn",
        [](const Walker& at) { return int64_t{at.names.size() > 1 && at.names.back() != at.names.end()[-2]}; });
    add(reads_history_ && in_move, "(last == '" + name + "')",
        [=](const Walker& at) { return int64_t{at.names.size() > 1 && at.names.end()[-2] == name}; });
    return dice_.pick(all);
  }

  const Case& posed_;
  Dice& dice_;
  std::vector<std::string> names_;
  bool reads_cells_, reads_places_, reads_history_;
};

}  // namespace

void add_expressions(Case& posed, Wanted wanted, Dice& dice) {
  Problem& problem = posed.problem;
  Meaning& meaning = posed.meaning;
  Writer writer(posed, dice);
  std::vector<Formula> firsts;
  while (firsts.size() < 2 && dice.percent(35)) firsts.push_back(writer.modulo(3, false));
  writer.trackers = firsts.size();
  for (size_t i = 0; i < firsts.size(); ++i) {
    const Formula next = writer.modulo(dice.pick<int64_t>({2, 3, 5, 11, 19}), true);
    problem.track.push_back("t" + std::to_string(i) + " = " + firsts[i].text + " -> " + next.text);
    meaning.trackers.emplace_back(firsts[i].value, next.value);
  }
  const auto add_conditions = [&](std::vector<std::string>& texts, std::vector<Term>& terms, bool in_move,
                                  bool may_fault) {
    while (dice.percent(35)) {
      const Formula condition = writer.condition(in_move, may_fault);
      texts.push_back(condition.text);
      terms.push_back(condition.value);
    }
  };
  add_conditions(problem.allow, meaning.allow, true, true);
  add_conditions(problem.within, meaning.within, false, true);
  add_conditions(problem.accept, meaning.accept, false, false);
  if (wanted.weight) {
    const Formula weight = writer.modulo(5, true);
    const int64_t least = dice.percent(70) ? 1 : 0;
    meaning.denominator = dice.pick<int64_t>({1, 1, 101, 103});
    problem.weight = '(' + weight.text + " + " + std::to_string(least) + ") / " + std::to_string(meaning.denominator);
    meaning.weight = [=](const Walker& at) { return weight.value(at) + least; };
  }
  if (wanted.sum) {
    const Formula sum = dice.percent(50) ? writer.number(2, true) : writer.modulo(4, true);
    problem.total = sum.text;
    meaning.sum = sum.value;
  }
}

Case case_with_expressions(Wanted wanted, Dice& dice) {
  Case posed = dice.small(false);
  Problem& problem = posed.problem;
  if (problem.rule == Rule::open && !posed.empty && dice.percent(80)) problem.rule = Rule::numbers;
  for (auto& row : posed.cells) {
    for (std::string& word : row) {
      if (problem.rule == Rule::numbers) word = word == "#" ? "nan" : std::to_string(dice.between(-2, 6));
      if (problem.rule != Rule::open) std::erase(word, '.');
    }
  }
  for (std::vector<Cells>* const list : {&problem.starts, &problem.goals})
    std::erase_if(*list, [](const Cells& cells) { return cells.kind == Cells::Kind::value; });
  problem.by.reset();
  if (dice.percent(60)) problem.turns = {.heading = problem.turns.heading};
  if (dice.percent(50)) problem.goals = {Cells::all()};
  if (dice.percent(20)) problem.starts = {Cells::all()};
  if (dice.percent(20)) problem.wrap = dice.pick<Wrap>({Wrap::rows, Wrap::cols, Wrap::both});
  if (problem.wrap != Wrap::none) problem.length = {0, static_cast<uint64_t>(dice.between(1, 4))};
  if (problem.wrap != Wrap::none && problem.slide) problem.closed.clear();
  if (!problem.moves.empty() && !restricts(problem.turns) && !problem.turns.heading && dice.percent(20)) {
    problem.moves.push_back(problem.moves[0]);
    for (size_t i = 0; i < problem.moves.size(); ++i) problem.move_names.push_back("m" + std::to_string(i));
  }
  if (problem.rule == Rule::numbers && dice.percent(30))
    problem = {.rule = Rule::numbers, .moves = moves_named("E,S,SE"), .goals = {Cells::all()}, .header = true};
  add_expressions(posed, wanted, dice);
  return posed;
}

}  // namespace gridpaths::testing
