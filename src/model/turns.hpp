#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "automaton/path_rules.hpp"

namespace gridpaths {

/// The rules that read nothing but the moves, as a table. It starts in state 0.
class TurnAutomaton {
 public:
  static constexpr int32_t kForbidden = -1;

  /// Allows all that many moves.
  explicit TurnAutomaton(size_t moves) : moves_(moves), next_(moves), accepts_{true} {}
  /// Of the turn options alone. No run or path is longer than the two bounds. Refuses more than 100,000 states.
  TurnAutomaton(const Turns& turns, std::span<const Move> moves, uint64_t longest_run, uint64_t longest_path);
  /// Throws Error if there are more than `most_states`, or an expression has no value in one of them.
  TurnAutomaton(const PathRules& rules, size_t moves, size_t most_states = 100'000);

  [[nodiscard]] size_t states() const { return accepts_.size(); }
  [[nodiscard]] int32_t next(size_t state, size_t move) const { return next_[state * moves_ + move]; }
  [[nodiscard]] bool accepts(size_t state) const { return accepts_[state]; }

 private:
  size_t moves_;
  std::vector<int32_t> next_;
  std::vector<bool> accepts_;
};

/// Whether the options rule out any path.
inline bool restricts(const Turns& turns) {
  return turns.gap > 1 || turns.max_turns || turns.max_run || !turns.forbid.empty() || !turns.forbid_names.empty();
}

/// Names the moves, and looks up the heading and the forbidden sequences. `given` is as Problem::move_names.
MoveSet move_set(std::span<const Move> moves, std::span<const std::string> given, const Turns& turns);

}  // namespace gridpaths
