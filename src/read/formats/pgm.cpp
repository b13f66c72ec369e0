// Netpbm's grey maps, plain (P2) and raw (P5).
#include <charconv>

#include "base/budget.hpp"
#include "base/message.hpp"
#include "base/text.hpp"
#include "read/formats.hpp"

namespace gridpaths {
namespace {

void skip_comment(std::string_view& text) {
  if (text.starts_with('#')) text.remove_prefix(std::min(text.size(), text.find_first_of("\r\n")));
}

uint64_t take_whole(std::string_view& text, uint64_t least, uint64_t most, std::string_view what) {
  for (skip_comment(text); !text.empty() && is_blank(text[0]); skip_comment(text)) text.remove_prefix(1);
  uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || value < least || value > most) {
    refuse_input("the PGM file needs ", what, " from ", least, " to ", most, ", but has ",
                 text.empty() ? "ended" : in_quotes(take_line(text)));
  }
  text.remove_prefix(end - text.data());
  return value;
}

bool claims(std::string_view head) {
  if (head.size() < 4 || head[0] != 'P' || head[1] < '1' || head[1] > '6' || !(is_blank(head[2]) || head[2] == '#'))
    return false;
  const std::string_view rest = trim(head.substr(2));
  return rest.starts_with('#') || (!rest.empty() && is_digit(rest[0]));
}

std::unique_ptr<Source> open(const Input& input, const ReadHints& /*hints*/, Job& job) {
  const Buffer<char> file = input.bytes->all(job);
  std::string_view text = without_byte_order_mark({file.data(), file.size()});
  const bool raw = text[1] == '5';
  if (!raw && text[1] != '2') refuse_input("the file is a PBM or PPM image; convert it to PGM or PNG");
  text.remove_prefix(2);
  const uint64_t cols = take_whole(text, 1, INT32_MAX, "a width"), rows = take_whole(text, 1, INT32_MAX, "a height");
  const uint64_t white = take_whole(text, 1, UINT16_MAX, "a highest level"), size = raw && white < 256 ? 1 : 2;
  skip_comment(text);
  if (rows * cols * size + (raw ? 1 : 0) > text.size())
    refuse_input("the PGM header promises ", rows, 'x', cols, " pixels, but the file ends before them");
  afford({0, static_cast<double>(2 * rows * cols + file.size())}, job.runtime(), "use a smaller image");
  Buffer<uint16_t> levels(rows * cols);
  const auto* const samples = reinterpret_cast<const uint8_t*>(text.data()) + 1;
  for (size_t i = 0; i < levels.size(); ++i) {
    job.tick_rarely(i, levels.size());
    levels[i] = !raw        ? take_whole(text, 0, white, "a level")
                : size == 1 ? samples[i]
                            : samples[2 * i] << 8 | samples[2 * i + 1];
  }
  if (raw) text.remove_prefix(1 + levels.size() * size);
  if (const std::string_view more = trim(text); !more.empty() && !more.starts_with('#'))
    refuse_input("the PGM file has more than its ", rows, 'x', cols, " pixels; keep one image");
  return array_source(
      owning_array(std::move(levels), Array::Type::u16, static_cast<int64_t>(rows), static_cast<int64_t>(cols)),
      {.kind = Shape::Kind::image});
}

}  // namespace

extern const Format kPgmFormat{claims, open};

}  // namespace gridpaths
