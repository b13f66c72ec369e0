// How an engine hands out single paths.
#pragma once

#include <functional>
#include <random>

#include "graph/dag.hpp"
#include "gridpaths/paths.hpp"

namespace gridpaths {

/// A path, with its cells as the user numbers them.
struct Trail {
  Path cells;
  std::vector<uint32_t> moves;  ///< each as an index into the rule's; empty where the cells tell them
};

/// Gives all the paths, in order.
class Lister {
 public:
  Lister() = default;
  Lister(const Lister&) = delete;
  Lister& operator=(const Lister&) = delete;
  virtual ~Lister() = default;

  /// Null after the last. The result lasts until the next call.
  virtual const Trail* next() = 0;
  /// Hands `write` the first `limit` paths, a line each, in large pieces. Independent of next().
  virtual void write_lines(uint64_t limit, const std::function<void(std::string_view)>& write, Job& job) const = 0;
};

/// Goes between paths and their ranks, and draws paths at random. Unless Task::needs_ranks is set, the ranks may
/// follow any fixed order, or an engine may override draw() and have none.
class Sampler {
 public:
  Sampler() = default;
  Sampler(const Sampler&) = delete;
  Sampler& operator=(const Sampler&) = delete;
  virtual ~Sampler() = default;

  /// Each rank is below `total`.
  virtual std::vector<Trail> paths_of(std::vector<mpz_class> ranks) = 0;
  /// Refuses a path that is not counted.
  virtual mpz_class rank_of(const Path& path) = 0;
  /// By default, the paths of random ranks.
  virtual std::vector<Trail> draw(size_t count, std::mt19937_64& random);

  mpz_class total;  ///< of the paths; without ranks, anything above 0 if there is one
};

/// Fills words from the lowest up, cuts them to the bits of `bound - 1`, and tries again until that is below `bound`.
mpz_class draw_below(const mpz_class& bound, std::mt19937_64& random);

/// The running sums of some shares, over a common denominator.
std::vector<mpz_class> running_sums(const std::vector<mpq_class>& shares);

/// The index of one of those shares, drawn in proportion to them.
size_t draw_index(const std::vector<mpz_class>& sums, std::mt19937_64& random);

/// The refusal of Sampler::rank_of(), where no counted path does `what`, such as "goes on to", at that index.
[[noreturn]] void refuse_rank(const Path& path, size_t index, std::string_view what);

/// A sampler that knows the exact number of ways on from each vertex of an acyclic graph.
class CountedPaths : public Sampler {
 public:
  using Vertex = uint64_t;

  CountedPaths(const Numbering& numbering, Job& job) : numbering_(numbering), job_(job) {}

  std::vector<Trail> paths_of(std::vector<mpz_class> ranks) override;
  mpz_class rank_of(const Path& path) override;

 protected:
  [[nodiscard]] virtual Facts facts(Vertex vertex) const = 0;
  /// In the order of paths, as are the starts.
  virtual void successors(Vertex vertex, std::vector<Vertex>& next) const = 0;
  /// Notes the move to a successor, by its index, if the cells do not tell it.
  virtual void note_move(Vertex /*vertex*/, size_t /*successor*/, Trail& /*trail*/) const {}
  /// Never falls along a path. ways() is quick while it is asked about two stages at a time, in rising order.
  [[nodiscard]] virtual int64_t stage(Vertex /*vertex*/) const { return 0; }
  /// paths_of() tells it of every walker before any moves on from a stage.
  virtual void leave(Vertex /*vertex*/) {}
  /// Lasts until the next call.
  virtual const mpz_class& ways(Vertex vertex) = 0;

  std::vector<Vertex> starts_;
  Numbering numbering_;
  Job& job_;

 private:
  [[nodiscard]] std::optional<std::vector<Vertex>> way_to(Vertex from, int64_t cell) const;
};

}  // namespace gridpaths
