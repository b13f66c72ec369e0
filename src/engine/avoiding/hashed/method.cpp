// The answers of the hashed frontier. Its layers make up a decision diagram: a count passes through it once, while
// tables and samples keep it, with the ways to finish from each state.
#include "engine/avoiding/method.hpp"

#include <algorithm>
#include <cmath>

#include "base/integers.hpp"
#include "engine/avoiding/hashed/layer_sums.hpp"
#include "number/counts.hpp"

namespace gridpaths::avoiding {
namespace {

constexpr std::string_view kReason = "few cells lie on a frontier, so its states can be hashed";

struct Instance {
  SharedGraph graph;
  Decisions decisions{*graph};

  /// Calls visit(decision, layer) for each, and returns the last frontier.
  template <class Visit>
  std::unique_ptr<Frontier> sweep(Frontier::Options options, Job& job, Visit visit) const {
    std::unique_ptr<Frontier> frontier = Frontier::make(*graph, decisions, options, job);
    Layer layer;
    double passed = 0;
    for (const Decision& decision : decisions.list) {
      frontier->advance(decision, passed / decisions.states, layer);
      passed += decision.states;
      visit(decision, layer);
    }
    return frontier;
  }

  [[nodiscard]] std::optional<Score> best(Job& job) const {
    return sweep({}, job, [](const Decision& /*decision*/, Layer& /*layer*/) {})->best();
  }

  /// The best paths of a bottleneck need not be the best so far, so they are counted as those without a dearer move.
  [[nodiscard]] Frontier::Options options(Want want, Job& job) const {
    Frontier::Options options{want == Want::tallies, want == Want::stands, std::nullopt};
    if (graph->objective == MoveGraph::Objective::bottleneck)
      options.dearest = graph->best ? *graph->best : best(job).value_or(-kEndless);
    return options;
  }

  /// Every path has each decision's denominator as a factor too many.
  [[nodiscard]] mpz_class denominator() const {
    mpz_class product = 1;
    for (const Decision& decision : decisions.list) product *= decision.denominator;
    return product;
  }
};

/// Turns a ring's values into answers.
template <class Ring>
class Divider {
 public:
  Divider(const Ring& ring, const Instance& instance, const Arithmetic& arithmetic)
      : ring_(ring), arithmetic_(arithmetic), denominator_(instance.denominator()) {}

  Fraction operator()(const typename Ring::Value& value) const {
    if constexpr (std::is_same_v<Ring, Approximate>) {
      return {
          ring_.multiply(value, std::get<Approx>(in_arithmetic(mpq_class(1, denominator_), arithmetic_).numerator))};
    } else {
      // A residue over the denominator may not be reduced, or a missing inverse could go unnoticed.
      mpq_class quotient(to_integer(ring_.number(value)), denominator_);
      if (std::is_same_v<Ring, Exact>) quotient.canonicalize();
      return in_arithmetic(quotient, arithmetic_);
    }
  }

 private:
  const Ring& ring_;
  Arithmetic arithmetic_;
  mpz_class denominator_;
};

template <class Ring>
Sums count(const Ring& ring, const Instance& instance, Want want, const Arithmetic& arithmetic, Job& job) {
  Values<Ring> counts(1), sums(1), spare;
  counts[0] = ring.one();
  const auto cross = [&](const Decision& decision, const Layer& layer) {
    if (want == Want::sum) {
      cross_layer(ring, decision, layer, sums, spare);
      for (size_t branch = 1; branch < layer.next.size(); ++branch) {
        const Decision::Branch& way = decision.branches[branch];
        add_along(ring, layer.next[branch], way.factor * operand(way.tally), counts, sums);
      }
    }
    cross_layer(ring, decision, layer, counts, spare);
  };
  const Divider divided(ring, instance, arithmetic);
  Sums answer{.total = in_arithmetic(0, arithmetic)};
  // Unless the tallies keep them apart, all whole paths share one state.
  for (const auto [state, tally] : instance.sweep(instance.options(want, job), job, cross)->finished()) {
    answer.total = divided(want == Want::sum ? sums[state] : counts[state]);
    if (want == Want::tallies) answer.tallies[tally] = answer.total;
  }
  return answer;
}

/// All the layers, and the ways to finish from each of their states.
template <class Ring>
struct Diagram {
  Diagram(const Ring& ring, const Instance& instance, Want want, Job& job) {
    const auto keep = [&](const Decision& /*decision*/, Layer& layer) {
      first.push_back(first.back() + layer.states);
      layers.push_back(std::exchange(layer, {}));
    };
    const std::unique_ptr<Frontier> last = instance.sweep(instance.options(want, job), job, keep);
    ways = CountsOf<Ring>(first.back() + last->size());
    WriterOf<Ring> writer(ring, ways, job);
    for (const Frontier::Finished& finished : last->finished()) writer.set(first.back() + finished.state, ring.one());
    typename Ring::Value sum{};
    for (size_t index = layers.size(); index-- > 0;) {
      job.tick(1 - static_cast<double>(first[index]) / static_cast<double>(first.back()));
      const Layer& layer = layers[index];
      std::array<typename Ring::Value, 3> factors;
      for (size_t branch = 0; branch < factors.size(); ++branch)
        factors[branch] = ring.of_whole(instance.decisions.list[index].branches[branch].factor);
      for (size_t state = 0; state < layer.states; ++state) {
        if (!instance.graph->weighted) {
          writer.pull(first[index] + state, false, [&](auto take) {
            each_branch(index, state, [&](size_t /*branch*/, size_t to) { take(to, true); });
          });
          continue;
        }
        overwrite(sum, [&](auto& zero) {
          each_branch(index, state,
                      [&](size_t branch, size_t to) { ring.add_product(zero, ways[to], factors[branch]); });
        });
        writer.set(first[index] + state, sum);
      }
    }
  }

  /// Calls visit(branch, index into `ways`).
  template <class Visit>
  void each_branch(size_t layer, size_t state, Visit visit) const {
    for (size_t branch = 0; branch < layers[layer].next.size(); ++branch) {
      const Buffer<uint32_t>& next = layers[layer].next[branch];
      if (!next.empty() && next[state] != kNone) visit(branch, first[layer + 1] + next[state]);
    }
  }

  std::vector<Layer> layers;
  std::vector<size_t> first{0};  ///< where each layer's states begin in `ways`
  CountsOf<Ring> ways;
};

/// A path is counted for a place at the decision that first touches it, or that starts or ends the path there.
template <class Ring>
Sums count_by_place(const Ring& ring, const Instance& instance, Want want, const Arithmetic& arithmetic, Job& job) {
  using Value = typename Ring::Value;
  const Diagram diagram(ring, instance, want, job);
  std::vector<Value> places(instance.graph->places.size());
  Values<Ring> counts(1), spare;
  counts[0] = ring.one();
  for (size_t index = 0; index < diagram.layers.size(); ++index) {
    job.tick(static_cast<double>(diagram.first[index]) / static_cast<double>(diagram.first.back()));
    const Decision& decision = instance.decisions.list[index];
    const Layer& layer = diagram.layers[index];
    const bool stands = want == Want::stands;
    const bool matters = stands || decision.kind == (want == Want::ends ? Decision::Kind::goal : Decision::Kind::start);
    for (size_t branch = 1; matters && branch < layer.next.size(); ++branch) {
      std::array<Value, 4> takers{};  // by the sides that are untouched
      for (size_t state = 0; state < layer.next[branch].size(); ++state) {
        if (const uint32_t next = layer.next[branch][state]; next != kNone)
          ring.add_product(takers[stands ? layer.untouched[state] : 3], counts[state],
                           diagram.ways[diagram.first[index + 1] + next]);
      }
      const Value factor = ring.of_whole(decision.branches[branch].factor);
      for (size_t sides = 0; sides < takers.size(); ++sides) {
        for (size_t side = 0; side < 2; ++side) {
          if (const uint32_t place = decision.sides[side].place; place != kNone && (sides >> side & 1) != 0)
            ring.add_product(places[place], takers[sides], factor);
        }
        for (size_t edge = 1; edge < decision.corridor.edges.size(); ++edge)
          ring.add_product(places[decision.corridor.edges[edge].ends[0]], takers[sides], factor);
      }
    }
    cross_layer(ring, decision, layer, counts, spare);
  }
  const Divider divided(ring, instance, arithmetic);
  Sums answer{.total = divided(diagram.ways[0])};
  for (const Value& value : places) answer.places.push_back(divided(value));
  return answer;
}

class DiagramDrawer final : public Drawer {
 public:
  DiagramDrawer(std::shared_ptr<const Instance> instance, Job& job)
      : instance_(std::move(instance)), diagram_(Exact(), *instance_, Want::total, job), job_(job) {
    total = diagram_.ways[0];
    denominator = instance_->denominator();
  }

  std::vector<Walk> walks(const std::vector<mpz_class>& indices) override {
    std::vector<Walk> found;
    for (const mpz_class& index : indices) {
      job_.tick(static_cast<double>(found.size()) / static_cast<double>(indices.size()));
      found.push_back(walk_of(index));
    }
    return found;
  }

 private:
  Walk walk_of(mpz_class index) {
    uint32_t start = kNone;
    std::vector<Edge> edges;
    mpz_class share;
    size_t state = 0;
    for (size_t layer = 0; layer < diagram_.layers.size(); ++layer) {
      const Decision& decision = instance_->decisions.list[layer];
      std::optional<size_t> chosen;
      size_t next = 0;
      diagram_.each_branch(layer, state, [&](size_t branch, size_t to) {
        if (chosen) return;
        share = diagram_.ways[to] * decision.branches[branch].factor;
        if (index >= share) return static_cast<void>(index -= share);
        index /= decision.branches[branch].factor;
        chosen = branch;
        next = to - diagram_.first[layer + 1];
      });
      state = next;
      if (chosen == 0) continue;
      if (decision.kind == Decision::Kind::start) start = decision.sides[1].place;
      edges.insert(edges.end(), decision.corridor.edges.begin(), decision.corridor.edges.end());
    }
    return joined(std::move(edges), start);
  }

  /// A ring has no start. Its first place's edges sort first, the one to the earlier neighbour before the other.
  [[nodiscard]] Walk joined(std::vector<Edge> edges, uint32_t start) const {
    const size_t moves = edges.size();
    for (size_t edge = 0; edge < moves; ++edge) edges.push_back(edges[edge].turned());
    std::ranges::sort(edges, {}, &Edge::ends);
    Walk walk{{start == kNone ? edges[0].ends[0] : start}, {}};
    for (uint32_t before = kNone; walk.moves.size() < moves;) {
      auto edge = std::ranges::lower_bound(edges, std::array{walk.places.back(), 0U}, {}, &Edge::ends);
      if (edge->ends[1] == before) ++edge;
      before = walk.places.back();
      walk.places.push_back(edge->ends[1]);
      walk.moves.push_back(instance_->graph->arcs[edge->arcs[0]].move);
    }
    return walk;
  }

  std::shared_ptr<const Instance> instance_;
  Diagram<Exact> diagram_;
  Job& job_;
};

/// Lengths and tallies split each state into several.
double spread_of(const Instance& instance, Want want) {
  const auto places = static_cast<double>(instance.decisions.list.empty() ? 0 : instance.decisions.list[0].moves_left);
  const Lengths lengths = instance.graph->lengths;
  const auto limit = static_cast<double>(lengths.most == UINT64_MAX ? lengths.least : lengths.most);
  return (1 + std::min(limit, places) / 5) * (want == Want::tallies ? 1 + places / 5 : 1);
}

template <class Answer>
Bid<Answer> offer(const Instance& instance, Want want, bool keeps_layers, const Arithmetic& arithmetic, Job& job,
                  std::function<std::optional<Answer>()> run) {
  // The estimate takes every pattern to occur. Walls can leave far fewer, so a job near the limits is tried.
  constexpr double kDoubt = 30;
  const Decisions& decisions = instance.decisions;
  if (decisions.slots > kMostSlots) return std::nullopt;
  const auto steps = static_cast<double>(decisions.list.size());
  const bool exact = arithmetic.kind == Arithmetic::Kind::exact && want != Want::best;
  const double value_bytes = exact ? 48 + steps / 32 : 16;
  const double spread = spread_of(instance, want);
  const double seconds_each = (25e-9 + (exact ? 15e-9 + 1e-12 * steps : 0)) * (keeps_layers ? 2 : 1);
  const double bytes_each = 2 * (static_cast<double>(key_bytes(decisions, want == Want::tallies)) + value_bytes) + 32;
  const Cost cost{2e-5 + 1e-6 * steps + spread * decisions.states * seconds_each,
                  spread * (decisions.most_states * bytes_each + (keeps_layers ? decisions.states * value_bytes : 0))};
  return {{kReason, cost, std::move(run), Input::stored,
           affordable({cost.seconds / kDoubt, cost.bytes / kDoubt}, job.runtime())}};
}

Bid<Sums> sums(const SharedGraph& graph, Want want, const Arithmetic& arithmetic, Job& job) {
  if (graph->rules) return std::nullopt;
  const auto instance = std::make_shared<const Instance>(Instance{graph});
  return offer<Sums>(*instance, want, is_for_each_place(want), arithmetic, job, [=, &job] {
    if (want == Want::best) return Sums{instance->best(job)};
    // Tallies may be negative, and approximations that cancel would lose their digits.
    const bool cancels = want == Want::sum && arithmetic.kind == Arithmetic::Kind::approximate;
    return with_ring(cancels ? Arithmetic::exact() : arithmetic, [&](const auto& ring) {
      return is_for_each_place(want) ? count_by_place(ring, *instance, want, arithmetic, job)
                                     : count(ring, *instance, want, arithmetic, job);
    });
  });
}

Bid<std::unique_ptr<Drawer>> drawer(const SharedGraph& graph, Job& job) {
  if (graph->rules) return std::nullopt;
  const auto instance = std::make_shared<const Instance>(Instance{graph});
  return offer<std::unique_ptr<Drawer>>(*instance, Want::total, true, Arithmetic::exact(), job,
                                        [=, &job] { return std::make_unique<DiagramDrawer>(instance, job); });
}

}  // namespace

const Method kHashed{sums, drawer};

}  // namespace gridpaths::avoiding
