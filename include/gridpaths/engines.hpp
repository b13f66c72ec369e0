#pragma once

#include <string_view>

namespace gridpaths {

/// The ways to answer; docs/design.md says where each applies. The planner asks them in this order, so those whose
/// estimates cost least come first.
#define GRIDPATHS_ENGINES(ENGINE) \
  ENGINE(frontier)                \
  ENGINE(hashed)                  \
  ENGINE(backtrack)               \
  ENGINE(formula)                 \
  ENGINE(rows)                    \
  ENGINE(scan)                    \
  ENGINE(sweep)                   \
  ENGINE(layers)                  \
  ENGINE(hops)                    \
  ENGINE(power)                   \
  ENGINE(states)                  \
  ENGINE(flow)                    \
  ENGINE(maxplus)                 \
  ENGINE(corners)                 \
  ENGINE(wave)                    \
  ENGINE(dijkstra)                \
  ENGINE(dial)                    \
  ENGINE(relax)

#define GRIDPATHS_ENUMERATOR(name) name,
enum class Engine { GRIDPATHS_ENGINES(GRIDPATHS_ENUMERATOR) };
#undef GRIDPATHS_ENUMERATOR

/// The name that `--engine` and `--explain` use.
std::string_view name_of(Engine engine);

}  // namespace gridpaths
