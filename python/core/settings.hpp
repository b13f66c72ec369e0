// Puts the values of Python's keywords into a request.
#pragma once

#include <nanobind/nanobind.h>

#include "request/options.hpp"

namespace gridpaths::python {

/// `value` is the command's own text, an int, or one of the typed forms that _settings.py makes.
void apply_setting(Request& request, const Option& option, nanobind::handle value);

/// Whether `word` names a single move among `moves`, which is text. So `SE` does among `8`, but among `E,S` it is two.
bool is_one_move(std::string_view word, std::string_view moves, bool are_steps);

}  // namespace gridpaths::python
