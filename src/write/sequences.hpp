// The terms and walks of a series, as text or as JSON.
#pragma once

#include "gridpaths/output.hpp"
#include "gridpaths/series.hpp"

namespace gridpaths {

/// A line for each n, or if `flat` for each term. Lines are numbered from the offset.
void write_sequence(const Sequence& sequence, uint64_t offset, bool flat, bool json, const Sink& sink,
                    const Runtime& runtime);

void append_walk(const LatticeWalk& walk, bool json, std::string& text);

}  // namespace gridpaths
