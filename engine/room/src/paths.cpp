#include "paths.hpp"

#include <algorithm>

namespace tandem::detail {

Member* Paths::Index::find(ConnectionId id) const {
  const auto found = std::ranges::lower_bound(by_id_, id, {}, &Entry::id);
  return found != by_id_.end() && found->id == id ? found->member : nullptr;
}

void Paths::Index::put(ConnectionId id, Member* member) {
  by_id_.insert(std::ranges::lower_bound(by_id_, id, {}, &Entry::id), {id, member});
}

void Paths::Index::erase(ConnectionId id) {
  by_id_.erase(std::ranges::lower_bound(by_id_, id, {}, &Entry::id));
}

Paths::~Paths() {
  for (const Path& path : paths_) index_->erase(path.id);
}

void Paths::add(ConnectionId id, Peer& peer) {
  if (paths_.size() == most) take(paths_.front().id).close("A newer connection took its place.");
  paths_.insert(paths_.end() - (paths_.empty() ? 0 : 1), {id, &peer});
  index_->put(id, owner_);
}

Peer& Paths::take(ConnectionId id) {
  const auto path = find(id);
  Peer& peer = *path->peer;
  paths_.erase(path);
  index_->erase(id);
  return peer;
}

bool Paths::use(ConnectionId id) {
  if (paths_.back().id == id) return false;
  const auto path = find(id);
  std::rotate(path, path + 1, paths_.end());
  return true;
}

void Paths::close_all(Bytes last_words, std::string_view reason) {
  while (!paths_.empty()) {
    Peer& peer = take(paths_.back().id);
    peer.send(last_words);
    peer.close(reason);
  }
}

std::vector<Paths::Path>::iterator Paths::find(ConnectionId id) {
  return std::ranges::find(paths_, id, &Path::id);
}

}  // namespace tandem::detail
