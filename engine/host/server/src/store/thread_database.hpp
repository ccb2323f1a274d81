#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <optional>

#include <tandem/cluster/detail/database.hpp>

#include "store/inbox.hpp"
#include "worker.hpp"

namespace tandem::detail::host {

/// A thread and a connection for each lane. Those who hand it work bound the queues.
class ThreadDatabase final : public detail::Database {
 public:
  /// In the order of the lanes. One that is null shares the first.
  using Connections = std::array<std::unique_ptr<detail::Store>, 3>;

  ThreadDatabase(EventLoop& loop, Connections connections);

  void run(Lane lane, Work work, Done done) override;

 private:
  struct Thread {
    Thread(std::unique_ptr<detail::Store> connection, bool urgent)
        : store(std::move(connection)), worker(urgent) {}

    std::unique_ptr<detail::Store> store;
    std::size_t jobs = 0;
    Worker worker;
  };

  Inbox finished_;
  /// The first closes last, and so folds SQLite's log into the database.
  std::array<std::optional<Thread>, 3> threads_;
};

}  // namespace tandem::detail::host
