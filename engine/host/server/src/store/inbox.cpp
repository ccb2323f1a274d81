#include "store/inbox.hpp"

#include <sys/eventfd.h>

#include <cerrno>
#include <system_error>

namespace tandem::detail::host {

Inbox::Inbox(EventLoop& loop) : loop_(loop), bell_(::eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC)) {
  if (!bell_ || !loop.watch(bell_, *this)) {
    throw std::system_error(errno, std::generic_category(), "cannot make an eventfd");
  }
}

void Inbox::post(std::function<void()> function) {
  const std::lock_guard lock(mutex_);
  if (waiting_.empty()) ::eventfd_write(bell_.get(), 1);
  waiting_.push_back(std::move(function));
}

std::size_t Inbox::size() const {
  const std::lock_guard lock(mutex_);
  return waiting_.size();
}

void Inbox::on_ready(Readiness /*ready*/) {
  std::vector<std::function<void()>> taken;
  {
    const std::lock_guard lock(mutex_);
    eventfd_t rings = 0;
    ::eventfd_read(bell_.get(), &rings);
    taken.swap(waiting_);
  }
  for (const std::function<void()>& function : taken) function();
}

}  // namespace tandem::detail::host
