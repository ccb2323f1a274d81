#pragma once

#include <cstddef>
#include <functional>
#include <mutex>
#include <vector>

#include "io/event_loop.hpp"

namespace tandem::detail::host {

/// Takes functions from any thread, and calls and destroys them on the loop's.
class Inbox final : Watcher {
 public:
  explicit Inbox(EventLoop& loop);
  ~Inbox() override { loop_.forget(bell_); }

  void post(std::function<void()> function);
  std::size_t size() const;

 private:
  void on_ready(Readiness ready) override;

  EventLoop& loop_;
  Descriptor bell_;
  mutable std::mutex mutex_;
  std::vector<std::function<void()>> waiting_;
};

}  // namespace tandem::detail::host
