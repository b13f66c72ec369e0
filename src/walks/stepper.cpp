#include "walks/stepper.hpp"

#include "base/integers.hpp"
#include "walks/limits.hpp"

namespace gridpaths {
namespace {

constexpr uint32_t kBarred = UINT32_MAX;

std::vector<int> inputs_of(PathRules rules) {
  rules.accept.clear();
  std::vector<int> slots;
  for (int slot = 0; slot <= kStepsSlot; ++slot) {
    if (rules.reads(slot)) slots.push_back(slot);
  }
  return slots;
}

}  // namespace

Stepper::Stepper(const Walks& walks, const PathRules& rules)
    : walks_(walks),
      limits_{walks.dimensions, goal_limits(walks)},
      automaton_(rules, nullptr, [this] { return "at the point " + walks_.point_text(place_); }),
      is_plain_(rules.clauses().size() == rules.accept.size()),
      has_accept_(!rules.accept.empty()),
      inputs_(inputs_of(rules)),
      asked_(2 + inputs_.size()),
      labels_(1) {
  label_numbers_.insert(std::array<int64_t, 3>{1, 1, 0}.data());
  if (!walks.slide) return;
  slide_limits_ = walks.region.convex;
  const Box box = box_of_walks(walks);
  for (size_t axis = 0; axis < walks.dimensions; ++axis) {
    if (box[axis].begin > -Span::kFar) slide_limits_.push_back({Point::unit(axis), -box[axis].begin});
    if (box[axis].end < Span::kFar) slide_limits_.push_back({-Point::unit(axis), box[axis].end - 1});
  }
}

void Stepper::stand(const Point& point, uint64_t steps) {
  place_ = point;
  for (size_t axis = 0; axis < walks_.dimensions; ++axis) automaton_.slots()[axis] = walks_.start[axis] + point[axis];
  automaton_.slots()[kStepsSlot] = static_cast<int64_t>(steps);
}

std::optional<uint32_t> Stepper::start() {
  stand({}, 0);
  return walks_.region.contains({}) ? automaton_.start() : std::nullopt;
}

int64_t Stepper::longest_slide(const Point& from, uint32_t step, std::optional<uint64_t> steps) const {
  Span times{1, Span::kFar};
  const auto obey = [&](const HalfSpace& half) {
    const auto slope = static_cast<int64_t>(dot(half.normal, walks_.steps[step]));
    if (slope <= 0) times = times.where(slope, half.level(from, steps.value_or(0)));
  };
  std::ranges::for_each(slide_limits_, obey);
  if (steps || !walks_.length) std::ranges::for_each(limits_.convex, obey);
  if (times.end == Span::kFar) refuse_endless("nothing limits how far a step slides");
  return times.end - 1;
}

int64_t Stepper::deadline(const Point& point) const {
  Span steps{0, walks_.length ? static_cast<int64_t>(walks_.longest()) + 1 : Span::kFar};
  for (const HalfSpace& half : limits_.convex)
    steps = steps.where(static_cast<int64_t>(half.per_step), half.level(point, 0));
  return steps.empty() ? -1 : steps.end - 1;
}

// Running the expressions takes several times as long as looking up what they gave before.
std::optional<Stepper::Transition> Stepper::next(uint32_t state, Stride stride, const Point& to, uint64_t steps) {
  constexpr size_t kMostAnswers = 1 << 18;
  if (is_plain_) return Transition{};
  std::array<int64_t, 2 + kStepsSlot + 1> question{state, stride.step};
  for (size_t i = 0; i < inputs_.size(); ++i) {
    const int slot = inputs_[i];
    question[2 + i] = slot == kTimesSlot ? stride.times : slot == kStepsSlot ? static_cast<int64_t>(steps) : to[slot];
  }
  if (answers_.size() == kMostAnswers) {
    asked_.clear();
    answers_.clear();
  }
  const uint32_t number = asked_.insert(question.data());
  if (number == answers_.size()) answers_.push_back(evaluate(state, stride, to, steps));
  return answers_[number].state == kBarred ? std::nullopt : std::optional(answers_[number]);
}

Stepper::Transition Stepper::evaluate(uint32_t state, Stride stride, const Point& to, uint64_t steps) {
  stand(to, steps);
  automaton_.slots()[kTimesSlot] = stride.times;
  const std::optional<ProductAutomaton::Transition> found = automaton_.next(state, walks_.symbols[stride.step]);
  if (!found) return {kBarred};
  const std::array<int64_t, 3> label{found->weight.numerator, found->weight.denominator, found->sum};
  const uint32_t number = label_numbers_.insert(label.data());
  if (number == labels_.size()) labels_.push_back({{to_mpz(label[0]), to_mpz(label[1])}, label[2]});
  return {found->state, number};
}

bool Stepper::accepts(uint32_t state, const Point& point, const Target& target) {
  if (!has_accept_) return true;
  stand(point, target.length);
  automaton_.slots()[kNSlot] = target.n;
  automaton_.slots()[kKSlot] = target.k;
  return automaton_.accepts(state);
}

}  // namespace gridpaths
