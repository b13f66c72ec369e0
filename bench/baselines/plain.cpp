// plain RULE QUESTION [N]: the usual loops for each question about paths from the first cell to the last.
// Under `downhill` and for `all` it recurses as deep as the longest path.
#include <bit>
#include <queue>
#include <random>
#include <string>
#include <utility>

#include "count.hpp"
#include "plain_rules.hpp"
#include "plain_values.hpp"

static Output out;

// Memoised recursion.
template <class T, class Moves>
struct Memo {
  Moves moves;
  std::vector<T> ways;
  std::vector<char> known = std::vector<char>(ways.size());

  const T& visit(int at) {
    if (known[at] == 0) {
      known[at] = 1;
      moves(at, [&](int next, bool allowed, int64_t /*weight*/) {
        if (allowed) add(ways[at], visit(next));
      });
    }
    return ways[at];
  }
};

template <class T, class Rule, class Moves>
std::vector<T> recurse(const Rule& grid, Moves moves, int end, bool every_cell) {
  Memo<T, Moves> memo{moves, std::vector<T>(grid.cells.size())};
  memo.ways[end] = 1, memo.known[end] = 1;
  for (int at = every_cell ? grid.last() : grid.first(); at >= grid.first(); --at) {
    if (grid.cells[at] != INT_MAX) memo.visit(at);
  }
  return std::move(memo.ways);
}

// Without `every_cell`, only the value of the first cell is kept, at its index modulo the size.
template <class T, class Rule>
std::vector<T> to_goal(const Rule& grid, bool every_cell = true) {
  if constexpr (Rule::kForward) {
    const unsigned ring = std::bit_ceil<unsigned>(grid.farthest() + 1), mask = every_cell ? ~0U : ring - 1;
    std::vector<T> ways(every_cell ? grid.cells.size() : ring);
    ways[grid.last() & mask] = 1;
    T total = 0;
    for (int at = grid.last() - 1; at >= grid.first(); --at, total = 0) {
      grid.moves(at, [&](int next, bool allowed, int64_t /*weight*/) { add(total, ways[next & mask], allowed); });
      std::swap(ways[at & mask], total);
    }
    return ways;
  } else {
    return recurse<T>(
        grid, [&](int at, auto visit) { grid.moves(at, visit); }, grid.last(), every_cell);
  }
}

template <class Rule>
std::vector<Count> from_start(const Rule& grid) {
  if constexpr (Rule::kForward) {
    std::vector<Count> ways(grid.cells.size());
    ways[grid.first()] = 1;
    for (int at = grid.first(); at < grid.last(); ++at)
      grid.moves(at, [&](int next, bool allowed, int64_t /*weight*/) { add(ways[next], ways[at], allowed); });
    return ways;
  } else {
    return recurse<Count>(
        grid, [&](int at, auto visit) { grid.moves_back(at, visit); }, grid.first(), true);
  }
}

template <class Rule, class Put>
void print_table(const Rule& grid, Put put) {
  for (int at = grid.first(); at <= grid.last(); at += grid.stride) {
    for (int col = 0; col < grid.cols; ++col) put(col + 1 == grid.cols ? '\n' : ' ', at + col);
  }
}

template <class Rule>
void print_path(const Rule& grid, const std::vector<int>& path) {
  for (const int& at : path)
    out.put(',', at / grid.stride - 1), out.put(&at == &path.back() ? '\n' : ' ', at % grid.stride - 1);
}

template <class Rule>
void table(const Rule& grid, const std::string& of, const Stopwatch& watch) {
  std::vector<Count> ways = of == "from-start" ? from_start(grid) : to_goal<Count>(grid);
  if (of == "through" || of == "share") {
    const std::vector<Count> before = from_start(grid);
    for (size_t at = 0; at < ways.size(); ++at) multiply(ways[at], before[at]);
  }
#ifdef APPROX
  if (of == "share") {
    const Count total = ways[grid.first()];
    for (Count& share : ways) share /= total;
    watch.stop();
    return print_table(grid,
                       [&](char after, int at) { out.put_real(after, ways[at], std::chars_format::general, 12); });
  }
#endif
  watch.stop();
  print_table(grid, [&](char after, int at) { out.put(after, ways[at]); });
}

template <class Rule>
void sample(const Rule& grid, int count, const Stopwatch& watch) {
  const std::vector<mpz_class> ways = to_goal<mpz_class>(grid);
  const size_t bits = mpz_sizeinbase(mpz_class(ways[grid.first()] - 1).get_mpz_t(), 2);
  std::mt19937_64 random(1);
  std::vector<std::vector<int>> paths(count, {grid.first()});
  std::vector<uint64_t> words((bits + 63) / 64);
  for (std::vector<int>& path : paths) {
    mpz_class rank;
    do {
      for (uint64_t& word : words) word = random();
      mpz_import(rank.get_mpz_t(), words.size(), -1, 8, 0, 0, words.data());
      mpz_fdiv_r_2exp(rank.get_mpz_t(), rank.get_mpz_t(), bits);
    } while (rank >= ways[grid.first()]);
    for (bool taken = false; path.back() != grid.last(); taken = false) {
      grid.moves(path.back(), [&](int next, bool allowed, int64_t /*weight*/) {
        if (!allowed || taken) return;
        taken = rank < ways[next];
        taken ? path.push_back(next) : static_cast<void>(rank -= ways[next]);
      });
    }
  }
  watch.stop();
  for (const std::vector<int>& path : paths) print_path(grid, path);
}

template <class Rule>
void list(const Rule& grid, const std::vector<uint8_t>& leads, int at, std::string& line, int& left) {
  const size_t size = line.size();
  line.append(std::to_string(at / grid.stride - 1)).append(1, ',').append(std::to_string(at % grid.stride - 1));
  line += at == grid.last() ? '\n' : ' ';
  if (at == grid.last()) out.put_text(line.data(), line.size()), --left;
  grid.moves(at, [&](int next, bool allowed, int64_t /*weight*/) {
    if (allowed && leads[next] != 0 && left > 0) list(grid, leads, next, line, left);
  });
  line.resize(size);
}

template <class Rule>
void acyclic(const Rule& grid, const std::string& question, int number) {
  const Stopwatch watch;
  const auto print_first = [&](const auto& ways) {
    watch.stop();
    out.put('\n', ways[grid.first() % ways.size()].answer);
  };
  if (question == "longest") return print_first(to_goal<MostMoves>(grid, false));
  if (question == "total") return print_first(to_goal<AllMoves>(grid, false));
  if (question == "weight") return print_first(to_goal<Doubled>(grid, false));
  if (question == "threes") return print_first(to_goal<ByThrees>(grid, false));
  if (question == "count") {
    const std::vector<Count> ways = to_goal<Count>(grid, false);
    watch.stop();
    out.put('\n', ways[grid.first() % ways.size()]);
  } else if (question == "reachable") {
    int starts = 0;
    for (const uint8_t leads : to_goal<uint8_t>(grid)) starts += leads;
    watch.stop();
    out.put('\n', starts);
  } else if (question == "sample") {
    sample(grid, number, watch);
  } else if (question == "all") {
    std::string line;
    list(grid, to_goal<uint8_t>(grid), grid.first(), line, number);
    watch.stop();
  } else {
    table(grid, question, watch);
  }
}

// The paths of that many moves from any cell to any.
template <class Rule>
void walks(const Rule& grid, int length) {
  const Stopwatch watch;
  std::vector<Count> ways(grid.cells.size(), 1), longer(ways.size());
  for (int move = 0; move < length; ++move, ways.swap(longer)) {
    Count total = 0;
    for (int at = grid.first(), last = grid.last(); at <= last; ++at, total = 0) {
      grid.moves(at, [&](int next, bool allowed, int64_t /*weight*/) { add(total, ways[next], allowed); });
      std::swap(longer[at], total);
    }
  }
  Count total = 0;
  for (int at = grid.first(); at <= grid.last(); ++at) add(total, ways[at]);
  watch.stop();
  out.put('\n', total);
}

// Breadth first, or Dijkstra's algorithm, counting as it goes. With `whole`, it neither counts nor stops at the goal.
template <class Rule>
struct Search {
  using Length = std::conditional_t<Rule::kWeighted, int64_t, int>;

  Search(const Rule& grid, bool whole) : distance(grid.cells.size(), -1), ways(whole ? 0 : distance.size()) {
    std::priority_queue<std::pair<Length, int>> heap;
    const auto reach = [&](int at, Length length) {
      distance[at] = length;
      Rule::kWeighted ? heap.emplace(-length, at) : order.push_back(at);
    };
    reach(grid.first(), grid.start_weight());
    if (!whole) ways[grid.first()] = 1;
    for (size_t i = 0;; ++i) {
      for (; i == order.size() && !heap.empty(); heap.pop()) {
        if (-heap.top().first == distance[heap.top().second]) order.push_back(heap.top().second);
      }
      if (i == order.size() || (!whole && order[i] == grid.last())) return;
      const int at = order[i];
      grid.moves(at, [&](int next, bool allowed, int64_t weight) {
        const Length length = distance[at] + weight;
        if (allowed && (distance[next] < 0 || length < distance[next])) {
          reach(next, length);
          if (!whole) ways[next] = ways[at];
        } else if (allowed && !whole && length == distance[next]) {
          add(ways[next], ways[at]);
        }
      });
    }
  }

  std::vector<Length> distance;
  std::vector<Count> ways;
  std::vector<int> order;
};

template <class Rule>
std::vector<int> most_travelled(const Rule& grid, const Search<Rule>& search) {
  const auto each_tight = [&](int at, auto visit) {
    grid.moves(at, [&](int next, bool allowed, int64_t weight) {
      if (allowed && search.distance[next] == search.distance[at] + weight) visit(next);
    });
  };
  std::vector<Count> after(search.ways.size());
  after[grid.last()] = 1;
  for (auto at = search.order.rbegin(); at != search.order.rend(); ++at)
    each_tight(*at, [&](int next) { add(after[*at], after[next]); });
  std::vector<int> path{grid.first()};
  for (int best = 0; path.back() != grid.last(); path.push_back(std::exchange(best, 0))) {
    each_tight(path.back(), [&](int next) {
      if (search.ways[next] * after[next] > search.ways[best] * after[best]) best = next;
    });
  }
  return path;
}

template <class Rule>
void shortest(const Rule& grid, const std::string& question) {
  const Stopwatch watch;
  const Search search(grid, question == "distance");
  const auto length = [&](int at) { return search.distance[at] < 0 ? -1 : 1.0 * search.distance[at] / Rule::kUnit; };
  const std::vector<int> path = question == "route" ? most_travelled(grid, search) : std::vector<int>();
  watch.stop();
  if (question == "shortest") return out.put('\n', search.ways[grid.last()]);
  if (question == "route")
    return out.put(' ', length(grid.last()), std::chars_format::fixed, 6), print_path(grid, path);
  print_table(grid, [&](char after, int at) {
    Rule::kUnit == 1 ? out.put(after, search.distance[at]) : out.put(after, length(at), std::chars_format::general, 12);
  });
}

int main(int argc, char** argv) {
  static Input in;
  const std::string rule = argv[1], question = argv[2];
  const int number = argc > 3 ? std::atoi(argv[3]) : 0;
  const bool loops = question == "walks" || question == "shortest" || question == "distance" || question == "route";
  const auto with_loops = [&](const auto& grid) {
    question == "walks" ? walks(grid, number) : shortest(grid, question);
  };
  const auto answer = [&](const auto& grid) { loops ? with_loops(grid) : acyclic(grid, question, number); };
  if (rule == "open") loops ? with_loops(Rook(in)) : acyclic(Open(in), question, number);
  if (rule == "arrows") answer(Arrows(in));
  if (rule == "jump") answer(Jump(in));
  if (rule == "downhill") answer(Downhill(in));
  if (rule == "king") with_loops(King(in));
  if (rule == "cost") with_loops(Costs(in));
  out.flush();
}
