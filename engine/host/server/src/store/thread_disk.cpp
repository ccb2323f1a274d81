#include "store/thread_disk.hpp"

#include <exception>
#include <thread>

namespace tandem::host {

using detail::RecordKey;

ThreadDisk::ThreadDisk(const detail::StoredWorld& world, std::unique_ptr<detail::Store> writer,
                       std::unique_ptr<detail::Store> reader)
    : saving_(world, std::move(writer)), loading_(world, std::move(reader)) {}

detail::RecordPtr ThreadDisk::open() {
  saving_.worker.wait_until_idle();
  loading_.worker.wait_until_idle();
  replies_.clear();
  return loading_.archive.load({});
}

void ThreadDisk::load(const RecordKey& key) {
  loading_.worker.add([this, key] {
    Reply reply{.loaded = key};
    try {
      reply.record = loading_.archive.load(key);
    } catch (const std::exception& error) {
      reply.problem = std::string("cannot load: ") + error.what();
    }
    post(std::move(reply));
  });
}

void ThreadDisk::save(std::shared_ptr<const detail::Save> save) {
  saving_.worker.add([this, held = std::move(save)]() mutable {
    // On a shared core, waking this thread may interrupt the tick that handed the save over.
    std::this_thread::sleep_for(2ms);
    Reply reply;
    try {
      saving_.archive.save(*held);
    } catch (const std::exception& error) {
      reply.problem = std::string("cannot save: ") + error.what();
    }
    // The world writes in place to a row that nothing else holds, so the last to let go of these
    // must be the room's own thread.
    held.reset();
    post(std::move(reply));
  });
}

void ThreadDisk::post(Reply reply) {
  const std::lock_guard lock(mutex_);
  replies_.push_back(std::move(reply));
}

std::optional<detail::Disk::Reply> ThreadDisk::poll() {
  const std::lock_guard lock(mutex_);
  if (replies_.empty()) return std::nullopt;
  Reply reply = std::move(replies_.front());
  replies_.pop_front();
  return reply;
}

}  // namespace tandem::host
