// The library's refusals, as Python's exceptions.
#pragma once

#include <exception>

namespace gridpaths::python {

/// A translator for nanobind. The message spells options as keywords: `--rule open` becomes `rule="open"`.
void raise_refusal(const std::exception_ptr& thrown, void* payload);

}  // namespace gridpaths::python
