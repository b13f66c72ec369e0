#include "words/cells.hpp"

#include "base/message.hpp"
#include "base/text.hpp"
#include "read/bytes.hpp"
#include "words/moves.hpp"
#include "words/numbers.hpp"

namespace gridpaths {

Cell parse_cell(std::string_view text) {
  const std::string lower = lower_case(closed_up(text));
  std::vector<std::string_view> parts = words_of(lower, ",; ()[]\"");
  if (parts.size() == 2 && parts[0].starts_with("x=")) std::swap(parts[0], parts[1]);
  if (parts.size() == 2 && parts[0].starts_with("y=") && parts[1].starts_with("x=")) {
    parts[0].remove_prefix(2);
    parts[1].remove_prefix(2);
  }
  if (parts.size() != 2 || lower.find(",,") != std::string::npos || parts[0].empty() || parts[1].empty() ||
      is_letter(parts[0][0]) || is_letter(parts[1][0])) {
    refuse_usage(in_quotes(text), " is not a cell; write ROW,COL or x=COL,y=ROW");
  }
  return {parse_signed(parts[0]), parse_signed(parts[1])};
}

Cells parse_cells(std::string_view text) {
  const std::string lower = lower_case(trim(text));
  if (lower == "all") return Cells::all();
  if (lower == "highest") return Cells::highest();
  if (lower == "lowest") return Cells::lowest();
  if (lower.starts_with("row:")) return Cells::row(parse_signed(lower.substr(4)));
  if (lower.starts_with("col:")) return Cells::col(parse_signed(lower.substr(4)));
  if (lower.starts_with("where:")) return Cells::where(std::string(trim(text).substr(6)));
  if (text.starts_with("value:")) return Cells::value(std::string(text.substr(6)));
  if (lower.size() == 1 && lower[0] > ' ' && lower[0] <= '~')
    refuse_usage(in_quotes(text), " is not a cell; write ROW,COL, or value:", trim(text),
                 " for the cells that hold it");
  return {Cells::Kind::cell, parse_cell(text)};
}

std::vector<Cells> parse_cell_list(std::string_view text) {
  if (!text.starts_with('@')) return {parse_cells(text)};
  const Runtime runtime;
  Job job(runtime);
  const Buffer<char> contents = Bytes(Bytes::Path{std::string(text.substr(1))}).all(job);
  std::vector<Cells> cells;
  std::string_view rest = without_byte_order_mark({contents.data(), contents.size()});
  for (int64_t number = 1; !rest.empty(); ++number) {
    const std::string_view line = take_line(rest);
    try {
      if (line.find_first_not_of(" \t,;") != std::string_view::npos) cells.push_back(parse_cells(line));
    } catch (const Error& error) {
      refuse_input(text.substr(1), ", line ", number, ": ", error.what());
    }
  }
  return cells;
}

std::vector<Cell> parse_path(std::string_view text) {
  std::vector<Cell> path;
  const std::string closed = closed_up(text);
  for (const std::string_view word : words_of(closed, " ()[]")) {
    if (word != ",") path.push_back(parse_cell(word));
  }
  if (path.empty()) refuse_usage("give the cells of a path, such as \"0,0 0,1 1,1\"");
  return path;
}

}  // namespace gridpaths
