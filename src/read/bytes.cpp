#include "read/bytes.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>

#include "base/budget.hpp"
#include "base/message.hpp"

namespace gridpaths {
namespace {

constexpr size_t kPipeBytes = size_t{1} << 20, kKeptBlock = 2 * kPipeBytes - 2 * Block::kSlack;

[[noreturn]] void refuse_read(const std::string& name) {
  refuse_input("cannot read ", name, ": ", std::generic_category().message(errno));
}

}  // namespace

Bytes::Bytes(const Path& path)
    : name_(path.text == "-" ? "standard input" : join('\'', path.text, '\'')),
      descriptor_(path.text == "-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                   : open(path.text.c_str(), O_RDONLY | O_CLOEXEC)) {
  struct stat status {};
  if (descriptor_ < 0 || fstat(descriptor_, &status) != 0) refuse_read(name_);
  seekable_ = ended_ = S_ISREG(status.st_mode) && status.st_size > 0;
  if (seekable_) {
    if (path.text != "-") path_ = std::filesystem::absolute(path.text);
    start_ = std::min(lseek(descriptor_, 0, SEEK_CUR), status.st_size);
    size_ = status.st_size - start_;
  } else if (S_ISFIFO(status.st_mode)) {
    fcntl(descriptor_, F_SETPIPE_SZ, kPipeBytes);  // so that the writer goes on while we count
  }
}

Bytes::Bytes(std::string_view contents) : ended_(true), size_(contents.size()), kept_size_(size_) {
  for (size_t at = 0; at < size_; at += kKeptBlock)
    kept_.emplace_back().assign(contents.data() + at, std::min<uint64_t>(kKeptBlock, size_ - at));
}

Bytes::~Bytes() {
  if (descriptor_ >= 0) close(descriptor_);
}

size_t Bytes::receive(char* out, size_t size, Job& job) {
  constexpr int kPatienceMs = 50;
  while (!ended_) {
    job.tick(0);
    if (pollfd input{descriptor_, POLLIN, 0}; poll(&input, 1, kPatienceMs) <= 0) continue;
    const ssize_t got = ::read(descriptor_, out, size);
    if (got < 0 && errno != EINTR && errno != EAGAIN) refuse_read(name_);
    ended_ = got == 0;
    if (got <= 0) continue;
    size_ += got;
    return got;
  }
  return 0;
}

void Bytes::keep_up_to(uint64_t size, Job& job) {
  while (!ended_ && size_ < size) {
    if (size_ == kept_.size() * kKeptBlock) {
      afford({0, static_cast<double>(size_)}, job.runtime(), "give the input as a file, which is not kept in memory");
      kept_.emplace_back(kept_.empty() ? 0 : kKeptBlock).clear();
    }
    Buffer<char>& block = kept_.back();
    const size_t had = block.size();
    const size_t piece = std::min<uint64_t>({size - size_, kKeptBlock - had, std::max<uint64_t>(size_, 1 << 12)});
    // Growing by steps beyond this costs more than a whole block.
    constexpr size_t kSmall = 1 << 16;
    block.resize(had + piece > kSmall ? kKeptBlock : had + piece);
    // A stop may end the wait for more, so the block never counts bytes that have not come.
    block.resize(had);
    block.resize(had + receive(block.data() + had, piece, job));
    kept_size_ = size_;
  }
}

size_t Bytes::read(uint64_t offset, char* out, size_t size, Job& job) {
  size_t done = 0;
  if (seekable_) {
    size = std::min<uint64_t>(size, size_ - std::min(offset, size_));
    while (done < size) {
      const ssize_t got = pread(descriptor_, out + done, size - done, static_cast<off_t>(start_ + offset + done));
      if (got < 0 && errno != EINTR) refuse_read(name_);
      if (got == 0) break;
      done += std::max<ssize_t>(got, 0);
    }
    return done;
  }
  if (!streaming_) keep_up_to(offset + size, job);
  while (done < size && offset + done < kept_size_) {
    const Buffer<char>& block = kept_[(offset + done) / kKeptBlock];
    done += std::string_view(block.data(), block.size()).copy(out + done, size - done, (offset + done) % kKeptBlock);
  }
  if (done < size && offset + done < size_ - ahead_.size())
    refuse_input(name_, " is a pipe, and cannot be read twice; use a file");
  // Short reads draw on one longer one.
  constexpr size_t kReadAhead = 1 << 15;
  while (done < size && !(ended_ && ahead_.empty())) {
    if (ahead_.empty() && size - done >= kReadAhead) {
      done += receive(out + done, size - done, job);
      continue;
    }
    if (ahead_.empty()) {
      ahead_storage_.reset(kReadAhead);
      ahead_ = {ahead_storage_.data(), receive(ahead_storage_.data(), kReadAhead, job)};
    }
    const size_t copied = ahead_.copy(out + done, size - done);
    done += copied;
    ahead_.remove_prefix(copied);
  }
  return done;
}

std::string Bytes::part(uint64_t offset, size_t size, Job& job) {
  if (!seekable_ && !streaming_) keep_up_to(offset + size, job);
  std::string text(std::min<uint64_t>(size, size_ - std::min(offset, size_)), '\0');
  text.resize(read(offset, text.data(), text.size(), job));
  return text;
}

Buffer<char> Bytes::all(Job& job) {
  afford({0, static_cast<double>(size(job))}, job.runtime(), "use a smaller input");
  Buffer<char> contents(size_);
  contents.resize(read(0, contents.data(), contents.size(), job));
  return contents;
}

bool Bytes::is_file(const std::string& path) const {
  struct stat own {
  }, other{};
  return fstat(descriptor_, &own) == 0 && stat(path.c_str(), &other) == 0 && own.st_dev == other.st_dev &&
         own.st_ino == other.st_ino;
}

std::optional<uint64_t> Bytes::known_size() const { return ended_ ? std::optional(size_) : std::nullopt; }

uint64_t Bytes::size(Job& job) {
  if (!streaming_) keep_up_to(UINT64_MAX, job);
  return size_;
}

}  // namespace gridpaths
