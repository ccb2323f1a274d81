#include <tandem/store/detail/store.hpp>

namespace tandem::detail {

std::optional<Buffer> MemoryStore::get(std::string_view world, std::string_view key) {
  const auto found = entries_.find({std::string{world}, std::string{key}});
  return found == entries_.end() ? std::nullopt : std::optional{found->second};
}

void MemoryStore::put(std::string_view world, std::span<const Entry> entries) {
  for (const Entry& entry : entries) entries_[{std::string{world}, entry.key}] = entry.value;
}

void MemoryStore::scan(std::string_view world, std::string_view prefix,
                       const std::function<void(std::string_view, Bytes)>& visit) {
  for (auto entry = entries_.lower_bound({std::string{world}, std::string{prefix}});
       entry != entries_.end() && entry->first.first == world &&
       entry->first.second.starts_with(prefix);
       ++entry) {
    visit(entry->first.second, entry->second);
  }
}

void MemoryStore::transaction(const std::function<void()>& work) {
  auto before = entries_;
  try {
    work();
  } catch (...) {
    entries_ = std::move(before);
    throw;
  }
}

}  // namespace tandem::detail
