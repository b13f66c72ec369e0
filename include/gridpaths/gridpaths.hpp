// Counts, maps and samples the paths on a grid.
#pragma once

#include "gridpaths/count.hpp"
#include "gridpaths/error.hpp"
#include "gridpaths/guess.hpp"
#include "gridpaths/output.hpp"
#include "gridpaths/paths.hpp"
#include "gridpaths/route.hpp"
#include "gridpaths/series.hpp"
#include "gridpaths/table.hpp"
