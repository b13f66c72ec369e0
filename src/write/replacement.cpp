#include "write/replacement.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <utility>

#include "base/message.hpp"

namespace gridpaths {
namespace {

[[noreturn]] void refuse_write(const std::string& path) {
  refuse_input("cannot write '", path, "': ", std::generic_category().message(errno));
}

std::filesystem::path target_of(const std::string& path) {
  std::error_code error;
  const std::filesystem::path target = std::filesystem::weakly_canonical(std::filesystem::absolute(path), error);
  return error ? std::filesystem::path(path) : target;
}

}  // namespace

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    bytes.remove_prefix(std::max<ssize_t>(written, 0));
  }
  return true;
}

void Replacement::check(const std::string& path) {
  struct stat old {};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (exists && S_ISDIR(old.st_mode)) {
    errno = EISDIR;
    refuse_write(path);
  }
  if (access(exists ? path.c_str() : target_of(path).parent_path().c_str(), W_OK) != 0) refuse_write(path);
}

Replacement::Replacement(const std::string& path) : name_(path), target_(target_of(path)) {
  struct stat old {};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {
    descriptor_ = open(path.c_str(), O_WRONLY | O_CLOEXEC);
  } else {
    errno = EEXIST;
    for (int attempt = 0; descriptor_ < 0 && errno == EEXIST; ++attempt) {
      temporary_ = std::filesystem::path(target_).replace_filename(join(".gridpaths-", getpid(), '-', attempt));
      descriptor_ = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, exists ? 0600 : 0666);
    }
    if (exists && descriptor_ >= 0) fchmod(descriptor_, old.st_mode & 0777);
  }
  if (descriptor_ < 0) refuse_write(path);
}

Replacement::~Replacement() {
  if (descriptor_ >= 0) close(descriptor_);
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void Replacement::write(std::string_view bytes) {
  if (!write_all(descriptor_, bytes)) refuse_write(name_);
}

void Replacement::commit() {
  if (close(std::exchange(descriptor_, -1)) != 0 ||
      (!temporary_.empty() && rename(temporary_.c_str(), target_.c_str()) != 0))
    refuse_write(name_);
  temporary_.clear();
}

}  // namespace gridpaths
