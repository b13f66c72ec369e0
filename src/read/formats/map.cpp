// Moving AI maps: a header of four lines, and then a character for each cell.
#include "base/message.hpp"
#include "base/text.hpp"
#include "read/formats.hpp"
#include "read/text/layout.hpp"

namespace gridpaths {
namespace {

bool claims(std::string_view head) {
  const std::string lower = lower_case(head);
  const std::vector<std::string_view> words = words_of(lower);
  return words.size() > 2 && words[0] == "type" &&
         (words[1] == "octile" || words[2] == "height" || words[2] == "width");
}

std::unique_ptr<Source> open(const InputFile& input, const ReadHints& /*hints*/, Job& job) {
  const std::string head = lower_case(input.bytes->part(input.offset, 1 << 12, job));
  std::string_view rest = head;
  TextLayout layout{.line = input.line, .newline = head.find('\n') == std::string::npos ? '\r' : '\n'};
  for (bool ended = false; !ended; ++layout.line) {
    if (rest.empty())
      refuse_input("line ", layout.line, ", column 1: the map's header does not end with the line 'map'");
    const std::vector<std::string_view> words = words_of(take_line(rest));
    if (words.empty() || words[0] == "type") continue;
    ended = words[0] == "map";
    const Real given = words.size() == 2 ? parse_real(words[1]).value_or(0) : 0;
    const int64_t side = given.whole_within(1, int64_t{1} << 40).value_or(0);
    if (ended ? layout.rows == 0 || layout.cols == 0 : (words[0] != "height" && words[0] != "width") || side == 0) {
      refuse_input(
          "line ", layout.line,
          ", column 1: a map's header is 'type octile', 'height ROWS', 'width COLS' and 'map', with sides from 1 up");
    }
    if (!ended) (words[0] == "height" ? layout.rows : layout.cols) = side;
    if (words[0] == "height") layout.size_line = layout.line;
  }
  layout.offset = input.offset + head.size() - rest.size();
  layout.line_bytes = std::min<uint64_t>(layout.cols, input.bytes->size(job)) + 2;
  if (static_cast<uint64_t>(layout.cols) > input.bytes->size(job))
    refuse_input("line ", layout.line, ", column 1: the header promises rows of ", layout.cols,
                 " cells, but the file is shorter than one");
  return text_source(input.bytes, std::move(layout), {}, Shape::Kind::map, job);
}

}  // namespace

extern const Format kMapFormat{claims, open, nullptr, true};

}  // namespace gridpaths
