// Puts the values of Python's keywords into a request.
#pragma once

#include <nanobind/nanobind.h>

#include "request/options.hpp"

namespace gridpaths::python {

/// `value` is the command's own text, an int, or one of the typed forms that _settings.py makes.
void apply_setting(Request& request, const Option& option, nanobind::handle value);

}  // namespace gridpaths::python
