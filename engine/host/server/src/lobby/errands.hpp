#pragma once

#include <functional>
#include <memory>
#include <utility>
#include <vector>

#include <tandem/room/detail/border.hpp>
#include <tandem/room/detail/warden.hpp>
#include <tandem/room/room.hpp>
#include <tandem/store/detail/disk.hpp>

namespace tandem::detail::host {

/// What a room asks of the rest of the server. While it ticks on some thread of a crew, that has to
/// wait for the loop's thread. So nothing outside a room needs a lock.
class Errands {
 public:
  Errands();
  Errands(const Errands&) = delete;
  Errands& operator=(const Errands&) = delete;
  ~Errands();

  /// Puts stand-ins in place of the disk, border, warden and recorder that the options have.
  void stand_in(RoomOptions& options);

  void hold() { holding_ = true; }
  /// Does all that has waited, in order, and holds no more.
  void release();

  /// Now, unless it has to wait.
  template <class Errand>
  void run(Errand&& errand) {
    if (!holding_) return std::forward<Errand>(errand)();
    waiting_.emplace_back(std::forward<Errand>(errand));
  }

 private:
  bool holding_ = false;
  std::vector<std::function<void()>> waiting_;
  std::unique_ptr<detail::Disk> disk_;
  std::unique_ptr<detail::Border> border_;
  std::unique_ptr<detail::Warden> warden_;
};

}  // namespace tandem::detail::host
