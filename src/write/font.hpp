// Letters for the legend of a PNG file, which cannot call on a viewer's fonts.
#pragma once

namespace gridpaths {

constexpr int kGlyphWidth = 5, kGlyphHeight = 7;

/// Whether a character inks that dot. There are capitals, digits and `.-+()`; a small letter is drawn as its capital.
bool glyph_has(char character, int row, int col);

}  // namespace gridpaths
