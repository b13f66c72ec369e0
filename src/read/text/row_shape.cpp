#include "read/text/row_shape.hpp"

#include <algorithm>
#include <set>

#include "base/message.hpp"
#include "base/text.hpp"
#include "read/text/fields.hpp"

namespace gridpaths {
namespace {

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

/// Whether a field that is no number may still have been meant as a cell: `12m`, `null` or `#DIV/0!`.
bool may_be_data(std::string_view field, const ReadHints& hints) {
  if (field.empty()) return false;
  return is_digit(field[0]) || std::string_view("#-+.?").find(field[0]) != std::string_view::npos ||
         (width_of(field) == 1 && hints.alphabet.find(field) != std::string::npos) ||
         is_among(lower_case(field), {"na", "n/a", "null", "none", "nil", "missing", "nodata"});
}

/// What the spaces in some rows look like.
struct Spacing {
  Spacing(Lines rows, const ReadHints& hints) {
    std::set<std::string_view> characters;
    for (const TextLine& row : rows) {
      const std::string_view inner = trim(row.text);
      widths.insert(width_of(row.text));
      has_row_of_spaces = has_row_of_spaces || inner.empty();
      if (inner.empty()) continue;
      const std::vector<std::string_view> words = words_of(inner);
      word_counts.insert(words.size());
      paddings.emplace(inner.data() - row.text.data(), row.text.end() - inner.end());
      alternate = alternate && width_of(inner) == 2 * std::ssize(words) - 1;
      words_are_cells =
          words_are_cells && std::ranges::all_of(words, [](auto word) { return parse_field(word, ' ').has_value(); });
      for (std::string_view rest = inner; !rest.empty();) characters.insert(take_character(rest));
    }
    characters.erase(" ");
    varied = characters.size() > 1;
    only_named = std::ranges::all_of(characters, [&](auto c) { return hints.alphabet.find(c) != std::string::npos; });
  }

  std::set<int64_t> widths;
  std::set<size_t> word_counts;
  std::set<std::pair<ptrdiff_t, ptrdiff_t>> paddings;  ///< before and after
  bool has_row_of_spaces = false;
  bool alternate = true;  ///< single characters have single spaces between them
  bool words_are_cells = true;
  bool varied = false;      ///< there are different characters besides spaces
  bool only_named = false;  ///< the options name each of those, so that nothing but spaces can be the other cells
};

}  // namespace

bool is_drawing(Lines rows, const ReadHints& hints) {
  const auto has_space = [](const TextLine& row) { return row.text.find(' ') != std::string_view::npos; };
  const auto is_separated = [&](const TextLine& row) {
    return separator_of(row.text, hints.alphabet) != ' ' || trim(row.text).starts_with('"');
  };
  if (std::ranges::none_of(rows, has_space) || std::ranges::all_of(rows, is_separated)) return false;
  if (hints.alphabet.find(' ') != std::string::npos) return true;
  const Spacing spacing(rows, hints);
  const bool aligned = spacing.widths.size() == 1;
  const bool unbroken = spacing.word_counts == std::set<size_t>{1};
  const bool same_count = spacing.word_counts.size() == 1;
  if (aligned && spacing.has_row_of_spaces) return true;
  if (spacing.only_named) {
    const bool separated = spacing.alternate && !unbroken && (same_count || hints.ragged);
    return !spacing.varied || !(separated || (unbroken && !aligned && !hints.ragged));
  }
  if (unbroken) return (aligned || hints.ragged) && spacing.paddings.size() > 1;
  return hints.ragged ? !spacing.words_are_cells : aligned && (!same_count || !spacing.words_are_cells);
}

TextLayout layout_of_rows(const Head& head, Lines rows, int64_t above, const ReadHints& hints) {
  if (const Lines drawn = head.with_spaces(above); !drawn.empty() && is_drawing(drawn, hints)) {
    TextLayout layout = head.starting_at(drawn[0]);
    layout.cols = width_of(drawn[0].text);
    layout.spaces_are_cells = layout.drawn_with_spaces = true;
    return layout;
  }
  TextLayout layout = head.starting_at(rows[0]);
  split_as_first_row(layout, rows, hints);
  // Spaces may first show further down.
  layout.spaces_are_cells = hints.spaces_may_be_cells && layout.separator == 0 && width_of(rows[0].text) == layout.cols;
  return layout;
}

void split_as_first_row(TextLayout& layout, Lines rows, const ReadHints& hints) {
  const std::string_view line = rows[0].text;
  const char separator = separator_of(line, hints.alphabet);
  const Fields fields = fields_of(line, separator);
  layout.indent = leading_empty(fields);
  if (layout.indent != 0) {
    for (const TextLine& row : rows)
      layout.indent = std::min(layout.indent, leading_empty(fields_of(row.text, separator)));
  }
  layout.separator = separator;
  layout.cols = static_cast<int64_t>(fields.size() - layout.indent);
  const bool lone = layout.cols == 1;
  if (hints.numbers && !(hints.digits && lone)) return;
  const auto is_cell = [&](std::string_view field) { return field.empty() || parse_field(field, separator); };
  if (lone) {
    layout.cols =
        width_of(hints.any_character && line.find('"') == std::string_view::npos ? trim(line) : fields.back());
  } else if (fields.empty() || (hints.any_character && !std::ranges::all_of(fields, is_cell))) {
    layout.cols = width_of(trim(line));
  } else {
    return;
  }
  layout.separator = 0;
  layout.indent = 0;
}

bool is_title(const TextLine& line, const TextLine& last, const ReadHints& hints) {
  if (std::ranges::none_of(line.text, [](char c) { return is_letter(c) || !is_ascii(c); }) &&
      !line.text.starts_with("---"))
    return false;
  TextLayout grid, own;
  split_as_first_row(grid, {&last, 1}, hints);
  split_as_first_row(own, {&line, 1}, hints);
  if (own.cols == 0 || is_number(trim(line.text), ' ')) return false;
  if (hints.numbers && !hints.digits) {
    const Fields fields = fields_of(line.text, own.separator);
    const auto numbers = std::ranges::count_if(fields, [&](auto field) { return is_number(field, own.separator); });
    if (own.cols == grid.cols) {
      const bool distinct = std::set(fields.begin() + static_cast<ptrdiff_t>(own.indent), fields.end()).size() ==
                            static_cast<size_t>(own.cols);
      return numbers == 0 && own.cols > 1 && distinct &&
             std::ranges::none_of(fields, [&](std::string_view field) { return may_be_data(field, hints); });
    }
    return !is_number(fields[own.indent], own.separator) && (2 * numbers <= own.cols || own.cols < grid.cols - 1);
  }
  const auto is_foreign = [&](char c) {
    return is_letter(c) && hints.alphabet.find(c) == std::string::npos && last.text.find(c) == std::string_view::npos;
  };
  const auto foreign = std::ranges::count_if(line.text, is_foreign);
  if (hints.any_character) {
    return foreign >= 3 && own.cols != grid.cols && trim(line.text).find(' ') != std::string_view::npos &&
           !(grid.separator != 0 && own.separator != 0);
  }
  if (grid.separator != 0 && own.separator != 0) {
    const auto known = std::ranges::count_if(fields_of(line.text, own.separator), [&](std::string_view field) {
      return is_number(field, own.separator) ||
             (!field.empty() && width_of(field) == 1 && hints.alphabet.find(field) != std::string::npos);
    });
    if (own.cols == grid.cols ? known > 0 : 2 * known > own.cols && own.cols >= grid.cols - 1) return false;
  }
  const auto length = std::ranges::count_if(line.text, [](char c) { return !is_blank(c) && c != ',' && c != ';'; });
  const bool row_shaped =
      own.cols == grid.cols && own.separator == grid.separator &&
      length == std::ranges::count_if(last.text, [](char c) { return !is_blank(c) && c != ',' && c != ';'; });
  return foreign >= 2 && 4 * foreign >= length && !row_shaped;
}

void refuse_foreign_header(const TextLine& line) {
  const std::string lower = lower_case(line.text);
  const std::vector<std::string_view> words = words_of(lower, " \t,;:=\"");
  if (words.empty()) return;
  const auto refuse = [&](std::string_view what, std::string_view advice) {
    refuse_input("line ", line.number, ", column 1: ", in_quotes(trim(line.text)), " is ", what, "; ", advice,
                 ", or if a plain grid follows, leave out the lines above it with --skip N");
  };
  const bool keyed = words.size() == 2 && parse_real(words[1]);
  if ((keyed &&
       is_among(words[0], {"ncols", "nrows", "xllcorner", "xllcenter", "cellsize", "nodata_value", "north", "null"})) ||
      trim(lower) == "type octile") {
    refuse("part of an ESRI, GRASS or Moving AI header", "make that header whole and start the file with it");
  }
  if (words[0] == "dsaa") refuse("the header of a Surfer grid", "convert the file to GeoTIFF or .asc");
  if (words[0] == "%%matrixmarket") refuse("the header of a Matrix Market file", "save the matrix as .npy or .csv");
  const auto is_axis = [](std::string_view word) {
    return is_among(word, {"x", "y", "lon", "lat", "longitude", "latitude", "easting", "northing"});
  };
  if (words.size() == 3 && is_axis(words[0]) && is_axis(words[1]))
    refuse("the header of a list of points", "turn the points into a raster");
}

}  // namespace gridpaths
