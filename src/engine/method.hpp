#pragma once

#include <vector>

#include "base/budget.hpp"
#include "base/job.hpp"
#include "model/automaton.hpp"
#include "number/rings.hpp"

namespace gridpaths {

/// Refuses a method that is not affordable, or not the one that was forced; otherwise reports it.
void begin(const Method& method, const Arithmetic& arithmetic, Job& job);

/// Whether the engine may be picked, which it may unless another is forced.
inline bool allowed(Engine engine, const Job& job) { return job.runtime().engine.value_or(engine) == engine; }

}  // namespace gridpaths
