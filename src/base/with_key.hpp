#pragma once

#include <algorithm>
#include <span>

namespace gridpaths {

/// The items of a sorted array that have this key. Clang 14 cannot compile std::ranges::equal_range.
template <class Items, class Key, class KeyOf>
auto with_key(const Items& items, const Key& key, KeyOf key_of) {
  const auto first = std::ranges::lower_bound(items, key, {}, key_of);
  return std::span(first, std::ranges::upper_bound(first, items.end(), key, {}, key_of));
}

}  // namespace gridpaths
