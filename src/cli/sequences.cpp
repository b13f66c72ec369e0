#include "cli/sequences.hpp"

#include "base/message.hpp"
#include "cli/terminal.hpp"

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

}  // namespace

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
