#include "room_book.hpp"

#include <memory>
#include <vector>

namespace tandem::detail {
namespace {

constexpr const char* no_database_text = "The server cannot look that room up just now.";
constexpr const char* no_answer_text = "That room's server does not answer.";

}  // namespace

struct RoomBook::Changes {
  std::string id;
  std::map<std::string, bool> rooms;  ///< Whether each is open.
  std::vector<std::string> lost;
};

std::string RoomBook::name_of(std::size_t game, const std::string& key) const {
  return context_->options.games[game].name + '/' + key;
}

void RoomBook::find(std::size_t game, const std::string& key, bool claim,
                    std::function<void(const Location&)> done) {
  using enum Location::Kind;
  if (!context_->options.shared) return done({claim ? here : nowhere});
  if (!membership_->in_contact() || sought_.size() == most_lookups) {
    return done({unknown, no_database_text});
  }
  const std::string name = name_of(game, key);
  const std::string id = membership_->id();
  const auto holder = std::make_shared<std::optional<directory::Listing>>();
  const auto work = [=](Store& store) {
    store.transaction([&] { *holder = directory::find_room(store, name, claim ? id : ""); });
  };
  const auto finish = [=, this, answer = std::move(done)](const Database::Outcome& outcome) {
    sought_.erase(sought_.find(name));
    // If this server has been stalled meanwhile, the code may have gone to another.
    if (!outcome || id != membership_->id() || !membership_->secure()) {
      answer({unknown, no_database_text});
    } else if (!*holder || (*holder)->id == id) {
      answer({claim ? here : nowhere});
    } else {
      answer((*holder)->answers() ? Location{elsewhere, (*holder)->url}
                                  : Location{unknown, no_answer_text});
    }
    // The claim may have been made, and no room opened for it.
    const bool is_anothers = outcome && *holder && (*holder)->id != id;
    if (claim && !is_anothers && !rooms_.contains(name)) stale_.insert(name);
  };
  sought_.insert(name);
  context_->database.run(Database::Lane::writing, work, finish);
}

void RoomBook::add(std::size_t game, const std::string& key) {
  if (!context_->options.shared) return;
  rooms_[name_of(game, key)] = {game, key};
  stale_.insert(name_of(game, key));
  sync();
}

void RoomBook::remove(std::size_t game, const std::string& key) {
  if (rooms_.erase(name_of(game, key)) > 0) stale_.insert(name_of(game, key));
  sync();
}

void RoomBook::sync() {
  if (syncing_ || !membership_->in_contact()) return;
  if (std::exchange(claimed_as_, membership_->id()) != membership_->id()) {
    for (const auto& [name, room] : rooms_) stale_.insert(name);
  }
  const auto changes = std::make_shared<Changes>(Changes{claimed_as_});
  std::erase_if(stale_, [&](const std::string& name) {
    // Giving a code up must not overtake a new claim of it.
    if (changes->rooms.size() == batch || sought_.contains(name)) return false;
    changes->rooms[name] = rooms_.contains(name);
    return true;
  });
  if (changes->rooms.empty()) return;

  const auto work = [changes](Store& store) {
    store.transaction([&] {
      for (const auto& [name, is_open] : changes->rooms) {
        if (!is_open) {
          directory::release_room(store, name, changes->id);
        } else if (directory::find_room(store, name, changes->id)->id != changes->id) {
          changes->lost.push_back(name);
        }
      }
    });
  };
  syncing_ = true;
  context_->database.run(
      Database::Lane::writing, work,
      [this, changes](const Database::Outcome& outcome) { finish(*changes, outcome); });
}

void RoomBook::finish(const Changes& changes, const Database::Outcome& outcome) {
  if (!outcome) {
    for (const auto& [name, is_open] : changes.rooms) stale_.insert(name);
    syncing_ = false;
    return;
  }
  for (const std::string& name : changes.lost) {
    const auto room = rooms_.extract(name);
    if (!room.empty()) context_->venue.lose_room(room.mapped().game, room.mapped().key);
  }
  syncing_ = false;
  sync();
}

}  // namespace tandem::detail
