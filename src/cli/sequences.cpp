#include "cli/sequences.hpp"

#include <algorithm>
#include <random>

#include "base/message.hpp"
#include "cli/terminal.hpp"
#include "number/rings.hpp"
#include "write/sequences.hpp"

namespace gridpaths::cli {
namespace {

/// Prints text in pieces of a size that suits a pipe.
class Printer {
 public:
  /// The head waits for more, so that a refusal can still leave no output.
  explicit Printer(std::string head) : text_(std::move(head)) {}

  template <class... Parts>
  void add(const Parts&... parts) {
    constexpr size_t kPiece = 1 << 16;
    ((text_ += parts), ...);
    if (text_.size() >= kPiece) flush();
  }

  void flush() {
    print(text_);
    text_.clear();
  }

 private:
  std::string text_;
};

void run_samples(const Invocation& invocation) {
  Request request = invocation.request;
  const bool unseeded = !request.seed;
  if (unseeded) request.seed = std::random_device()();
  Printer out(invocation.json ? R"({"walks":[)" : "");
  uint64_t count = 0;
  const auto list = [&](const LatticeWalk& walk) {
    if (count == 0 && unseeded) say(join("drawn with --seed ", *request.seed));
    std::string text = count++ != 0 && invocation.json ? "," : "";
    append_walk(walk, invocation.json, text);
    out.add(text);
  };
  if (request.output) {
    check_destination(Grid::empty(1, 1), *request.output);
    const std::vector<LatticeWalk> walks = walks_to_draw(request);
    save_figure(walks_figure(walks), request);
    std::ranges::for_each(walks, list);
  } else {
    sample_walks(request.series, *request.sample, *request.seed, list, request.runtime);
  }
  out.add(invocation.json ? "]}\n" : "");
  out.flush();
}

}  // namespace

void run_series(const Invocation& invocation) {
  const Request& request = invocation.request;
  if (request.sample) return run_samples(invocation);
  const Sequence terms = sequence(request.series, request.arithmetic.value_or(Arithmetic{}), request.runtime);
  write_sequence(terms, request.series.offset, request.flat, invocation.json, print, request.runtime);
  if (!std::ranges::all_of(terms.numerators, is_zero) || !says_to_terminal()) return;
  if (const std::optional<std::string> cause = why_no_walk(request.series, request.runtime))
    say("every term is 0: " + *cause);
}

void run_guess(const Invocation& invocation) {
  const Request& request = invocation.request;
  const Terms terms = read_terms(invocation.file.value_or("-"), request.first_n, request.runtime);
  const Guess found = guess(terms, request.runtime);
  const std::string recurrence = to_string(found);
  const std::string support =
      join("holds from n = ", found.holds_from, ", and ", found.spare, " spare terms confirm it");
  std::string head = recurrence + '\n';
  if (invocation.json) {
    head = join(R"({"guess":")", recurrence, R"(","holds_from":)", found.holds_from, R"(,"spare":)", found.spare,
                request.terms ? join(R"(,"offset":)", terms.offset, R"(,"terms":[)") : "");
  } else if (request.terms) {
    head = join("# The terms after n = ", terms.offset + std::ssize(terms.values) - 1, " rest on a guess: ", head);
  }
  Printer out(std::move(head));
  const auto list = [&](int64_t n, std::string_view term) {
    invocation.json ? out.add(n == terms.offset ? "\"" : ",\"", term, '"')
                    : out.add(std::to_string(n), ' ', term, '\n');
  };
  if (request.terms) extend_as_text(terms, found, *request.terms, list, request.runtime);
  if (invocation.json) out.add(request.terms ? "]}\n" : "}\n");
  out.flush();
  say("this guess " + support);
}

}  // namespace gridpaths::cli
