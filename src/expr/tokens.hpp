// Splits an expression into words, numbers, texts and signs.
#pragma once

#include <string>
#include <string_view>

#include "expr/tree.hpp"

namespace gridpaths::expr {

struct Token {
  enum class Kind { end, name, number, text, sign };

  Kind kind = Kind::end;
  std::string text;  ///< a keyword is a sign; every sign has its usual spelling, and a text has lost its quotes
  Value value;
  size_t at = 0;  ///< in bytes
};

/// Removes the first token from `rest`, which starts with no blank. Refuses without saying where.
Token take_token(std::string_view& rest);

}  // namespace gridpaths::expr
