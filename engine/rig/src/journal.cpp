#include <tandem/rig/detail/journal.hpp>

#include <functional>
#include <string_view>

namespace tandem::detail {

bool Rerun::run_tick(Crew* crew) {
  using enum Journal::Kind;
  while (next_ < journal_->entries_.size()) {
    const Journal::Entry& entry = journal_->entries_[next_++];
    switch (entry.kind) {
      case connect: room_.connect(*this, entry.time); break;
      case receive: room_.receive(entry.connection, entry.datagram, entry.time); break;
      case disconnect: room_.disconnect(entry.connection, entry.time); break;
      case update: room_.update(entry.time, crew); return true;
    }
  }
  return false;
}

void Rerun::send(Bytes datagram) {
  if (!hashing_) return;
  const std::string_view bytes{reinterpret_cast<const char*>(datagram.data()), datagram.size()};
  hash_ = mix(hash_, std::hash<std::string_view>{}(bytes));
}

}  // namespace tandem::detail
