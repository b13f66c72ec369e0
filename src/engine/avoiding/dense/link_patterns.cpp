#include "engine/avoiding/dense/link_patterns.hpp"

#include <algorithm>
#include <array>
#include <optional>

namespace gridpaths::avoiding {
namespace {

/// Two bits for each end, the leftmost end lowest.
using Word = uint64_t;
constexpr Word kOpening = 1, kClosing = 2, kLoose = 3;

Word letter(Word word, int place) { return word >> 2 * place & 3; }

/// Replaces `removed` letters at `place` by the `added` letters of `letters`.
Word splice(Word word, int place, int removed, int added, Word letters) {
  const Word before = word & ((Word{1} << 2 * place) - 1);
  return before | letters << 2 * place | word >> 2 * (place + removed) << 2 * (place + added);
}

int partner(Word word, int place) {
  const Word own = letter(word, place);
  for (int depth = 1; depth > 0;) {
    place += own == kOpening ? 1 : -1;
    if (letter(word, place) != kLoose) depth += letter(word, place) == own ? 1 : -1;
  }
  return place;
}

std::optional<Word> stopped(Word word, int place) {
  if (letter(word, place) == kLoose) return std::nullopt;
  return splice(splice(word, partner(word, place), 1, 1, kLoose), place, 1, 0, 0);
}

std::optional<Word> joined(Word word, int place) {
  const Word left = letter(word, place);
  const Word right = letter(word, place + 1);
  if (left == kLoose || right == kLoose)
    return stopped(splice(word, left == kLoose ? place : place + 1, 1, 0, 0), place);
  if (left == kOpening && right == kClosing) return std::nullopt;
  // Of two nested pairs, the inner one's other bracket turns round.
  if (left == right) word = splice(word, partner(word, left == kOpening ? place + 1 : place), 1, 1, left);
  return splice(word, place, 2, 0, 0);
}

std::optional<Word> changed(LinkPatterns::Change change, Word word, int place) {
  if (change == LinkPatterns::Change::open) return splice(word, place, 0, 2, kOpening | kClosing << 2);
  if (change == LinkPatterns::Change::open_loose) return splice(word, place, 0, 1, kLoose);
  return change == LinkPatterns::Change::join ? joined(word, place) : stopped(word, place);
}

/// Writes from the right, smaller letters first, so the words come sorted. `owed` is what is still to be placed.
void list_words(int left, int depth, Family owed, Word word, std::vector<Word>& words) {
  if (depth + owed.loose > left || owed.exposed > owed.loose) return;
  if (left == 0) return words.push_back(word);
  if (depth > 0) list_words(left - 1, depth - 1, owed, word << 2 | kOpening, words);
  list_words(left - 1, depth + 1, owed, word << 2 | kClosing, words);
  if (owed.loose == 0) return;
  const int exposed = depth == 0 ? std::max(owed.exposed - 1, 0) : owed.exposed;
  list_words(left - 1, depth, {owed.loose - 1, exposed}, word << 2 | kLoose, words);
}

}  // namespace

std::vector<double> count_states(Family family, int64_t cols) {
  // The ways to finish from each depth, with so many loose and exposed ends owed.
  using Ways = std::vector<std::array<std::array<double, 3>, 3>>;
  Ways ways(cols / 2 + 2);
  ways[0][0][0] = 1;
  std::vector<double> counts{ways[0][family.loose][family.exposed]};
  for (int64_t col = 0; col < cols; ++col) {
    Ways longer = ways;
    for (size_t depth = 0; depth + 1 < ways.size(); ++depth) {
      for (int loose = 0; loose <= family.loose; ++loose) {
        for (int exposed = 0; exposed <= loose; ++exposed) {
          double& sum = longer[depth][loose][exposed];
          sum += ways[depth + 1][loose][exposed];
          if (depth > 0) sum += ways[depth - 1][loose][exposed];
          if (loose > 0) sum += ways[depth][loose - 1][depth == 0 ? std::max(exposed - 1, 0) : exposed];
        }
      }
    }
    ways = std::move(longer);
    counts.push_back(ways[0][family.loose][family.exposed]);
  }
  return counts;
}

const std::vector<uint64_t>& LinkPatterns::words(Family family, int ends) {
  const auto [entry, is_new] = words_.try_emplace({family, ends});
  if (is_new && (ends - family.loose) % 2 == 0) list_words(ends, 0, family, 0, entry->second);
  return entry->second;
}

std::span<const IndexPair> LinkPatterns::map(Change change, Family from, Family to, int ends, int place) {
  const auto [entry, is_new] = maps_.try_emplace({change, from, to, ends, place});
  std::vector<IndexPair>& pairs = entry->second;
  if (!is_new) return pairs;
  constexpr std::array<int, 4> kMoreEnds = {2, -2, 1, -1};
  const std::vector<Word>& sources = words(from, ends);
  const std::vector<Word>& targets = words(to, ends + kMoreEnds[static_cast<size_t>(change)]);
  pairs.reserve(sources.size());
  for (uint32_t rank = 0; rank < sources.size(); ++rank) {
    const std::optional<Word> word = changed(change, sources[rank], place);
    if (!word) continue;
    // A pattern that would leave the family cannot be drawn, so its count is zero.
    const auto found = std::ranges::lower_bound(targets, *word);
    if (found != targets.end() && *found == *word)
      pairs.push_back({rank, static_cast<uint32_t>(found - targets.begin())});
  }
  std::ranges::sort(pairs, {}, [](IndexPair pair) { return uint64_t{pair.to} << 32 | pair.from; });
  return pairs;
}

}  // namespace gridpaths::avoiding
