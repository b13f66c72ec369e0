// lattice NAME TERMS: a b-file of Motzkin's numbers, of Schröder's, or of a king's walks in the quarter plane.
#include <string>

#include "count.hpp"

static std::vector<Count> motzkin(int terms) {
  std::vector<Count> found, now(terms + 3), next(terms + 3);
  now[1] = 1;
  for (int n = 1; n <= terms; ++n, now.swap(next)) {
    found.push_back(now[1]);
    for (int y = 1, end = std::min(n, terms - n) + 1; y <= end; ++y)
      next[y] = now[y], add(next[y], now[y - 1]), add(next[y], now[y + 1]);
  }
  return found;
}

static std::vector<Count> schroeder(int terms) {
  std::vector<Count> found, now(terms + 1), before(terms + 1);
  for (int x = 0; x < terms; ++x, now.swap(before)) {
    now[0] = 1;
    for (int y = 1; y <= x; ++y) now[y] = before[y], add(now[y], before[y - 1]), add(now[y], now[y - 1]);
    found.push_back(now[x]);
  }
  return found;
}

static std::vector<Count> king(int terms) {
  const int side = terms + 3;
  std::vector<Count> found{1}, now(side * side), next(side * side);
  now[side + 1] = 1;
  for (int n = 1; n < terms; ++n, now.swap(next)) {
    Count total = 0;
    for (int y = 1; y <= n + 1; ++y) {
      for (int at = y * side + 1; at <= y * side + n + 1; ++at) {
        next[at] = now[at - 1];
        for (const int step : {1, side - 1, side, side + 1, -side - 1, -side, 1 - side}) add(next[at], now[at + step]);
      }
      for (int at = y * side + 1; at <= y * side + n + 1; ++at) add(total, next[at]);
    }
    found.push_back(total);
  }
  return found;
}

int main(int /*argc*/, char** argv) {
  const std::string name = argv[1];
  const Stopwatch watch;
  const std::vector<Count> terms = (name == "motzkin" ? motzkin
                                    : name == "king"  ? king
                                                      : schroeder)(std::atoi(argv[2]));
  watch.stop();
  Output out;
  for (size_t n = 0; n < terms.size(); ++n) out.put(' ', n), out.put('\n', terms[n]);
  out.flush();
}
