// Builds refusals.
#pragma once

#include <string>
#include <string_view>
#include <type_traits>

#include "base/real.hpp"
#include "gridpaths/error.hpp"

namespace gridpaths {

template <class... Parts>
[[gnu::noinline]] std::string join(const Parts&... parts) {
  std::string text;
  const auto append = [&text]<class Part>(const Part& part) {
    if constexpr (std::is_integral_v<Part> && !std::is_same_v<Part, char>) {
      text += std::to_string(part);
    } else {
      text += part;
    }
  };
  (append(parts), ...);
  return text;
}

/// "1 row", "2 rows".
template <class Whole>
std::string counted(Whole count, std::string_view noun) {
  return join(count, ' ', noun, count == 1 ? "" : "s");
}

/// "a, b, c".
template <class Words>
std::string listed(const Words& words) {
  std::string text;
  for (const auto& word : words) text += join(text.empty() ? "" : ", ", word);
  return text;
}

/// A user's text in quotes: shortened, and with nothing that a terminal would obey.
std::string in_quotes(std::string_view text);

/// The shortest text that reads back as `value`.
std::string number_text(Real value);

/// To that many significant digits, without zeros at the end.
std::string rounded_text(double value, int digits);

template <class... Parts>
[[noreturn, gnu::cold, gnu::noinline]] void refuse_input(const Parts&... parts) {
  throw Error(Error::Kind::input, join(parts...));
}

template <class... Parts>
[[noreturn, gnu::cold, gnu::noinline]] void refuse_usage(const Parts&... parts) {
  throw Error(Error::Kind::usage, join(parts...));
}

template <class... Parts>
[[noreturn, gnu::cold, gnu::noinline]] void refuse_limit(const Parts&... parts) {
  throw Error(Error::Kind::limit, join(parts...));
}

}  // namespace gridpaths
