// Any problem as a graph that a search explores: a node is a cell and a state of the product automaton, and an arc is
// one whole move, with a label. It is right for every option, and the engines on masks only accelerate it.
#pragma once

#include "automaton/product.hpp"
#include "model/grid_host.hpp"

namespace gridpaths {

/// A move that the rule allows, with its slide or jump.
struct WholeMove {
  uint32_t to = 0;
  uint32_t move = 0;  ///< an index into the rule's
  Move way;           ///< how far it goes, round an edge too
};

/// What an arc carries.
struct Label {
  uint32_t move = 0;
  Move way;
  expr::Value weight;
  expr::Value cost;  ///< of --cost
  int64_t sum = 0;   ///< of --tally or --total
};

struct Arc {
  Node to;
  uint32_t label = 0;
};

/// States and labels are numbered as they are met. Use it on one thread at a time. Its functions refuse an expression
/// that has no value, so call them only for nodes that a path reaches.
class StateSpace {
 public:
  /// The lengths, if given, and the vias, if wanted, become part of the states.
  StateSpace(const Model& model, const Graph& graph, std::optional<Lengths> lengths, bool with_vias = true);
  StateSpace(const StateSpace&) = delete;
  StateSpace& operator=(const StateSpace&) = delete;

  /// Both in the order of paths. The arcs last until the next call.
  std::vector<Node> starts();
  std::span<const Arc> arcs(Node from);
  bool ends(Node node);

  /// From now on, a slide stops before the first cell that `is_needless`. An empty function undoes that.
  void cut_slides(std::function<bool(uint32_t from, uint32_t cell)> is_needless) {
    cuts_slide_ = std::move(is_needless);
  }

  // The parts of those.
  void moves_from(uint32_t cell, std::vector<WholeMove>& moves) const;
  bool accepts(Node node);  ///< if its cell is a goal
  std::optional<uint32_t> first_state(uint32_t cell);
  std::optional<Arc> follow(Node from, const WholeMove& move);

  [[nodiscard]] size_t states() const { return automaton_.states(); }
  [[nodiscard]] size_t labels() const { return labels_.size(); }
  [[nodiscard]] Label label(uint32_t number) const;
  /// With the cells' real range put in.
  [[nodiscard]] const PathRules& rules() const { return rules_; }
  [[nodiscard]] const ProductAutomaton& automaton() const { return automaton_; }
  [[nodiscard]] const Graph& graph() const { return graph_; }
  [[nodiscard]] const GridHost& host() const { return host_; }

 private:
  /// A transition that has been worked out for one state, move and kind of cell.
  struct Known {
    static constexpr uint32_t kUnknown = 0, kForbidden = 1, kFirstState = 2;
    uint32_t state;
    uint32_t label;
  };

  void stand_on(uint32_t cell);
  Known work_out(Node from, const WholeMove& move);
  void slide_on(const WholeMove& first, uint32_t origin, std::vector<WholeMove>& moves) const;

  const Model& model_;
  const Graph& graph_;
  GridHost host_;
  std::optional<expr::Interval> range_;
  PathRules rules_;
  bool reads_cell_, reads_prev_, reads_vias_;
  ProductAutomaton automaton_;
  TupleSet labels_;
  uint32_t standing_ = 0;
  std::function<bool(uint32_t, uint32_t)> cuts_slide_;

  /// Where transitions depend only on the move and on cells of few values, each is worked out once.
  size_t values_of_cell_ = 1, values_of_prev_ = 1, known_per_state_ = 0;
  Buffer<Known> known_;

  std::vector<WholeMove> moves_;
  std::vector<Arc> arcs_;
};

}  // namespace gridpaths
