#pragma once

#include <memory>
#include <unordered_map>
#include <vector>

#include "io/event_loop.hpp"

namespace tandem::detail::host {

/// Owns objects that decide for themselves when they are finished. They are destroyed in a later
/// turn of the loop, when neither the stack nor a deferred task can still refer to them.
template <class T>
class Roster {
 public:
  explicit Roster(EventLoop& loop) : burial_(loop, [this] { retired_.clear(); }) {}

  template <class... Args>
  T& add(Args&&... args) {
    auto owned = std::make_unique<T>(std::forward<Args>(args)...);
    T& member = *owned;
    members_.emplace(&member, std::move(owned));
    return member;
  }

  void retire(T& member) {
    auto entry = members_.extract(&member);
    if (entry.empty()) return;
    retired_.push_back(std::move(entry.mapped()));
    burial_.set(Time::min());
  }

  std::size_t size() const { return members_.size(); }

  /// A copy, so that members may retire during a walk of it.
  std::vector<T*> members() const {
    std::vector<T*> all;
    all.reserve(members_.size());
    for (const auto& entry : members_) all.push_back(entry.first);
    return all;
  }

 private:
  std::unordered_map<T*, std::unique_ptr<T>> members_;
  std::vector<std::unique_ptr<T>> retired_;
  Alarm burial_;
};

}  // namespace tandem::detail::host
