#include <tandem/store/detail/store.hpp>

#include <chrono>

namespace tandem::detail {

Time Store::now() {
  return std::chrono::duration_cast<Time>(std::chrono::system_clock::now().time_since_epoch());
}

std::optional<Buffer> MemoryStore::get(std::string_view world, std::string_view key) {
  const auto found = entries_.find({std::string{world}, std::string{key}});
  return found == entries_.end() ? std::nullopt : std::optional{found->second};
}

void MemoryStore::put(std::string_view world, std::span<const Entry> entries) {
  for (const Entry& entry : entries) set({std::string{world}, entry.key}, entry.value);
}

void MemoryStore::erase(std::string_view world, std::string_view key) {
  set({std::string{world}, std::string{key}}, std::nullopt);
}

void MemoryStore::set(const Name& name, std::optional<Buffer> value) {
  std::optional<Buffer> before = exchange(name, std::move(value));
  if (open_transactions_ > 0) undo_.emplace_back(name, std::move(before));
}

std::optional<Buffer> MemoryStore::exchange(const Name& name, std::optional<Buffer> value) {
  auto before = entries_.extract(name);
  if (value) entries_.emplace(name, std::move(*value));
  return before.empty() ? std::nullopt : std::optional{std::move(before.mapped())};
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
  const std::size_t first = undo_.size();
  ++open_transactions_;
  try {
    work();
  } catch (...) {
    --open_transactions_;
    for (; undo_.size() > first; undo_.pop_back()) {
      exchange(undo_.back().first, std::move(undo_.back().second));
    }
    throw;
  }
  if (--open_transactions_ == 0) undo_.clear();
}

}  // namespace tandem::detail
