#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>

#include <tandem/core/random.hpp>
#include <tandem/store/detail/archive.hpp>
#include <tandem/store/detail/disk.hpp>

namespace tandem::detail {

/// A disk on virtual time, which keeps a world in the form that a real one does.
class RigDisk final : public Disk {
 public:
  /// The name of its world in the store.
  static constexpr std::string_view world = "rig";

  /// A null `store` means an empty one.
  RigDisk(const ServerInfo& server, std::shared_ptr<Store> store, const Time& now,
          std::uint64_t seed);

  /// Each request takes from half of this to all of it, one after another.
  Duration load_time = 2ms;
  Duration save_time = 40ms;
  bool failing_loads = false;
  bool failing_saves = false;

  /// For another rig, of this game or a later version, to go on from.
  const std::shared_ptr<Store>& store() const { return store_; }
  /// Flips a bit in that chunk's record. Doing it again mends it. False if there is none.
  bool damage(Cell chunk);
  void for_each(const std::function<void(const Record&)>& visit);

  /// Forgets the requests that wait. The save that is under way lands whole, or not at all.
  void crash();
  Time next_due() const { return waiting_.empty() ? Time::max() : waiting_.front().due; }
  /// Finishes the requests that are due.
  void run();

  RecordPtr open() override;
  void load(const RecordKey& key) override;
  void save(std::shared_ptr<const Save> save) override;
  std::optional<Reply> poll() override;

 private:
  struct Request {
    Time due;
    RecordKey key;
    std::shared_ptr<const Save> save;
  };

  Time due_after(Duration longest);
  Reply perform(const Request& request);

  const ServerInfo* server_;
  std::shared_ptr<Store> store_;
  std::optional<Archive> archive_;
  const Time* now_;
  Random random_;
  std::deque<Request> waiting_;
  std::deque<Reply> replies_;
};

}  // namespace tandem::detail
