// std::from_chars() for every number. libc++, the library of WebAssembly and of Macs, has none for doubles before its
// version 20.
#pragma once

#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <string>
#include <string_view>

namespace gridpaths {

using std::from_chars;

#if defined(_LIBCPP_VERSION) && _LIBCPP_VERSION < 200000
inline std::from_chars_result from_chars(const char* first, const char* last, double& value) {
  // strtod() needs a zero at the end, and would also take leading spaces, a plus sign and hexadecimal numbers.
  const std::string_view rest(first, last);
  const std::string text(
      rest.substr(0, rest.starts_with('+') ? 0 : rest.find_first_not_of("0123456789.+-eEinfatyINFATY")));
  char* end = nullptr;
  errno = 0;
  const double read = std::strtod(text.c_str(), &end);
  const char* const next = first + (end - text.c_str());
  if (next == first) return {first, std::errc::invalid_argument};
  if (errno == ERANGE && (read == 0 || std::isinf(read))) return {next, std::errc::result_out_of_range};
  value = read;
  return {next, std::errc()};
}
#endif

}  // namespace gridpaths
