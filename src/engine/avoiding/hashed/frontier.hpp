// The states of the hashed frontier, from one decision to the next: Knuth's Simpath, for any moves and ends.
//
// A state says of each place on the frontier whether it is untouched, full, or the end of a piece of path, and then
// where that piece's other end is. Equal states have equal futures, so they merge.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "base/buffer.hpp"
#include "base/job.hpp"
#include "engine/avoiding/hashed/decisions.hpp"

namespace gridpaths::avoiding {

/// Where each state goes at one decision.
struct Layer {
  std::array<Buffer<uint32_t>, 3> next;  ///< for each branch that exists; kNone where it leads to no path
  Buffer<uint8_t> untouched;             ///< if asked for, a bit for each side that no path has stood on yet
  size_t states = 0, next_states = 0;
};

class Frontier {
 public:
  struct Options {
    bool keeps_tallies = false;  ///< states with different sums stay apart
    bool notes_untouched = false;
    /// Under a bottleneck, drops the dearer branches. Otherwise only the best ways to each state are kept.
    std::optional<Score> dearest;
  };
  struct Finished {
    uint32_t state;
    int64_t tally;
  };

  /// With the one state in which nothing is decided.
  static std::unique_ptr<Frontier> make(const MoveGraph& graph, const Decisions& decisions, Options options, Job& job);

  Frontier() = default;
  Frontier(const Frontier&) = delete;
  Frontier& operator=(const Frontier&) = delete;
  virtual ~Frontier() = default;

  [[nodiscard]] virtual size_t size() const = 0;
  /// `done` is the part of the job that lies behind.
  virtual void advance(const Decision& decision, double done, Layer& layer) = 0;
  /// The best score of a whole path, after the last decision.
  [[nodiscard]] virtual std::optional<Score> best() const = 0;
  /// The states of the whole paths that are kept.
  [[nodiscard]] virtual std::vector<Finished> finished() const = 0;
  /// Adds the states of another frontier of the same decisions, and returns where each of them now is.
  virtual std::vector<uint32_t> absorb(const Frontier& other) = 0;
  [[nodiscard]] virtual std::unique_ptr<Frontier> copy() const = 0;
};

/// The bytes of a state.
size_t key_bytes(const Decisions& decisions, bool keeps_tallies);

}  // namespace gridpaths::avoiding
