#include <tandem/rig/disk.hpp>

#include <algorithm>
#include <array>
#include <utility>

namespace tandem::detail {

RigDisk::RigDisk(const ServerInfo& server, std::shared_ptr<Store> store, const Time& now,
                 std::uint64_t seed)
    : server_(&server),
      store_(store ? std::move(store) : std::make_shared<MemoryStore>()),
      now_(&now),
      random_(seed) {}

bool RigDisk::damage(Cell chunk) {
  const std::string key = Archive::name_of(RecordKey::of(chunk));
  std::optional<Buffer> value = store_->get(world, key);
  if (!value) return false;
  (*value)[value->size() / 2] ^= 1;
  store_->put(world, std::array{Store::Entry{key, std::move(*value)}});
  return true;
}

void RigDisk::for_each(const std::function<void(const Record&)>& visit) {
  Archive{*server_, *store_, std::string{world}}.for_each(visit);
}

void RigDisk::crash() {
  if (!waiting_.empty() && waiting_.front().save && random_.chance(0.5)) perform(waiting_.front());
  waiting_.clear();
}

void RigDisk::run() {
  for (; next_due() <= *now_; waiting_.pop_front()) replies_.push_back(perform(waiting_.front()));
}

Disk::Reply RigDisk::perform(const Request& request) {
  Reply reply;
  if (!request.save) reply.loaded = request.key;
  try {
    if (request.save ? failing_saves : failing_loads) throw StoreError("the disk is failing");
    if (request.save) {
      archive_->save(*request.save);
    } else {
      reply.record = archive_->load(request.key);
    }
  } catch (const StoreError& error) {
    reply.problem = error.what();
  }
  return reply;
}

RecordPtr RigDisk::open() {
  for (; !waiting_.empty(); waiting_.pop_front()) perform(waiting_.front());
  replies_.clear();
  archive_.emplace(*server_, *store_, std::string{world});
  return archive_->load({});
}

Time RigDisk::due_after(Duration longest) {
  const Time free = waiting_.empty() ? *now_ : std::max(*now_, waiting_.back().due);
  return free + from_seconds(to_seconds(longest) * random_.real(0.5, 1));
}

void RigDisk::load(const RecordKey& key) { waiting_.push_back({due_after(load_time), key}); }

void RigDisk::save(std::shared_ptr<const Save> save) {
  waiting_.push_back({due_after(save_time), {}, std::move(save)});
}

std::optional<Disk::Reply> RigDisk::poll() {
  if (replies_.empty()) return {};
  Reply reply = std::move(replies_.front());
  replies_.pop_front();
  return reply;
}

}  // namespace tandem::detail
