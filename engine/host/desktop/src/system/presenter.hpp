#pragma once

#include <condition_variable>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include <tandem/render/detail/picture.hpp>

#include "system/bitmap.hpp"
#include "system/cover.hpp"

namespace tandem::detail::desktop {

class Window;

/// Renders pictures on a thread of its own, so that neither a slow driver nor the wait for the
/// display holds up input and the network.
class Presenter {
 public:
  struct Job {
    /// Its Stage must neither begin a frame nor end until the presenter is idle again.
    Picture picture;
    std::vector<Cover> covers;
    Vec points;
    Vec2<int> pixels;           ///< The window's. A smaller picture is stretched.
    Bitmap* capture = nullptr;  ///< Gets a copy of what is shown.
  };

  /// Throws std::runtime_error if the driver refuses the shaders.
  explicit Presenter(const Window& window);
  Presenter(const Presenter&) = delete;
  Presenter& operator=(const Presenter&) = delete;
  ~Presenter();

  bool idle() const;
  void wait_until_idle() const;
  /// Only while it is idle.
  void present(Job job);

 private:
  void run(const Window& window);

  mutable std::mutex mutex_;
  mutable std::condition_variable changed_;
  std::optional<Job> job_;
  std::optional<bool> usable_;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace tandem::detail::desktop
