#pragma once

#include <cstddef>
#include <utility>
#include <vector>

namespace tandem::detail {

/// First in, first out, for code that a client links: each type of `std::deque` adds hundreds of
/// bytes to the download. Pushing and popping invalidate references.
template <class T>
class Queue {
 public:
  bool empty() const { return items_.empty(); }
  std::size_t size() const { return items_.size() - popped_; }

  T* begin() { return items_.data() + popped_; }
  T* end() { return items_.data() + items_.size(); }
  const T* begin() const { return items_.data() + popped_; }
  const T* end() const { return items_.data() + items_.size(); }
  T& operator[](std::size_t index) { return begin()[index]; }
  const T& operator[](std::size_t index) const { return begin()[index]; }
  T& front() { return *begin(); }
  T& back() { return items_.back(); }

  void push_back(T item) { items_.push_back(std::move(item)); }

  void pop_front() {
    [[maybe_unused]] const T released = std::move(front());
    // The rest move up only once as many have left, so a pop costs one move on average.
    ++popped_;
    if (popped_ < size()) return;
    items_.erase(items_.begin(), items_.begin() + static_cast<std::ptrdiff_t>(popped_));
    popped_ = 0;
  }

  void clear() {
    items_.clear();
    popped_ = 0;
  }

 private:
  std::vector<T> items_;
  std::size_t popped_ = 0;
};

}  // namespace tandem::detail
