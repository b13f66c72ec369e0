#include "query/strict.hpp"

#include <cstdint>

#include "base/message.hpp"
#include "base/text.hpp"

namespace gridpaths {
namespace {

class Cursor {
 public:
  explicit Cursor(std::string_view text) : rest_(text) {}

  template <class... Parts>
  [[noreturn]] void expected(const Parts&... what) const {
    const std::string_view token = rest_.substr(0, std::max<size_t>(1, rest_.find_first_not_of("0123456789")));
    refuse_input("line ", line_, ", column ", column_, ": --strict expects ", what..., ", but found ",
                 rest_.empty() ? "the end" : in_quotes(token));
  }

  int number(int least, int most, std::string_view name) {
    size_t size = 0;
    int64_t value = 0;
    for (; size < rest_.size() && size < 10 && is_digit(rest_[size]); ++size) value = 10 * value + (rest_[size] - '0');
    if (size == 0 || (size > 1 && rest_[0] == '0') || value < least || value > most) {
      least == most ? expected(least, " as ", name) : expected(name, " from ", least, " to ", most);
    }
    skip(size);
    return static_cast<int>(value);
  }

  void one_of(std::string_view letters, std::string_view name) {
    if (rest_.empty() || letters.find(rest_[0]) == std::string_view::npos) expected(name);
    skip(1);
  }
  void space() { one_of(" ", "one space"); }
  void line_end() {
    one_of("\n", "the line to end with one LF");
    ++line_;
    column_ = 1;
  }
  void separator(bool last) { last ? line_end() : space(); }
  void end() const {
    if (!rest_.empty()) expected("nothing more");
  }

  /// The line `A B`.
  std::pair<int, int> sides(int least, int most) {
    const int first = number(least, most, "a side");
    space();
    const int second = number(least, most, "a side");
    line_end();
    return {first, second};
  }

 private:
  void skip(size_t size) { rest_.remove_prefix(size), column_ += size; }

  std::string_view rest_;
  size_t line_ = 1, column_ = 1;
};

}  // namespace

void check_arrows(std::string_view input) {
  Cursor cursor(input);
  const auto [rows, cols] = cursor.sides(1, 3000);
  for (int row = 1; row <= rows; ++row) {
    for (int col = 1; col < cols; ++col)
      row < rows ? cursor.one_of("ESB", "E, S or B") : cursor.one_of("E", "E, which stays on the grid");
    row < rows ? cursor.one_of("S", "S, which stays on the grid") : cursor.one_of("X", "X in the last cell");
    cursor.line_end();
  }
  cursor.end();
}

void check_commute(std::string_view input) {
  Cursor cursor(input);
  cursor.sides(2, 100);
  cursor.end();
}

void check_downhill(std::string_view input) {
  Cursor cursor(input);
  const auto [rows, cols] = cursor.sides(1, 500);
  for (int cell = 1; cell <= rows * cols; ++cell) {
    cursor.number(1, 10000, "a height");
    cursor.separator(cell % cols == 0);
  }
  cursor.end();
}

void check_jump(std::string_view input) {
  Cursor cursor(input);
  const int side = cursor.number(4, 100, "a side");
  cursor.line_end();
  for (int cell = 1; cell <= side * side; ++cell) {
    cell < side* side ? cursor.number(0, 9, "a jump") : cursor.number(0, 0, "the last cell");
    cursor.separator(cell % side == 0);
  }
  cursor.end();
}

}  // namespace gridpaths
