// What a picture shows, before it is drawn.
#pragma once

#include <string_view>
#include <vector>

#include "gridpaths/output.hpp"
#include "query/backdrop.hpp"
#include "write/colour_bar.hpp"
#include "write/palette.hpp"

namespace gridpaths {

struct Scene {
  /// A mark or a colour that the legend names.
  struct Key {
    Shade shade;
    std::string_view name;
  };

  Scene(const Figure& figure, const Backdrop& beneath, Job& job);

  const Backdrop& backdrop;
  Buffer<uint8_t> shades;  ///< of each cell
  std::vector<ColourBar> bars;
  std::vector<Key> keys;

 private:
  void shade_table(const Figure& figure, Job& job);
  void shade_by_number();
  void shade_relief();
};

}  // namespace gridpaths
