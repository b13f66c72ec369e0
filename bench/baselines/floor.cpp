// floor BYTES: reads standard input and writes that many bytes, which is the least that any job does.
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

int main(int /*argc*/, char** argv) {
  static char buffer[1 << 16];
  while (read(0, buffer, sizeof buffer) > 0) continue;
  for (long left = std::atol(argv[1]); left > 0; left -= sizeof buffer) {
    if (write(1, buffer, std::min<long>(left, sizeof buffer)) < 0) return 1;
  }
}
