// The page's version of src/cli/terminal.cpp.
#include "terminal.hpp"

#include <emscripten/val.h>

#include "cli/terminal.hpp"

namespace gridpaths::web {

Transcript& transcript() {
  static Transcript kept;
  return kept;
}

void report_progress(double done) { emscripten::val::module_property("onProgress")(done); }

}  // namespace gridpaths::web

namespace gridpaths::cli {

void print(std::string_view text) {
  web::Transcript& kept = web::transcript();
  const size_t room = kept.limit - kept.output.size();
  kept.output += text.substr(0, room);
  if (text.size() <= room) return;
  kept.truncated = true;
  throw ReaderGone();
}

void say(std::string_view message) { web::transcript().messages.append(message) += '\n'; }

bool prints_to_terminal() { return false; }
// So the command reports its progress, and says why there is no path.
bool says_to_terminal() { return true; }

void Progress::operator()(double done) { web::report_progress(done); }
void Progress::wipe() {}

void prepare_process() {}

// The page interrupts by ending the worker, whose files go with it.
void with_interrupts_deferred(const std::function<void(const std::stop_token&)>& work) { work({}); }

}  // namespace gridpaths::cli
