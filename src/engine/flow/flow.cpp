#include "engine/flow/flow.hpp"

namespace gridpaths {
namespace {

constexpr std::string_view kReason = "only a search can find an order for these paths' cells";
constexpr double kSecondsPerLink = 2e-9, kSecondsPerWord = 0.4e-9, kBytesPerInteger = 32;

/// Gives each value a slot, which the last vertex to need it gives back.
class Slots {
 public:
  explicit Slots(const NodeList& node_list) : slot_(node_list.size()) {
    Buffer<uint32_t> needs(node_list.size());
    for (const uint32_t target : node_list.targets) ++needs[target];
    std::vector<uint32_t> unused;
    for (size_t vertex = 0; vertex < node_list.size(); ++vertex) {
      if (unused.empty()) unused.push_back(count_++);
      slot_[vertex] = unused.back();
      if (needs[vertex] != 0) unused.pop_back();
      for (const uint32_t target : node_list.targets_of(vertex)) {
        if (--needs[target] == 0) unused.push_back(slot_[target]);
      }
    }
  }

  [[nodiscard]] uint32_t count() const { return count_; }
  uint32_t operator[](size_t vertex) const { return slot_[vertex]; }

 private:
  Buffer<uint32_t> slot_;
  uint32_t count_ = 0;
};

Number exact_total(const NodeList& node_list, Job& job) {
  const Slots slots(node_list);
  Method method = flow_method(node_list, {}, 1, job);
  method.bytes *= std::min(1.0, 2.0 * slots.count() / static_cast<double>(node_list.size() + 1));
  begin(method, {}, job);
  std::vector<mpz_class> values(slots.count());
  Buffer<bool> starts(node_list.size());
  for (const uint32_t start : node_list.starts) starts[start] = true;
  mpz_class total;
  for (size_t vertex = 0; vertex < node_list.size(); ++vertex) {
    job.tick_rarely(vertex, node_list.size());
    mpz_class& value = values[slots[vertex]];
    value = node_list.vertices[vertex].ends ? 1 : 0;
    for (const uint32_t target : node_list.targets_of(vertex)) value += values[slots[target]];
    if (starts[vertex]) total += value;
  }
  return total;
}

/// The mean size of the exact values, in words.
template <class Dag>
double measured_words(const Dag& dag, Job& job) {
  double bits = 0;
  for (const Direction direction : {Direction::backward, Direction::forward}) {
    double sum = 0;
    const Counts<Approx> counts = flow(Approximate(), dag, direction, job);
    for (const Approx value : counts.values())
      sum += value.mantissa == 0 ? 0 : static_cast<double>(value.exponent + std::ilogb(value.mantissa));
    bits = std::max(bits, sum);
    if constexpr (std::is_same_v<Dag, NodeList>) break;  // it has no dead ends, so both ways are alike
  }
  return bits / 64 / static_cast<double>(dag.size() + 1);
}

/// A guess at the same, for paths that cross the grid once.
double typical_words(const Graph& graph) {
  constexpr int64_t kSamples = 256;
  double moves_per_cell = graph.reach.empty() ? 1 : 0;
  for (int64_t i = 0; i < kSamples && !graph.reach.empty(); ++i)
    moves_per_cell += 1.0 / kSamples / std::max(1, graph.reach[(2 * i + 1) * graph.cells() / (2 * kSamples)]);
  return static_cast<double>(graph.rows() + graph.cols()) * moves_per_cell * graph.automaton.growth() / 128;
}

Method sized(Method method, double vertices, double links, int passes, std::optional<double> words) {
  method.seconds = passes * links * (words ? 4 * kSecondsPerLink + kSecondsPerWord * *words : kSecondsPerLink);
  method.bytes = passes * vertices * (words ? kBytesPerInteger + 8 * *words : 16);
  return method;
}

template <class Dag>
Number whole_flow(const Dag& dag, const Arithmetic& arithmetic, Job& job) {
  begin(flow_method(dag, arithmetic, 1, job), arithmetic, job);
  return with_adding_ring(arithmetic, [&](const auto& ring) {
    return ring.number(at_starts(ring, dag, flow(ring, dag, Direction::backward, job)));
  });
}

}  // namespace

Method flow_method(const NodeList& node_list, const Arithmetic& arithmetic, int passes, Job& job) {
  const bool exact = arithmetic.kind == Arithmetic::Kind::exact;
  return sized({Engine::flow, kReason}, static_cast<double>(node_list.size()),
               static_cast<double>(node_list.targets.size()), passes,
               exact ? std::optional(measured_words(node_list, job)) : std::nullopt);
}

Method flow_method(const CellOrder& board, const Arithmetic& arithmetic, int passes, Job& job) {
  const auto cells = static_cast<double>(board.size());
  const auto with = [&](std::optional<double> words) {
    return sized({board.engine, "the moves need no state, so a value for each cell is enough"}, cells, 2 * cells,
                 passes, words);
  };
  if (arithmetic.kind != Arithmetic::Kind::exact) return with(std::nullopt);
  const Method guess = with(typical_words(board.graph));
  if (affordable({guess.seconds, guess.bytes}, job.runtime())) return guess;
  afford({0, with(0).bytes}, job.runtime(), "make the problem smaller");
  return with(measured_words(board, job));
}

Number flow_total(const NodeList& node_list, const Arithmetic& arithmetic, Job& job) {
  return arithmetic.kind == Arithmetic::Kind::exact ? exact_total(node_list, job)
                                                    : whole_flow(node_list, arithmetic, job);
}

Number flow_total(const CellOrder& board, const Arithmetic& arithmetic, Job& job) {
  // Past this, a node list takes less memory than all the values.
  constexpr double kFewWords = 8;
  const double words =
      std::min(typical_words(board.graph), static_cast<double>(std::min(board.graph.rows(), board.graph.cols())) / 8);
  if (arithmetic.kind == Arithmetic::Kind::exact && words > kFewWords && !job.runtime().engine)
    return exact_total(list_nodes(board.graph, nullptr, job), job);
  return whole_flow(board, arithmetic, job);
}

}  // namespace gridpaths
