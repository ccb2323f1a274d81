#pragma once

#include <deque>
#include <memory>
#include <mutex>

#include <tandem/store/detail/archive.hpp>
#include <tandem/store/detail/disk.hpp>
#include <tandem/store/detail/transfer.hpp>

#include "worker.hpp"

namespace tandem::host {

/// Loads on one thread and saves on another, so that neither waits for the other, and the room for
/// neither. The room bounds the queues: it asks once for each record that it wants.
class ThreadDisk final : public detail::Disk {
 public:
  /// The two stores are connections to one database.
  ThreadDisk(const detail::StoredWorld& world, std::unique_ptr<detail::Store> writer,
             std::unique_ptr<detail::Store> reader);

  detail::RecordPtr open() override;
  void load(const detail::RecordKey& key) override;
  void save(std::shared_ptr<const detail::Save> save) override;
  std::optional<Reply> poll() override;

 private:
  struct Lane {
    Lane(const detail::StoredWorld& world, std::unique_ptr<detail::Store> connection)
        : store(std::move(connection)), archive(*world.server, *store, world.name) {}

    std::unique_ptr<detail::Store> store;
    detail::Archive archive;
    Worker worker;
  };

  void post(Reply reply);

  std::mutex mutex_;
  std::deque<Reply> replies_;
  Lane saving_;  ///< It closes last, and so folds the database's log into it.
  Lane loading_;
};

}  // namespace tandem::host
