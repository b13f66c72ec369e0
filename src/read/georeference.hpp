// Where a raster lies on the map, so that a table of it can be written in the same place.
#pragma once

#include <string>

namespace gridpaths {

struct Georeference {
  std::string esri_header;  ///< the lines of an .asc file that say so
};

}  // namespace gridpaths
