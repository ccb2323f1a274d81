#pragma once

#include <memory>
#include <memory_resource>
#include <type_traits>
#include <utility>

namespace tandem::detail::host {

/// A move-only function in pooled memory, so that making one does not reach the heap.
class Task {
 public:
  Task() = default;

  template <class Function>
  Task(std::pmr::memory_resource& pool, Function&& function)
      : body_(std::pmr::polymorphic_allocator<>(&pool).new_object<Holder<std::decay_t<Function>>>(
            pool, std::forward<Function>(function))) {}

  explicit operator bool() const { return body_ != nullptr; }

  /// Empties the task first, so that the function may put another in its place.
  void run_once() {
    const auto body = std::move(body_);
    body->run();
  }

 private:
  struct Body {
    virtual ~Body() = default;
    virtual void run() = 0;
    virtual void destroy() = 0;
  };

  template <class Function>
  struct Holder final : Body {
    template <class Given>
    Holder(std::pmr::memory_resource& from, Given&& given)
        : pool(from), function(std::forward<Given>(given)) {}
    void run() override { function(); }
    void destroy() override { std::pmr::polymorphic_allocator<>(&pool).delete_object(this); }

    std::pmr::memory_resource& pool;
    Function function;
  };

  struct Destroy {
    void operator()(Body* body) const { body->destroy(); }
  };

  std::unique_ptr<Body, Destroy> body_;
};

}  // namespace tandem::detail::host
