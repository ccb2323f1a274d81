#include <tandem/store/detail/disk.hpp>

namespace tandem::detail {

RecordPtr MemoryDisk::find(const RecordKey& key) const {
  const auto found = records_.find(key);
  return found == records_.end() ? nullptr : found->second;
}

RecordPtr MemoryDisk::open() {
  replies_.clear();
  return find({});
}

void MemoryDisk::load(const RecordKey& key) { replies_.push_back({key, find(key)}); }

void MemoryDisk::save(std::shared_ptr<const Save> save) {
  for (const RecordPtr& record : *save) records_[record->key] = record;
  replies_.emplace_back();
}

std::optional<Disk::Reply> MemoryDisk::poll() {
  if (replies_.empty()) return {};
  Reply reply = std::move(replies_.front());
  replies_.pop_front();
  return reply;
}

}  // namespace tandem::detail
