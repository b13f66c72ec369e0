#include "refusals.hpp"

#include <nanobind/nanobind.h>

#include <algorithm>
#include <array>

#include "base/message.hpp"
#include "base/text.hpp"
#include "request/options.hpp"

namespace gridpaths::python {
namespace {

namespace nb = nanobind;
using Text = std::string_view;

/// Up to the next space, without the sentence's punctuation; or all that stands in double quotes.
Text first_word(Text text) {
  if (text.starts_with('"')) return text.substr(0, text.find('"', 1) + 1);
  const Text word = text.substr(0, text.find(' '));
  const size_t end = word.find_last_not_of(",;.)") + 1;
  return word.substr(0, word.find('(') == Text::npos ? end : word.find_last_not_of(",;.") + 1);
}

/// `word` as Python writes it, if it is a value of the option before it, and not just the sentence's next word.
std::string value_text(const Option& option, Text word) {
  if (word.empty()) return {};
  if (word.starts_with('"') || std::ranges::all_of(word, is_digit)) return std::string(word);
  if (word.size() == 1 && word[0] >= 'A' && word[0] <= 'Z') return std::string(word);
  const bool is_choice = option.choices != nullptr && std::ranges::count(option.choices(), word) != 0;
  const bool is_prose = std::ranges::all_of(word, [](char c) { return (c >= 'a' && c <= 'z') || c == '-'; });
  return is_choice || word == "all" || !(is_prose || word[0] == '(' || word[0] == '\'') ? join('"', word, '"') : "";
}

/// Removes an option and any value from the start of `rest`, which follows two dashes, and gives them as a keyword.
std::string take_keyword(Text& rest) {
  const Text name = rest.substr(0, rest.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-"));
  const auto option = std::ranges::find(options(), name, &Option::name);
  if (option == options().end()) return "--";
  rest.remove_prefix(name.size());
  const bool negated = name.starts_with("no-");
  std::string keyword(name.substr(negated ? 3 : 0));
  std::ranges::replace(keyword, '-', '_');
  if (rest.starts_with(':')) return keyword;
  const bool attached = rest.starts_with('=');
  if ((option->takes == Option::Takes::nothing || option->takes == Option::Takes::optional) && !attached)
    return join(keyword, negated ? "=False" : "=True");
  const Text word = attached || rest.starts_with(' ') ? first_word(rest.substr(1)) : Text();
  const std::string value = attached ? join('"', word, '"') : value_text(*option, word);
  if (!value.empty()) rest.remove_prefix(1 + word.size());
  return join(keyword, '=', value);
}

/// The user's own text, which stands in single quotes, stays as it is.
std::string with_keywords(Text rest) {
  std::string text;
  while (!rest.empty()) {
    const bool starts_word = text.empty() || text.back() == ' ' || text.back() == '(';
    if (starts_word && rest.starts_with("--")) {
      rest.remove_prefix(2);
      text += take_keyword(rest);
      continue;
    }
    const size_t closing = starts_word && rest[0] == '\'' ? rest.find('\'', 1) : 0;
    const size_t size = closing == Text::npos ? 1 : closing + 1;
    text += rest.substr(0, size);
    rest.remove_prefix(size);
  }
  return text;
}

}  // namespace

void raise_refusal(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const Error& error) {
    constexpr std::array kClasses = {"InputError", "UsageError", "LimitError"};
    const nb::object type =
        nb::module_::import_("gridpaths._errors").attr(kClasses.at(static_cast<size_t>(error.kind())));
    const std::string text = with_keywords(error.what());
    const nb::object message = nb::steal(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace"));
    if (message.is_valid()) PyErr_SetObject(type.ptr(), message.ptr());
  }
}

}  // namespace gridpaths::python
